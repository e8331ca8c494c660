"""The smallest parts that an entry is made of: a top-level item, a paragraph, a line of a log, a row of a table."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from memwall.text.blocks import Block, Document
from memwall.text.labels import DAY_PATTERN, FIELDS, label_of, role_of

# A `line` stands alone as a bullet does, an `aside` (code, a quotation, a table) belongs to what is above it.
Shape = Literal["bullet", "number", "line", "prose", "aside", "ruler"]


class Unit(NamedTuple):
    shape: Shape
    line: int
    end: int
    text: str = ""  # its own words, without what is nested in it
    role: str = ""  # of its label
    item: Block | None = None
    columns: tuple[str, ...] = ()  # the names, for a row of a table


def units_of(blocks: list[Block], document: Document) -> Iterator[Unit]:
    for block in blocks:
        if block.kind == "item":
            yield from _item(block, document)
        elif block.kind == "paragraph":
            yield from (
                _paragraph(block) if block.end > block.line or block.text == "§" else [_prose(block.line, [block.text])]
            )
        elif block.kind == "table" and _lists_memories(names := cells(document.lines[block.line - 1])):
            yield Unit("ruler", block.line, block.line + 1, columns=names)
            rows = range(block.line + 2, block.end + 1)
            yield from (Unit("line", row, row, document.lines[row - 1], columns=names) for row in rows)
        else:
            text = block.children[0].text if block.children else block.text
            yield Unit("ruler" if block.kind == "rule" else "aside", block.line, block.end, text)


def cells(row: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in re.split(r"(?<!\\)\|", row.strip().strip("|")))


def _lists_memories(columns: tuple[str, ...]) -> bool:
    """A table of lessons has one in each row. A table of hosts and ports is one thing to look up."""
    return any(role_of(name) in ("problem", "fix", "case", "rule", "decision", "date") for name in columns)


def _item(block: Block, document: Document) -> Iterator[Unit]:
    """Markdown takes an unindented `Why:` straight under a list for more of its last item; its writer does not."""
    end = block.end
    if end > block.line and not block.children:
        rest = enumerate(document.lines[block.line : end], block.line)
        end = next((above for above, line in rest if line[:1].strip() and label_of(line)[0] == "reason"), end)
    role = "" if block.box else label_of(block.text)[0]
    yield Unit("bullet" if block.is_bullet else "number", block.line, end, block.text, role, block)
    if end < block.end:
        yield _prose(end + 1, document.lines[end : block.end])


def _paragraph(block: Block) -> Iterator[Unit]:
    """Some agents part their memories by a line of `§`, and some write one a line with no bullet."""
    lines = block.text.split("\n")
    if all(map(_stands_alone, lines)) and len(lines) > 1:
        yield from (Unit("line", number, number, line) for number, line in enumerate(lines, block.line))
        return
    marks = [at for at, line in enumerate(lines) if line == "§"]
    for above, below in pairwise([-1, *marks, len(lines)]):
        if above + 1 < below:
            yield _prose(block.line + above + 1, lines[above + 1 : below])
        if below < len(lines):
            yield Unit("ruler", block.line + below, block.line + below)


def _prose(line: int, lines: list[str]) -> Unit:
    return Unit("prose", line, line + len(lines) - 1, "\n".join(lines), label_of(lines[0])[0])


def _stands_alone(line: str) -> bool:
    return (
        label_of(line)[0] not in ("", *FIELDS)
        or re.match(rf"\W{{0,3}}(?:{DAY_PATTERN})|\[[A-Z]+\] |\|.*\|$", line) is not None
    )
