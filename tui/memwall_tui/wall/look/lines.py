"""Lines of styled text, measured in terminal cells. Text is never read as markup, so a note's words stay words."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from rich.cells import cell_len, chop_cells, set_cell_size

from memwall_tui.wall.look.glyphs import without_controls

Span = tuple[str, str]
"""Text and its role; see `Palette`."""
Line = list[Span]
Align = Literal["left", "right", "center"]

# A line may break after any Chinese or Japanese character, but not before the punctuation that follows one.
_WORDS = re.compile(r"\s+|[⺀-鿿豈-﫿][，。、；：！？）」』》]*|[^\s⺀-鿿豈-﫿]+")


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def clip(text: str, width: int) -> str:
    """`text` on one line, cut with an ellipsis if it is wider than `width`."""
    text = without_controls(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def clip_start(path: str, width: int) -> str:
    """`clip` for a path, whose end is what tells it from its neighbours."""
    path = without_controls(path)
    return path if cell_len(path) <= width else clip(path[::-1], width)[::-1]


def fit(text: str, width: int, align: Align = "left") -> str:
    """`text` in exactly `width` cells."""
    text = clip(text, width)
    room = width - cell_len(text)
    before = {"left": 0, "right": room, "center": room // 2}[align]
    return " " * before + text + " " * (room - before)


def clip_line(line: Line, width: int) -> Line:
    """`line`, cut with an ellipsis if it is wider than `width`."""
    if width_of(line) <= width:
        return line
    kept: Line = []
    for text, role in line:
        if cell_len(text) >= width:
            return [*kept, (clip(text + "…", width), role)]
        kept.append((text, role))
        width -= cell_len(text)
    return kept


def fit_line(line: Line, width: int, align: Align = "left") -> Line:
    """`line` in exactly `width` cells."""
    line = clip_line(line, width)
    room = width - width_of(line)
    before = {"left": 0, "right": room, "center": room // 2}[align]
    return [(" " * before, ""), *line, (" " * (room - before), "")]


def spread(left: Line, right: Line, width: int) -> Line:
    """`left` and `right` at the two ends of `width` cells. If they do not fit, `left` is cut."""
    return [*fit_line(left, max(0, width - width_of(right) - 1)), (" ", ""), *right]


def joined(parts: Iterable[Line], gap: str = "  ", role: str = "faint") -> Line:
    return [span for part in parts for span in ((gap, role), *part)][1:]


def restyled(line: Line, role: str) -> Line:
    """`line` with `role` laid over each span's own, as for `on selection`."""
    return [(text, f"{own} {role}") for text, own in line]


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """`line` broken between words into lines of at most `width`, all but the first indented."""
    indent = min(indent, width // 2)
    lines: list[Line] = [[]]
    used = 0
    for word, role in _words(line, max(2, width - indent)):
        cells = cell_len(word)
        if used + cells > width:
            if word.isspace():
                used = width
                continue
            lines.append([(" " * indent, "")])
            used = indent
        lines[-1].append((word, role))
        used += cells
    return lines


def paragraphs(text: str, width: int, role: str = "") -> list[Line]:
    """Plain text of several lines, wrapped."""
    return [part for line in text.expandtabs(4).splitlines() for part in wrap([(line, role)], width)]


def centered(lines: list[Line], width: int, height: int) -> list[Line]:
    """`lines` in the middle of an area."""
    wrapped = [fit_line(part, width, "center") for line in lines for part in wrap(line, width)]
    return [[] for _ in range((height - len(wrapped)) // 2)] + wrapped


def placeholder(text: str, width: int, height: int) -> list[Line]:
    """What a panel says while it has nothing to show."""
    return centered([[(text, "muted")]], width, height)


def _words(line: Line, longest: int) -> Iterator[Span]:
    for text, role in line:
        for word in _WORDS.findall(without_controls(text)):
            for part in chop_cells(word, longest) if cell_len(word) > longest else (word,):
                yield part, role
