"""What a command shows, apart from how: piped it is plain text, and at a terminal `terminal.py` draws it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memwall.text.strings import one_line


class Table(NamedTuple):
    """Aligned columns; those in `right` are flush right. `under` has, for each row, lines to put below it."""

    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    right: Sequence[int] = ()
    under: Sequence[Sequence[str]] = ()
    indent: int = 5  # of those lines

    def __str__(self) -> str:
        header, *lines = _aligned([self.header, *self.rows] if self.header else self.rows, self.right) or [""]
        rows = lines if self.header else [header, *lines]
        for place, more in enumerate(self.under):
            rows[place] += "".join(f"\n{'':{self.indent}}{one_line(line)}" for line in more)
        return "\n".join([header, *rows] if self.header else rows) if self.rows else ""


class Markdown(NamedTuple):
    text: str

    def __str__(self) -> str:
        return self.text


Part = str | Table | Markdown
Page = Part | list[Part]
"""A list has its parts one below the other."""


def _aligned(rows: Iterable[Sequence[str]], right: Sequence[int]) -> list[str]:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(place: int, cell: str) -> str:
        gap = " " * (widths[place] - _width(cell))
        return gap + cell if place in right else cell + gap

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(2 if east_asian_width(c) in "WF" else 0 if combining(c) else 1 for c in text)
