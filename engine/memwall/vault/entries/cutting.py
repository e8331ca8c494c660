"""Splitting one long MEMORY.md into its entries. Every word that is not a heading ends up in exactly one of them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import Block, Document, Section, parse
from memwall.text.tokens import estimate_tokens

_HEADING_AS_FACT = 6  # tokens; with nothing under it, a shorter heading is only an empty section
_LIST_OF_FACTS = 4  # an introduction to this many bullets or more opens a list of entries, not one entry


class Piece(NamedTuple):
    text: str
    line: int  # in the body, from 1
    end: int
    headings: tuple[str, ...]  # those above it, outermost first, without the page's title
    whole: bool  # it is all that its heading has


def split(body: str) -> Iterator[Piece]:
    """The entries: each top-level bullet with what is nested in it, and each run of prose, steps or code."""
    document, title = parse(body), markdown.title_of(body)
    if sum(block.level == 1 for block in document.outermost) > 1 and "memory" not in title.lower():
        title = ""
    named = [(section, _headings(section, title)) for section in document.sections()]
    for (section, headings), (_, following) in pairwise([*named, (named[0][0], ())]):
        entries = list(_entries(_runs(section.blocks), document))
        for line, text in entries:
            yield Piece(text, line, line + text.count("\n"), headings, len(entries) == 1)
        heads_nothing = headings and not entries and len(following) <= len(headings)
        if heads_nothing and estimate_tokens(headings[-1]) >= _HEADING_AS_FACT:
            yield Piece(headings[-1], section.line, section.line, headings[:-1], False)


def _headings(section: Section, title: str) -> tuple[str, ...]:
    return tuple(markdown.plain_text(above.text) for above in section.trail if (above.level, above.text) != (1, title))


def _runs(blocks: list[Block]) -> list[list[Block]]:
    """Each bullet with the code that follows it and whatever touches it, and the runs of everything else."""
    runs: list[list[Block]] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "rule":
            continue
        goes_on = before and before.kind != "rule" and not block.is_bullet
        if before and goes_on and (not runs[-1][0].is_bullet or block.is_fenced or block.line == before.end + 1):
            runs[-1].append(block)
        else:
            runs.append([block])
    return runs


def _entries(runs: list[list[Block]], document: Document) -> Iterator[tuple[int, str]]:
    place = 0
    while place < len(runs):
        first, end = runs[place][0], place + 1
        text = document.source(first.line, runs[place][-1].end).rstrip()
        if first.is_bullet:
            text = text if first.box else _unbulleted(text, first)  # a box is only a box in a list
        else:
            listed = next((at for at in range(end, len(runs)) if not runs[at][0].is_bullet), len(runs))
            # "Never deploy on:" and its bullets mean nothing apart; nor do a few bullets that spell out a paragraph.
            if text.rstrip("*_").endswith((":", "：")) or listed - end < _LIST_OF_FACTS:
                text, end = document.source(first.line, runs[listed - 1][-1].end), listed
        yield first.line, text.strip()
        place = end


def _unbulleted(text: str, bullet: Block) -> str:
    said = text[len(bullet.prefix) + 1 :].lstrip()
    return re.sub(rf"\n(?:\t| {{1,{len(text) - len(said)}}})", "\n", said)
