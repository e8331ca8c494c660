"""Fitting sections of notes into a budget. A note goes in as a line or in full, and may grow from one to the other."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.recall.quoting import as_line, in_full
from memwall.text.blocks import parse
from memwall.text.sentences import sentence_ends
from memwall.text.tokens import estimate_tokens

_SHORTEST_LINE = 6  # tokens
_MISSES = 8  # after this many lines in a row that did not fit, a section is full
_LINES_SHARE = 0.4
_SHORTEST_OPENING = 80  # tokens; in less, a line says as much
_RUN_ON = 200  # characters
_CUT = "[cut short: read the note for the rest]"
_ALSO = "### Also"


class Section(NamedTuple):
    heading: str
    notes: list[Note]  # those with the best claim first


class Packing:
    def __init__(self, catalog: Catalog, room: int) -> None:
        self.room = room
        self.full: set[str] = set()
        self.cut: set[str] = set()
        self.entries: dict[str, str] = {}
        self._catalog = catalog
        self._opened: set[str] = set()

    def add_lines(self, section: Section, allowance: float) -> None:
        """Give a line to each note that is not in yet, spending at most `allowance`."""
        floor, misses = max(self.room - allowance, 0), 0
        for note in section.notes:
            if self.room - floor < _SHORTEST_LINE or misses == _MISSES:
                return
            if note.path not in self.entries:
                misses = 0 if self._put(section, note, as_line(note), floor) else misses + 1

    def add_in_full(self, section: Section, allowance: float, notes: Iterable[Note] | None = None) -> None:
        """Put in the full text of each note that fits, spending at most `allowance`."""
        floor, misses = max(self.room - allowance, 0), 0
        for note in section.notes if notes is None else notes:
            # Comments are left out of the text, so a note may cost much less than it stores. A few are read to see.
            left = self.room - floor + (cost(self.entries[note.path]) if note.path in self.entries else 0)
            if note.path not in self.full and note.tokens <= (4 * left if misses < _MISSES else left):
                text = self._catalog.texts([note.path]).get(note.path)
                if text and self._put(section, note, in_full(note, text.body), floor):
                    self.full.add(note.path)
                else:
                    misses += 1

    def add_opening(self, section: Section, allowance: float) -> None:
        """Spend `allowance` on the opening of the first note that is not in."""
        note = next((note for note in section.notes if note.path not in self.entries), None)
        text = note and self._catalog.texts([note.path]).get(note.path)
        if note and text and allowance >= _SHORTEST_OPENING:
            entry, floor = in_full(note, text.body), max(self.room - allowance, 0)
            if any(self._put(section, note, opening, floor) for opening in _openings(entry, allowance)):
                self.cut.add(note.path)

    def add_mixed(self, section: Section, allowance: float, wanted_whole: list[Note]) -> None:
        """Spend `allowance` on the first notes in full and the next as lines, rather than all on either."""
        floor = self.room - allowance
        self.add_in_full(section, allowance, wanted_whole[:1])
        self.add_in_full(section, self.room - floor - allowance * _LINES_SHARE, wanted_whole)
        self.add_lines(section, self.room - floor)
        self.add_in_full(section, self.room - floor, wanted_whole)

    def ordered(self, section: Section) -> tuple[Note, ...]:
        """A section's notes that got in, those under a heading of their own first."""
        packed = [note for note in section.notes if note.path in self.entries]
        return tuple(sorted(packed, key=lambda note: (self.entries[note.path][0] != "#", note.path not in self.full)))

    def text(self, section: Section) -> str:
        notes = self.ordered(section)
        texts = [self.entries[note.path] for note in notes]
        full, lines = [text for text in texts if text[0] == "#"], "\n".join(text for text in texts if text[0] != "#")
        if full and lines:
            full.append(f"{_ALSO}\n{lines}")
        return f"## {section.heading}\n" + ("\n\n".join(full) or lines) if notes else ""

    def _put(self, section: Section, note: Note, entry: str, floor: float) -> bool:
        price = cost(entry) - (cost(self.entries[note.path]) if note.path in self.entries else 0)
        if section.heading not in self._opened:
            price += cost(f"## {section.heading}") + cost(_ALSO)
        if self.room - price < floor:
            return False
        self.room -= price
        self.entries[note.path] = entry
        self._opened.add(section.heading)
        return True


def _openings(entry: str, tokens: float) -> Iterator[str]:
    """The entry cut short at the end of each line or sentence, longest first; where one runs on, anywhere."""
    start, stop = entry.find("\n") + 1, min(int(tokens) * 4, len(entry))
    ends = [*sentence_ends(entry[:stop]), *(found.end() for found in re.finditer(r"\S(?= *\n)", entry[:stop]))]
    fences = [block for block in parse(entry).blocks if block.is_fenced]
    for end in sorted({*ends, *(step for step in range(start, stop, 40) if not _is_near(step, ends))}, reverse=True):
        if end > start:
            line = entry.count("\n", 0, end) + 1
            closing = [fence.closing_fence for fence in fences if fence.line <= line < fence.end]
            yield "\n".join([entry[:end], *closing, _CUT])


def _is_near(place: int, ends: list[int]) -> bool:
    return any(0 <= place - end < _RUN_ON for end in ends)


def cost(text: str) -> int:
    """A text's tokens, with the line ends that join it to its neighbours."""
    return estimate_tokens(f"{text}..")
