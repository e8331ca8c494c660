"""A grid of cells to draw on: glyphs over dots over a tinted ground."""

from collections.abc import Iterator, Mapping
from functools import cache

from rich.cells import cell_len

from memwall_tui.wall.look.glyphs import without_controls
from memwall_tui.wall.look.lines import Line, Span

Point = tuple[int, int]
"""Column and row, of cells or of dots."""

DOTS_ACROSS, DOTS_DOWN = 2, 4

_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # braille's, by column and row
_LEFT, _RIGHT, _TOP, _MIDDLE, _BOTTOM, _UPPER, _LOWER = 0x47, 0xB8, 0x09, 0x36, 0xC0, 0x1B, 0xE4
_SECOND_HALF = ""  # of a wide character


def _as_block(dots: int) -> str:
    """Half blocks only: the Linux console's font has no quarters."""
    upper, lower = (dots & _UPPER).bit_count(), (dots & _LOWER).bit_count()
    return "█" if min(upper, lower) > 1 else "▀" if upper > lower else "▄"


def _as_ascii(dots: int) -> str:
    if dots.bit_count() > 2 and dots & _UPPER and dots & _LOWER:
        falling, rising = _UPPER & _LEFT | _LOWER & _RIGHT, _UPPER & _RIGHT | _LOWER & _LEFT
        return "\\" if not dots & rising else "/" if not dots & falling else "|"
    if dots.bit_count() == 1:
        return "'" if dots & _UPPER else "."
    return "-" if dots & _MIDDLE else "_" if dots & _BOTTOM else "`" if dots & _TOP else " "


_SHAPES = {"braille": lambda dots: chr(0x2800 + dots), "blocks": _as_block, "ascii": _as_ascii}


class Canvas:
    """Each cell holds two dots across and four down. What is drawn last wins, and what falls outside is dropped."""

    def __init__(self, width: int, height: int, glyphs: str = "braille", fine: bool = False) -> None:
        """A `fine` picture would drown under blocks, so without braille its dots become punctuation."""
        self.width, self.height, self.glyphs, self._fine = width, height, glyphs, fine
        self._shape = _SHAPES["ascii" if fine and glyphs == "blocks" else glyphs]
        self._written: set[Point] = set()
        self._marks: list[dict[int, Span]] = [{} for _ in range(height)]
        self._dots: list[dict[int, tuple[int, str]]] = [{} for _ in range(height)]
        self._tints: list[dict[int, str]] = [{} for _ in range(height)]
        self._lines: dict[int, Line] = {}

    def __contains__(self, cell: Point) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def sheet(self) -> "Canvas":
        """An empty canvas to lay over this one, for whatever moves."""
        return Canvas(self.width, self.height, self.glyphs, self._fine)

    def put(self, x: int, y: int, glyph: str, role: str) -> None:
        if (x, y) in self:
            self._marks[y][x] = glyph, role

    def write(self, x: int, y: int, text: str, role: str) -> None:
        for glyph in _glyphs(without_controls(text)):
            self.put(x, y, glyph, role)
            self._written.add((x, y))
            x += 1

    def dot(self, x: int, y: int, role: str) -> None:
        column, row = x // DOTS_ACROSS, y // DOTS_DOWN
        if 0 <= column < self.width and 0 <= row < self.height:
            dots = self._dots[row]
            dots[column] = _BITS[x % DOTS_ACROSS][y % DOTS_DOWN] | (dots[column][0] if column in dots else 0), role

    def tint(self, y: int, colours: Mapping[int, str]) -> None:
        """Colour the ground of a row's cells, by column."""
        self._tints[y] = {x: f"on {colour} " for x, colour in colours.items()}

    def marks_in(self, x: int, y: int, width: int) -> int:
        """How many glyphs a text of this width would cover. A cell outside counts as one."""
        inside = range(max(x, 0), min(x + width, self.width)) if 0 <= y < self.height else ()
        return width - len(inside) + (len(self._marks[y].keys() & inside) if inside else 0)

    def text_in(self, x: int, y: int, width: int) -> bool:
        """Whether a text of this width would run into another."""
        return any((column, y) in self._written for column in range(x, x + width))

    def dots_in(self, x: int, y: int, width: int) -> int:
        """How many cells with dots a text of this width would cover."""
        return len(self._dots[y].keys() & range(x, x + width)) if 0 <= y < self.height else 0

    def lines(self, over: "Canvas | None" = None) -> list[Line]:
        """The finished picture. Rows that `over` leaves alone are built once, so nothing more may be drawn after."""
        return [
            self._line(y, over) if over and (over._marks[y] or over._dots[y]) else self._kept(y)
            for y in range(self.height)
        ]

    def _kept(self, y: int) -> Line:
        if y not in self._lines:
            self._lines[y] = self._line(y, None)
        return self._lines[y]

    def _line(self, y: int, over: "Canvas | None") -> Line:
        shape, tints = self._shape, self._tints[y]
        dots = self._dots[y] | over._dots[y] if over else self._dots[y]
        cells = {x: (shape(bits), role) for x, (bits, role) in dots.items()} | self._marks[y]
        if over:
            cells |= over._marks[y]
        _mend_halves(cells)
        line: Line = []
        text = role = ground = ""
        for x in range(self.width):
            tint, cell = tints.get(x, ""), cells.get(x)
            if cell is None and tint == ground and not _shows_on_blank(role):
                text += " "  # a blank looks the same in most inks, and each span costs bytes
                continue
            glyph, ink = cell or (" ", "")
            if glyph != _SECOND_HALF and (tint, ink) != (ground, role):
                line.append((text, ground + role))
                text, ground, role = "", tint, ink
            text += glyph
        return [*line, (text, ground + role)]


def segment(start: Point, end: Point, most: int | None = None) -> list[Point]:
    """The points of a straight line, both ends included; or only the first `most`, and the end."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [(x + round(across * step / steps), y + round(down * step / steps)) for step in range(steps)[:most]] + [end]


@cache
def _shows_on_blank(role: str) -> bool:
    return not {"on", "reverse", "underline"}.isdisjoint(role.split())


def _glyphs(text: str) -> Iterator[str]:
    """One string a cell: a combining mark stays with its letter, and a wide character takes two."""
    pending = ""
    for character in text:
        if pending and cell_len(character):
            yield from (pending, _SECOND_HALF)[: cell_len(pending)]
            pending = ""
        pending += character
    yield from (pending, _SECOND_HALF)[: cell_len(pending)]


def _mend_halves(cells: dict[int, Span]) -> None:
    """Blank what is left of a wide character that was half drawn over, or it would push the row out of line."""
    for x, (glyph, role) in cells.items():
        if glyph == _SECOND_HALF:
            broken = x - 1 not in cells or cell_len(cells[x - 1][0]) < 2
        else:
            broken = cell_len(glyph) > 1 and (x + 1 not in cells or cells[x + 1][0] != _SECOND_HALF)
        if broken:
            cells[x] = " ", role
