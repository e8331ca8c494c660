"""Links between notes: finding them, and resolving them as Obsidian does."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import unquote

from memwall.text import markdown
from memwall.text.strings import caseless
from memwall.vault.records import Link

_WIKILINK = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){1,400})\]\]")
_MARKDOWN_LINK = re.compile(r"\]\(<?([^()<>\n:#]{1,400}\.md)(?:#[^()\n]{0,200})?>?\)", re.I)
_ATTACHMENT = re.compile(
    r"\.(png|jpe?g|gif|svg|webp|avif|bmp|pdf|mp[34]|m4a|wav|ogg|webm|mov|canvas|base|excalidraw|csv|docx?|xlsx?|pptx?"
    r"|epub|zip|html?)$",
    re.I,
)


def find_links(text: str, first_line: int = 1) -> list[Link]:
    """Links to other notes, outside code. Links to attachments and to the web are left out."""
    links = []
    for number, line, fenced in markdown.lines(text):
        if not fenced and ("[[" in line or "](" in line):
            line = markdown.without_code(line)
            targets = [*map(link_target, _WIKILINK.findall(line)), *map(unquote, _MARKDOWN_LINK.findall(line))]
            links += [Link(t, number + first_line - 1) for t in targets if t and not _ATTACHMENT.search(t)]
    return links


def link_target(link: str) -> str:
    """`[[a/b#heading|label]]` and `a/b` both point to `a/b`."""
    link = link.strip()
    inner = link[2:-2] if link.startswith("[[") and link.endswith("]]") else link
    return re.split(r"\\?\||#", inner, maxsplit=1)[0].strip()


def wikilink(path: str) -> str:
    """How memwall refers to a note in frontmatter: a wikilink, or the bare path where one cannot hold it."""
    return path if re.search(r"[\[\]#|^]", path) else f"[[{path[:-3]}]]"


def without_targets(body: str) -> str:
    """The body less what a rename of another note would rewrite in it."""
    return re.sub(r"\]\([^()\n]{0,400}\)", "]()", re.sub(r"\[\[[^\[\]|\n]{0,400}", "[[", body))


class Resolver:
    """Finds the note that a link means: by path, else by the nearest note of that name, else by alias."""

    def __init__(self, paths: Iterable[str], aliases: Mapping[str, Sequence[str]] | None = None) -> None:
        self._paths = {path: path for path in paths}
        self._by_key: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._paths):
            self._by_key.setdefault(_key(path), path)
            self._by_name[_key(posixpath.basename(path))].append(path)
        self._by_alias = {caseless(alias): path for path, names in (aliases or {}).items() for alias in names}

    def resolve(self, target: str, source: str = "") -> str | None:
        if target in self._paths:
            return target
        key = _key(link_target(target))
        folder = posixpath.dirname(source)
        for candidate in (key.lstrip("/"), posixpath.normpath(posixpath.join(caseless(folder), key))):
            if candidate in self._by_key:
                return self._by_key[candidate]
        named = [path for path in self._by_name.get(posixpath.basename(key), ()) if _key(path).endswith("/" + key)]
        if named:
            return min(named, key=lambda path: (-len(posixpath.commonprefix([path, source])), len(path)))
        return self._by_alias.get(key)


def _key(path: str) -> str:
    return caseless(path).replace("\xa0", " ").removesuffix(".md")
