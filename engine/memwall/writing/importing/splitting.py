"""Splitting one long MEMORY.md into its entries. Every word that is not a heading ends up in exactly one of them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.tokens import estimate_tokens

_BULLET = re.compile(r"( {0,3})[-*+•]\s+(?=\S)")
_RULER = re.compile(r" {0,3}([-*_])(?: *\1){2,}\s*")
_HEADING_AS_FACT = 6  # tokens; with nothing under it, a shorter heading is only an empty section
_LIST_OF_FACTS = 4  # an introduction to this many bullets or more opens a list of entries, not one entry


class Piece(NamedTuple):
    text: str
    line: int  # in the body, from 1
    headings: tuple[str, ...]  # those above it, outermost first, without the page's title
    whole: bool  # it is all that its heading has


class _Block(NamedTuple):
    line: int
    lines: list[str]
    indent: int  # where a bullet's text starts; 0 for anything else


def split(body: str) -> Iterator[Piece]:
    """A top-level bullet is an entry, with what is nested in it. So is a run of prose, numbered steps or code."""
    for (start, headings, lines), (_, following, _) in pairwise([*_sections(body), (0, (), [])]):
        entries = list(_entries(list(_blocks(lines))))
        for line, text in entries:
            yield Piece(text, line, headings, len(entries) == 1)
        heads_nothing = headings and not entries and len(following) <= len(headings)
        if heads_nothing and estimate_tokens(headings[-1]) >= _HEADING_AS_FACT:
            yield Piece(headings[-1], start, headings[:-1], False)


def _sections(body: str) -> Iterator[tuple[int, tuple[str, ...], list[tuple[int, str, bool]]]]:
    """The line of each heading, the headings above it and itself, and its lines."""
    title = markdown.title_of(body)
    rows = list(markdown.lines(body))
    if sum(not fenced and line.startswith("# ") for _, line, fenced in rows) > 1:
        title = title if "memory" in title.lower() else ""
    trail: list[tuple[int, str]] = []
    lines: list[tuple[int, str, bool]] = []
    start = 0
    for number, line, fenced in rows:
        found = None if fenced or line.startswith("  ") else markdown.heading(line)
        if found is None:
            lines.append((number, line, fenced))
            continue
        yield start, tuple(name for _, name in trail), lines
        start, trail, lines = number, [(level, name) for level, name in trail if level < found[0]], []
        if found != (1, title):
            trail.append((found[0], markdown.plain_text(found[1])))
    yield start, tuple(name for _, name in trail), lines


def _blocks(lines: list[tuple[int, str, bool]]) -> Iterator[_Block]:
    """Bullets, and the runs of everything else between them."""
    block, after_gap, in_code, margin = None, True, False, 0
    for number, line, fenced in lines:
        continues_code, in_code = in_code and fenced, fenced
        is_nested = (
            block is not None and line.startswith(("\t", " " * (margin + 2))) and (block.indent or _has_steps(block))
        )
        bullet = None if continues_code or is_nested else _BULLET.match(line)
        if not fenced and _RULER.fullmatch(line):
            yield from filter(None, [block])
            block = None
        elif (
            block
            and not bullet
            and (continues_code or is_nested or fenced or not line.strip() or not block.indent or not after_gap)
        ):
            block.lines.append(line)
        elif line.strip():
            yield from filter(None, [block])
            block, margin = _Block(number, [line], bullet.end() if bullet else 0), len(bullet[1]) if bullet else 0
        after_gap = not line.strip()
    yield from filter(None, [block])


def _has_steps(block: _Block) -> bool:
    return any(re.match(r"\s*\d+[.)] ", line) for line in block.lines)


def _entries(blocks: list[_Block]) -> Iterator[tuple[int, str]]:
    place = 0
    while place < len(blocks):
        block, end = blocks[place], place + 1
        while end < len(blocks) and blocks[end].indent:
            end += 1
        text = "\n".join(block.lines).rstrip()
        # "Never deploy on:" and its bullets mean nothing apart; nor do a few bullets that spell out a paragraph.
        if not block.indent and (text.rstrip("*_").endswith((":", "：")) or end - place - 1 < _LIST_OF_FACTS):
            yield block.line, "\n".join(line for joined in blocks[place:end] for line in joined.lines).strip()
            place = end
        else:
            yield block.line, _unbulleted(block) if block.indent else text.strip()
            place += 1


def _unbulleted(block: _Block) -> str:
    first, *rest = block.lines
    if re.match(r"\[.\] ", first[block.indent :]):  # a box is only a box in a list
        return "\n".join(block.lines).strip()
    outdented = (re.sub(rf"^(?:\t| {{1,{block.indent}}})", "", line) for line in rest)
    return "\n".join([first[block.indent :], *outdented]).strip()
