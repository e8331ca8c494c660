"""What notes repeat by habit: a template's lines, `Fix:` labels, a transcript's `assistant: the result is`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from memwall.text.blocks import parse
from memwall.text.scripts import UNSPACED
from memwall.text.words import LETTER

_PIECE = re.compile(f"[{UNSPACED}:：]|{LETTER}+")
_COLONS = (":", "：")
_FEWEST_NOTES = 3
_LONGEST_LABEL = 6
_LONGEST_OPENING = 16
# An opening goes on for as long as this share of the lines that began alike still agree.
_AGREEMENT = 0.8

Pieces = tuple[str, ...]


def without_boilerplate(notes: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each note's lines, with repeated ones emptied and repeated openings cut off. The first line is its title."""
    repeated = shared([lines[1:] for lines in notes])
    openings = _openings(notes)
    return [
        ["" if number and line in repeated else _cut(line, openings, number == 0) for number, line in enumerate(lines)]
        for lines in notes
    ]


def shared(notes: Sequence[Sequence[str]]) -> set[str]:
    """The lines or blocks that several notes hold, unless a note says nothing else: copies are not a template."""
    counts = Counter(part for parts in notes for part in set(parts))
    repeated = {part for part, count in counts.items() if count >= _FEWEST_NOTES}
    framing = Counter(part for parts in notes if not repeated.issuperset(parts) for part in set(parts))
    return {part for part in repeated if framing[part] >= _FEWEST_NOTES}


def blocks_of(text: str) -> list[str]:
    """Its outermost blocks, each on one line, so that spacing and line ends make no difference."""
    document = parse(text)
    return [" ".join(document.source(block.line, block.end).split()) for block in document.outermost]


def without_blocks(text: str, unwanted: Collection[str]) -> str:
    """The text less these of its `blocks_of`. Every line keeps its number."""
    lines = list(parse(text).lines)
    for block, written in zip(parse(text).outermost, blocks_of(text), strict=True):
        if written in unwanted:
            lines[block.line - 1 : block.end] = [""] * (block.end - block.line + 1)
    return "\n".join(lines)


def _openings(notes: Sequence[Sequence[str]]) -> dict[Pieces, Pieces]:
    """For each way that several notes begin a line, the whole formula that it starts."""
    alike: dict[Pieces, dict[int, Pieces]] = defaultdict(dict)
    for number, lines in enumerate(notes):
        for line in lines:
            pieces = _pieces(line)
            alike[_start(pieces)].setdefault(number, pieces)
    # Without a colon, lines that begin alike may just share a subject, so most of the notes must do it.
    most = max(2 * _FEWEST_NOTES + 2, len(notes) // 2)
    return {
        start: _agreed(list(lines.values()))
        for start, lines in alike.items()
        if start and len(lines) >= (_FEWEST_NOTES if start[-1] in _COLONS else most)
    }


def _pieces(line: str) -> Pieces:
    return tuple(_PIECE.findall(line[:120].lower())[:_LONGEST_OPENING])


def _start(pieces: Pieces) -> Pieces:
    """A label with its colon, else the first three words."""
    for position, piece in enumerate(pieces[: _LONGEST_LABEL + 1]):
        if piece in _COLONS:
            return pieces[: position + 1]
    return pieces[:3] if len(pieces) > 3 else ()


def _agreed(lines: list[Pieces]) -> Pieces:
    opening: Pieces = ()
    for length in range(1, _LONGEST_OPENING):
        longer, count = Counter(line[:length] for line in lines).most_common(1)[0]
        if len(longer) < length or count < _AGREEMENT * len(lines):
            break
        opening = longer
    return opening


def _cut(line: str, openings: dict[Pieces, Pieces], is_title: bool) -> str:
    pieces = _pieces(line)
    start = _start(pieces)
    opening = openings.get(start)
    # "Docker: ..." in a title names the subject.
    if opening is None or (is_title and len(opening) <= len(start) + 1):
        return line
    length = len(opening) if pieces[: len(opening)] == opening else len(start)
    ends = [piece.end() for piece in _PIECE.finditer(line[:120])]
    return line[ends[min(length, len(ends)) - 1] :]
