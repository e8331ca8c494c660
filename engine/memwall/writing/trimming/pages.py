"""A file's text, read into what can be moved out of it: its entries, and an index's links to its notes."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.decode import decode
from memwall.text.strings import line_end, split_lines
from memwall.vault.config import Config
from memwall.vault.entries import Piece, pieces_of, read_entry
from memwall.vault.links import find_links
from memwall.vault.note import read_note
from memwall.writing.definitions import is_only_definitions
from memwall.writing.trimming.outline import BOLD, TABLE, Heading, Outline, first_ruler

Place = tuple[str, ...]
Found = tuple[range, Piece | None, str]
_KEPT = ("prose_hash", "kind", "tier", "importance", "created", "pinned", "private", "archived", "project", "scope")


class Item(NamedTuple):
    """An entry, or a line of an index."""

    span: range  # of the file's lines, from 0
    trail: tuple[Heading, ...]  # the headings above it
    own_heading: Heading | None
    piece: Piece | None
    link: str = ""  # what a line of an index leads to

    @property
    def place(self) -> Place:
        """Its headings and its own, as they are written, less the file's title."""
        return tuple(heading.key for heading in (*self.trail, self.own_heading) if heading and heading.level > 1)


class Page:
    def __init__(self, path: str, data: bytes, config: Config) -> None:
        self.path, self.data, self._config = path, data, config
        self.decoded, self.reading = decode(data), read_note(path, data, config)
        self.lines, self.line_end = split_lines(self.decoded.text), line_end(self.decoded.text)
        self._shift = self.reading.body_line - 1
        self._document = parse(markdown.prose(self.reading.body))
        pieces = [piece for piece in pieces_of(path, self.reading, config) if not is_only_definitions(piece.text)]
        self.headings = sorted([*self._real_headings(), *self._stand_ins(pieces)], key=lambda heading: heading.start)
        found: list[Found] = [(self._span(piece.line, piece.end), piece, "") for piece in pieces]
        found += [(span, None, link) for span, link in self._links({at for span, *_ in found for at in span})]
        self.items = list(self._placed(sorted(found, key=lambda each: each[0].start)))

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing but its header and a title."""
        title = [line for heading in self.headings if heading.is_title for line in heading.lines]
        return not self.items and all(line in title or not line.strip() for line in self.lines[self._shift :])

    def outline(self) -> Outline:
        last = max([self._shift, *(each.stop for each in self.headings), *(item.span.stop for item in self.items)])
        body = range(self._shift, first_ruler(self.lines, last, len(self.lines)))
        return Outline(self.lines, self.headings, body, self.line_end)

    def text_of(self, item: Item) -> list[str]:
        return self.lines[item.span.start : item.span.stop]

    def wording(self, item: Item) -> Hashable:
        """Its words and its headings, by which a copy of it in another file is known."""
        return " ".join("".join(self.text_of(item)).split()), item.place

    def copies_in(self, other: "Page") -> dict[Item, Item]:
        """The items that the other page holds too, each with its copy there."""
        theirs = {other.wording(item): item for item in reversed(other.items)}
        return {item: copy for item in self.items if (copy := theirs.get(self.wording(item)))}

    def cut(self, item: Item) -> Hashable:
        """All that its reading depends on, in this file."""
        return item.piece and item.piece._replace(line=0, end=0), item.link, item.place, self.reading.kind

    def facts(self, item: Item) -> Hashable:
        """All that must be the same for it to be the same memory, wherever it stands."""
        if item.piece is None:
            return item.link, item.place
        entry = read_entry(item.piece, self.path, self.reading, self._config)
        return *(getattr(entry, name) for name in _KEPT), item.place

    def _span(self, line: int, end: int) -> range:
        return range(line - 1 + self._shift, end + self._shift)

    def _heading(self, level: int, span: range, is_title: bool = False) -> Heading:
        return Heading(level, span.start, span.stop, tuple(self.lines[span.start : span.stop]), is_title)

    def _real_headings(self) -> Iterator[Heading]:
        blocks = [block for block in self._document.outermost if block.level]
        is_titled = [block.level for block in blocks].count(1) == 1
        for place, block in enumerate(blocks):
            yield self._heading(
                block.level, self._span(block.line, block.end), is_titled and (place, block.level) == (0, 1)
            )

    def _stand_ins(self, pieces: list[Piece]) -> Iterator[Heading]:
        """The bold lines and the heads of tables that stand over entries as a heading would."""
        after = 0
        for piece in pieces:
            for line in range(after + 1, piece.line):
                if piece.headings and self._document.lines[line - 1].strip("*:： ") == piece.headings[-1]:
                    is_real = "".join(self._document.lines[line : line + 1]).startswith(("===", "---"))
                    yield from () if is_real else [self._heading(BOLD, self._span(line, line))]
            if (
                piece.columns
                and piece.line - after > 2
                and re.fullmatch(r"[\s|:-]+", self._document.lines[piece.line - 2])
            ):
                yield self._heading(TABLE, self._span(piece.line - 2, piece.line - 1))
            after = piece.end

    def _links(self, taken: set[int]) -> Iterator[tuple[range, str]]:
        source = self.reading.details.fields.get("trimmed_from", self.path)
        for block in self._document.outermost if source.lower().endswith("memory.md") else ():
            span = self._span(block.line, block.end)
            if block.kind == "item" and taken.isdisjoint(span) and re.match(r"\W{0,4}\[", block.text):
                yield from ((span, link.target) for link in find_links(block.text)[:1])

    def _placed(self, found: list[Found]) -> Iterator[Item]:
        trail, waiting = list[Heading](), self.headings[::-1]

        def enter(heading: Heading) -> None:
            trail[:] = [*(above for above in trail if above.level < heading.level), heading]

        for span, piece, link in found:
            while waiting and waiting[-1].start < span.start:
                enter(waiting.pop())
            if piece and piece.is_section and waiting and waiting[-1].start in span:
                enter(waiting.pop())
                yield Item(span, tuple(trail[:-1]), trail[-1], piece)
            else:
                yield Item(span, tuple(heading for heading in trail if _is_over(heading, piece)), None, piece, link)


def _is_over(heading: Heading, piece: Piece | None) -> bool:
    """Nothing closes a bold line or a table, so the entry itself tells whether it is still under one."""
    if heading.level == BOLD:
        return bool(piece and piece.headings and heading.key.strip("*:： ") == piece.headings[-1])
    return heading.level != TABLE or bool(piece and piece.columns)
