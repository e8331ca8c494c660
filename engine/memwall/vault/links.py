"""Links between notes: finding them, and resolving them as Obsidian does."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote, unquote

from memwall.text.addresses import split_address
from memwall.text.blocks import parse
from memwall.text.strings import caseless
from memwall.vault.records import Link

# `[[1]](https://example.com)` is a web link whose text has brackets.
_LINK = re.compile(
    r"\[\[(?P<wiki>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){1,400})\]\](?!\([^()\s]{0,400}[:/.#])"
    r"|\]\(<?(?P<file>[^()<>\n:#]{1,400}\.md)(?:#[^()\n]{0,200})?>?(?: \"[^\"\n]{0,200}\")?\)",
    re.I,
)
_ATTACHMENT = re.compile(
    r"\.(png|jpe?g|gif|svg|webp|avif|bmp|heic|tiff?|pdf|mp[34]|m4[av]|wav|og[gv]|flac|aac|opus|3gp|webm|mov|mkv|avi"
    r"|canvas|base|excalidraw|drawio|csv|tsv|txt|json|docx?|xlsx?|pptx?|od[pst]|epub|zip|gz|7z|html?)$",
    re.I,
)
_EXTENSION = re.compile(r"\.(?!md$)[a-z][a-z0-9]{0,9}$", re.I)  # any will do to make an embedded file an attachment


def find_links(text: str, first_line: int = 1, header: bool = False) -> list[Link]:
    """Links to other notes, outside code, of which a `header` has none. Attachments and the web are left out."""
    links, line, position = [], first_line, 0
    for target, start, _ in _written(text, header):
        line, position = line + text.count("\n", position, start), start
        links.append(Link(target, line))
    return links


def relinked(text: str, source: str, meant: Mapping[str, str], header: bool = False) -> str:
    """The text of the note `source`, with each target in `meant` changed to that path. Every other character stays."""
    pieces, position = [], 0
    for target, start, written in _written(text, header):
        if path := meant.get(target):
            relative = quote(posixpath.relpath(f"/{path}", "/" + posixpath.dirname(source)))
            pieces += [text[position:start], path[:-3] if text.endswith("[[", 0, start) else relative]
            position = start + len(written)
    return "".join([*pieces, text[position:]])


def _written(text: str, header: bool) -> Iterator[tuple[str, int, str]]:
    """Each link's target, where that starts, and how it is written there."""
    for link in _LINK.finditer(text if header else parse(text).without_code):
        if link["file"]:
            yield unquote(link["file"]), link.start("file"), link["file"]
        elif target := link_target(link["wiki"]):
            is_embedded = text.endswith("!", 0, link.start())
            if not (_ATTACHMENT.search(target) or (is_embedded and _EXTENSION.search(target))):
                yield target, link.start("wiki"), link["wiki"][: link["wiki"].index(target) + len(target)]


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
        self._paths: dict[str, str] = {}
        self._by_id: dict[str, list[str]] = {}
        for path in paths:
            if entry := split_address(path)[1]:
                self._by_id.setdefault(entry, []).append(path)
            else:
                self._paths[path] = path
        self._by_key: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._paths):
            self._by_key.setdefault(_key(path), path)
            self._by_name[_key(posixpath.basename(path))].append(path)
        self._by_alias: dict[str, list[str]] = defaultdict(list)
        for path, names in (aliases or {}).items():
            for alias in names:
                self._by_alias[caseless(alias)].append(path)

    def resolve(self, target: str, source: str = "") -> str | None:
        if target in self._paths:
            return target
        if held := self._by_id.get(split_address(target)[1]):  # it may have gone to another file since
            return target if target in held else held[0]
        # The target of a Markdown link is a file's name as it is, even with a `#` in it.
        keys = dict.fromkeys([_key(target), _key(link_target(target))])
        return next(filter(None, (self._find(key, source) for key in keys)), None)

    def _find(self, key: str, source: str) -> str | None:
        folder = posixpath.dirname(source)
        for candidate in (key.lstrip("/"), posixpath.normpath(posixpath.join(caseless(folder), key))):
            if candidate in self._by_key:
                return self._by_key[candidate]
        named = [path for path in self._by_name.get(posixpath.basename(key), ()) if _key(path).endswith("/" + key)]
        called = self._by_alias.get(key, [])
        # Each of Claude Code's projects is a folder of notes that link to one another by `name:`.
        beside = [path for path in called if posixpath.dirname(path) == folder and folder.endswith("memory")]
        nearest = beside or named or called
        return min(nearest, key=lambda path: (-len(posixpath.commonprefix([path, source])), len(path)), default=None)


def _key(path: str) -> str:
    return caseless(path).replace("\xa0", " ").removesuffix(".md")
