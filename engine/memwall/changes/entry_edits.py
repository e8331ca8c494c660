"""Changing one entry of a collection, so that every other byte of the file stays."""

import re
from collections.abc import Iterator, Mapping

from memwall.system.errors import MemwallError
from memwall.text.markers import MARKER
from memwall.text.strings import line_end, split_lines
from memwall.vault.config import Config
from memwall.vault.entries import pieces_of, read_entry
from memwall.vault.note import Reading, read_note

_OF_FILES = ("private", "agent_scope", "entries")
_INHERITED = ("pinned", "archived")


def as_marks(path: str, changes: Mapping[str, object]) -> dict[str, object]:
    """Frontmatter keys, as the ledger keeps them for an entry. What its file may have set is denied, not dropped."""
    if refused := [key for key in changes if key in _OF_FILES]:
        raise MemwallError(f"{path} is an entry, and has no `{refused[0]}` of its own", "Set that on its file.")
    return {key: False if value is None and key in _INHERITED else value for key, value in changes.items()}


def with_addition(entry: str, addition: str) -> Iterator[str]:
    """The ways of adding to an entry's lines, best first: as a paragraph, at the end of its line, as a quotation."""
    yield _with_paragraph(entry, addition)
    if len(lines := [line.strip() for line in split_lines(addition) if line.strip()]) == 1:
        yield _with_longer_line(entry, lines[0])
    yield _with_paragraph(entry, "".join(f"> {line}" for line in split_lines(addition.strip("\r\n"))))


def only_changed(path: str, before: bytes, after: bytes, config: Config) -> Reading | None:
    """The one entry that differs, as it now reads; None if it has come apart, or a neighbour is cut differently."""
    was, now = (read_note(path, data, config) for data in (before, after))
    old, new = (pieces_of(path, reading, config) for reading in (was, now))
    changed = [b for a, b in zip(old, new, strict=False) if (a.text, a.headings) != (b.text, b.headings)]
    return read_entry(changed[0], path, now, config) if len(old) == len(new) and len(changed) == 1 else None


def _with_longer_line(entry: str, addition: str) -> str:
    """A table's row takes it into its last cell."""
    is_row = entry.lstrip().startswith("|")
    said = re.sub(r"\s*(?<!\\)\|$", "", entry.rstrip()) if is_row else entry.rstrip()
    added = re.sub(r"(?<!\\)\|", r"\\|", addition) if is_row else addition
    return f"{said} {added}{entry[len(said) :]}"


def _with_paragraph(entry: str, addition: str) -> str:
    """Under a bullet it is indented, to stay part of it."""
    end, marker = line_end(entry), re.match(rf"[ \t]*{MARKER}\s?", entry)
    indent = re.sub(r"[^\t]", " ", marker[0]).ljust(2) if marker else ""
    lines = (line.rstrip("\r\n") for line in split_lines(addition.strip("\r\n")))
    added = end.join(indent + line if line else "" for line in lines)
    said = entry.rstrip("\r\n")
    return f"{said}{end}{end}{added}{entry[len(said) :]}"


def replaced(text: str, old: str, new: str, near: int) -> str | None:
    """The text with those whole lines replaced that are `old` and begin nearest to `near`; None if there are none."""
    starts = (found.start() for found in re.finditer(rf"(?<![^\r\n\ufeff]){re.escape(old)}", text))
    start = min(starts, key=lambda place: abs(place - near), default=None)
    return None if start is None else text[:start] + new + text[start + len(old) :]
