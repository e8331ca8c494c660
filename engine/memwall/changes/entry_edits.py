"""Changing one entry of a collection, so that every other byte of the file stays."""

import re
from collections.abc import Mapping

from memwall.system.errors import MemwallError
from memwall.text.strings import line_end, split_lines

_OF_FILES = ("private", "agent_scope", "entries")
_INHERITED = ("pinned", "archived")
_MARKER = r"[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]"


def as_marks(path: str, changes: Mapping[str, object]) -> dict[str, object]:
    """Frontmatter keys, as the ledger keeps them for an entry. What its file may have set is denied, not dropped."""
    if refused := [key for key in changes if key in _OF_FILES]:
        raise MemwallError(f"{path} is an entry, and has no `{refused[0]}` of its own", "Set that on its file.")
    return {key: False if value is None and key in _INHERITED else value for key, value in changes.items()}


def with_addition(entry: str, addition: str) -> str:
    """An entry's lines with a paragraph added, which under a bullet is indented to stay part of it."""
    end, marker = line_end(entry), re.match(_MARKER, entry)
    indent = re.sub(r"\S", " ", marker[0]) if marker else ""
    lines = (line.rstrip("\r\n") for line in split_lines(addition.strip("\r\n")))
    added = end.join(indent + line if line else "" for line in lines)
    said = entry.rstrip("\r\n")
    return f"{said}{end}{end}{added}{entry[len(said) :]}"


def replaced(text: str, old: str, new: str, near: int) -> str | None:
    """The text with those whole lines replaced that are `old` and begin nearest to `near`; None if there are none."""
    starts = (found.start() for found in re.finditer(rf"(?<![^\r\n\ufeff]){re.escape(old)}", text))
    start = min(starts, key=lambda place: abs(place - near), default=None)
    return None if start is None else text[:start] + new + text[start + len(old) :]
