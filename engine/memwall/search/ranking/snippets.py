"""The part of a passage that shows why it was found."""

from collections.abc import Mapping
from typing import NamedTuple

from memwall.text.blocks import parse
from memwall.text.strings import one_line
from memwall.text.terms import spans

WIDTH = 220  # in UTF-8 bytes, which is near enough cells on a screen
_LEAD = 50


class Snippet(NamedTuple):
    line: int  # from 0, in the passage
    text: str
    marks: tuple[tuple[int, int], ...]


def snippet(passage: str, weights: Mapping[str, float], literal: str = "") -> Snippet:
    """The stretch that holds most of the query. A query without words is looked for as `literal`."""
    lines = [(number, line) for number, raw in enumerate(passage.split("\n")) if (line := one_line(raw))]
    # The title is shown beside the snippet, so a heading is quoted only if there is nothing else.
    below = next((block.line for block in parse(passage).outermost if block.level != 1), 0)
    lines = [(number, line) for number, line in lines if number + 1 >= below]
    text = " ".join(line for _, line in lines)
    found = _literal_spans(text, literal) if literal else spans(text, frozenset(weights))
    scale = len(text) / max(1, len(text.encode()))
    width, lead = int(WIDTH * scale), int(_LEAD * scale)
    first = max((span[0] for span in found), key=lambda at: _worth(found, weights, at, width - lead), default=0)
    number, line_start = _line_at(lines, first)
    # From the start of the line if the matches still fit, else from a word just before them.
    last = max((end for start, end, _ in found if first <= start < first + width - lead), default=0)
    start = line_start if last - line_start <= width else (text.find(" ", first - lead, first) + 1 or first - lead)
    start = max(start, line_start)
    end = start + width
    if end < len(text):
        end = max(text.rfind(" ", end - lead, end), last) if " " in text[end - lead : end] else end
    before = "…" if start > line_start else ""
    shift = len(before) - start
    marks = _merged([(a + shift, min(b, end) + shift) for a, b, _ in found if start <= a < end])
    return Snippet(number, before + text[start:end] + ("…" if end < len(text) else ""), marks)


def _literal_spans(text: str, literal: str) -> list[tuple[int, int, str]]:
    at = text.find(literal)
    return [(at, at + len(literal), literal)] if at >= 0 else []


def _worth(found: list[tuple[int, int, str]], weights: Mapping[str, float], at: int, width: int) -> float:
    held = {term for start, _, term in found if at <= start < at + width}
    return round(sum(weights.get(term, 1.0) for term in held), 6)


def _line_at(lines: list[tuple[int, str]], place: int) -> tuple[int, int]:
    """The number of the line that holds `place`, and where it starts."""
    start = 0
    for number, line in lines:
        if place <= start + len(line):
            return number, start
        start += len(line) + 1
    return 0, 0


def _merged(marks: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(marks):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)
