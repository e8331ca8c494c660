"""Splitting an oversized note at its headings, so that each part can be found, and fade, by itself."""

import posixpath
import re
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text import markdown
from memwall.text.strings import line_end, split_lines
from memwall.vault import frontmatter, splice
from memwall.vault.links import wikilink
from memwall.writing import new_notes

_DEFINITION = re.compile(r"^(\[[^\[\]\n]+\]):[^\r\n]+(?:\r?\n(?:\t| {2})[^\r\n]+)*", re.MULTILINE)


class Section(NamedTuple):
    """Lines `start` (its heading) to `end` of a body, counted from 0."""

    title: str
    start: int
    end: int


def sections(body: str) -> list[Section]:
    """By the highest level of heading that occurs more than once. A heading with nothing under it stays behind."""
    lines = list(markdown.lines(markdown.prose(body)))
    headings = [(number - 1, *found) for number, line, code in lines if not code and (found := markdown.heading(line))]
    levels = [level for _, level, _ in headings]
    chosen = min((level for level in set(levels) if levels.count(level) > 1), default=0)
    bounds = [(at, level, title) for at, level, title in headings if level <= chosen]
    ends = [*(at for at, _, _ in bounds[1:]), len(lines)]
    return [
        Section(markdown.plain_text(title), start, end)
        for (start, level, title), end in zip(bounds, ends, strict=False)
        if level == chosen and any(line.strip() for _, line, _ in lines[start + 1 : end])
    ]


def split(catalog: Catalog, note: Note) -> list[str]:
    """Each section moves to a note beside this one, which keeps its opening, and a link under each heading."""

    made: list[str] = []

    def leave_links(text: str) -> str:
        parts = frontmatter.split(text)
        lines = split_lines(parts.body)
        found = sections("\n".join(line.rstrip("\r\n") for line in lines))
        if len(found) < 2 or parts.problem:
            raise MemwallError(f"{note.path} has no sections to split it at", "Give it headings, or edit it by hand.")
        end, texts = line_end(text), ["".join(lines[part.start : part.end]) for part in found]
        texts = [_with_definitions(_linking_back(moved, note.path), parts.body) for moved in texts]
        made.extend(_part(catalog, note, part.title, moved) for part, moved in zip(found, texts, strict=True))
        for part, path in reversed(list(zip(found, made, strict=True))):
            lines[part.start + 1 : part.end] = [f"{wikilink(path)}{end}{end}"]
        return parts.opening + parts.block + parts.closing + _with_definitions("".join(lines), parts.body)

    with Action(catalog, f"split {note.path}") as action:
        action.rewrite(note.path, leave_links)
    return made


def _linking_back(section: str, whole: str) -> str:
    """`[[#Setup]]` meant a heading of the whole note, where the headings of the other sections stay."""
    own = {found[1] for line in section.splitlines() if (found := markdown.heading(line))}
    return re.sub(
        r"`[^`]*`|\[\[#([^\[\]|]+)",
        lambda link: f"[[{whole[:-3]}#{link[1]}" if link[1] and link[1] not in own else link[0],
        section,
    )


def _with_definitions(text: str, whole: str) -> str:
    """With the footnotes and link addresses that it uses, and that stood in another part of `whole`."""

    defined = {found[1].lower() for found in _DEFINITION.finditer(text)}
    used = (found for found in _DEFINITION.finditer(whole) if found[1].lower() in text.lower())
    missing = "\n".join(found[0] for found in used if found[1].lower() not in defined)
    return splice.append(text, missing) if missing else text


def _part(catalog: Catalog, whole: Note, title: str, text: str) -> str:
    memo = new_notes.inheriting(catalog, new_notes.NewNote(text.replace("\r\n", "\n"), title=title), whole)
    fields = {**new_notes.standing(whole), "split_from": wikilink(whole.path)}
    return new_notes.create(catalog, memo, fields, folder=posixpath.dirname(whole.path))
