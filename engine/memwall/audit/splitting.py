"""Splitting an oversized note at its headings, so that each part can be found, and fade, by itself."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import git_ignored
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text import markdown
from memwall.text.blocks import Block, parse
from memwall.text.strings import line_end, split_lines
from memwall.vault import frontmatter
from memwall.vault.links import wikilink
from memwall.writing import new_notes
from memwall.writing.definitions import definitions_in, with_definitions
from memwall.writing.filing import FreePaths


class Part(NamedTuple):
    """A section that can move out: its heading, and its last line."""

    heading: Block
    end: int

    @property
    def title(self) -> str:
        return markdown.plain_text(self.heading.text)


def sections(body: str) -> list[Part]:
    """The non-empty sections at the highest level of heading that occurs more than once."""
    document = parse(markdown.prose(body))
    levels = Counter(block.level for block in document.outermost if block.level)
    chosen = min((level for level, count in levels.items() if count > 1), default=0)
    filled = (section for section in document.sections(chosen) if section.blocks)
    return [Part(each.heading, each.end) for each in filled if each.heading and each.heading.level == chosen]


def may_split(catalog: Catalog, note: Note) -> bool:
    """Not a collection, an entry, an index or any file that a host loads: the host would not follow the links."""
    is_for_host = note.path.rpartition("/")[2] == "MEMORY.md" or catalog.vault.config.layout.loaded(note.path)
    return not (note.entry or note.entries or is_for_host)


def split(catalog: Catalog, action: Action, note: Note) -> None:
    """Move each section to a note beside this one, and leave a link under its heading."""
    if not may_split(catalog, note):
        raise MemwallError(f"{note.file} is read in place, so it is never split", "`memwall trim` shortens it.")

    def leave_links(text: str) -> str:
        parts = frontmatter.split(text)
        lines = split_lines(parts.body)
        found = sections("\n".join(line.rstrip("\r\n") for line in lines))
        if len(found) < 2 or parts.problem:
            raise MemwallError(f"{note.path} has no sections to split it at", "Give it headings, or edit it by hand.")
        definitions, end, paths = definitions_in(parts.body), line_end(text), FreePaths(catalog)
        made = []
        for part in found:
            moved = _linking_back("".join(lines[part.heading.line - 1 : part.end]), note.path)
            made.append(_create_part(catalog, note, part.title, with_definitions(moved, definitions), paths))
        ignored = git_ignored(catalog.vault, [note.path, *made])
        if note.path in ignored and not ignored.issuperset(made):
            raise MemwallError(f"git ignores {note.path}, but would commit its parts", "Move it to an ignored folder.")
        for part, path in reversed(list(zip(found, made, strict=True))):
            lines[part.heading.end : part.end] = [f"{wikilink(path)}{end}{end}"]
        return parts.opening + parts.block + parts.closing + with_definitions("".join(lines), definitions)

    action.rewrite(note.path, leave_links)


def _linking_back(section: str, whole: str) -> str:
    """Point links such as `[[#Setup]]` at the original note, unless the section has that heading itself."""
    document = parse(section)
    own = {block.text for block in document.blocks if block.level}
    return re.sub(
        r"\[\[#([^\[\]|]+)",
        lambda link: link[0] if link[1] in own or document.is_code(link.start()) else f"[[{whole[:-3]}#{link[1]}",
        section,
    )


def _create_part(catalog: Catalog, whole: Note, title: str, text: str, paths: FreePaths) -> str:
    memo = new_notes.inheriting(catalog, new_notes.NewNote(text.replace("\r\n", "\n"), title=title), whole)
    fields = {**new_notes.standing(whole), "split_from": wikilink(whole.path)}
    return new_notes.create(catalog, memo, fields, posixpath.dirname(whole.path), paths)
