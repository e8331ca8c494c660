"""A note's body cut into passages: the units that are embedded, searched and quoted."""

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.text.blocks import parse
from memwall.text.markdown import prose
from memwall.text.sentences import sentences
from memwall.text.strings import nfc

# In UTF-8 bytes, which track tokens across English, Chinese and Vietnamese far better than characters do.
SIZE = 400
LONGEST_HEADING = 120

_NOT_MEANING = re.compile(
    r"(?<=\])\([^()\s]{1,2000}\)|https?://\S+|[!-~]{120,}|^[<=>|]{7}.*|[-=_*|:]{4,}", re.MULTILINE
)


class Passage(NamedTuple):
    line: int  # in the file
    heading: str  # the headings above it, outermost first
    text: str

    @property
    def meaning(self) -> str:
        """What is embedded. It depends on the body alone, so a rename or a frontmatter edit leaves it as it was."""
        text = " ".join(_NOT_MEANING.sub("", self.text).split()) or self.text
        return f"{self.heading}\n{text}" if self.heading else text

    @property
    def key(self) -> str:
        """Its name in the embedding cache."""
        return hashlib.blake2b(self.meaning.encode(errors="replace"), digest_size=12).hexdigest()


class _Piece(NamedTuple):
    line: int
    text: str
    size: int


def passages(title: str, body: str, first_line: int = 1, above: str = "") -> list[Passage]:
    """At least one passage: a note without a body is what its title says. `above` are an entry's headings."""
    found = [
        Passage(group[0].line, " > ".join(filter(None, (above, inner if position else outer))), _join(group))
        for outer, inner, pieces in _sections(nfc(body), first_line)
        for position, group in enumerate(_pack(pieces))
    ]
    return found or [Passage(1, "", title)]


def _sections(body: str, first_line: int) -> Iterator[tuple[str, str, list[_Piece]]]:
    """Each section with the headings above its start and above its end. A tiny one joins the next."""
    document = parse(prose(body))
    above = trail = ""
    pieces: list[_Piece] = []
    for section in document.sections():
        if sum(piece.size for piece in pieces) >= SIZE // 2:
            yield above, trail, pieces
            pieces = []
        names = [heading.text[:LONGEST_HEADING] for heading in section.trail]
        above, trail = above if pieces else " > ".join(names[:-1]), " > ".join(names)
        for number in range(section.line, section.end + 1):
            pieces += _pieces(number + first_line - 1, document.lines[number - 1].rstrip())
    if pieces:
        yield above, trail, pieces


def _pieces(number: int, line: str) -> Iterator[_Piece]:
    """A line whole, or if it is long its sentences, or failing that slices of it."""
    if (size := _size(line)) <= SIZE // 2:
        if line:
            yield _Piece(number, line, size)
        return
    for sentence in sentences(line):
        step = max(1, len(sentence) * SIZE // _size(sentence))
        start = 0
        while start < len(sentence):
            end = start + step
            if end < len(sentence):
                end = sentence.rfind(" ", start + step // 2, end) + 1 or end
            yield _Piece(number, sentence[start:end], _size(sentence[start:end]))
            start = end


def _pack(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """Groups of nearly equal size, so that no scrap is left over at the end of a section."""
    left = sum(piece.size for piece in pieces)
    group: list[_Piece] = []
    size = 0
    for piece in pieces:
        share = left / max(1, int(left / SIZE + 0.75))
        if group and size + piece.size / 2 > share:
            yield group
            left -= size
            group, size = [], 0
        group.append(piece)
        size += piece.size
    yield group


def _join(group: list[_Piece]) -> str:
    """Blank lines are kept, so that a place in the text gives a line in the file."""
    lines_before = [group[0].line, *(piece.line for piece in group)]
    return "".join("\n" * (piece.line - last) + piece.text for last, piece in zip(lines_before, group, strict=False))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
