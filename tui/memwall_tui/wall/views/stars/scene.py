"""Which part of the sky is in sight, and where its stars fall in the window."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from memwall.api.notes import Note
from memwall.api.star_map import SKY_HEIGHT, SKY_WIDTH
from memwall_tui.wall.views.stars.sky import Sky
from memwall_tui.wall.widgets.canvas import DOTS_ACROSS, DOTS_DOWN, Canvas, Point, segment

_STEP = 1.6
_CLOSEST = _STEP**8


class Camera(NamedTuple):
    x: float = SKY_WIDTH / 2
    y: float = SKY_HEIGHT / 2
    zoom: float = 1.0

    def zoomed(self, direction: int) -> "Camera":
        return self._replace(zoom=min(max(round(self.zoom * _STEP**direction, 3), 1), _CLOSEST)).at(self.x, self.y)

    def at(self, x: float, y: float) -> "Camera":
        """As near to centred there as keeps the window inside the sky."""
        across, down = SKY_WIDTH / 2 / self.zoom, SKY_HEIGHT / 2 / self.zoom
        return Camera(min(max(x, across), SKY_WIDTH - across), min(max(y, down), SKY_HEIGHT - down), self.zoom)

    def panned(self, across: float, down: float) -> "Camera":
        """Moved by these shares of the window."""
        return self.at(self.x + across * SKY_WIDTH / self.zoom, self.y + down * SKY_HEIGHT / self.zoom)


class Scene:
    """`x` and `y` are each star's dot, and `columns` and `rows` its cell, whether or not it is `seen`."""

    def __init__(self, canvas: Canvas, sky: Sky, camera: Camera) -> None:
        self.canvas, self.sky = canvas, sky
        self.area = canvas.width * canvas.height
        self.trails: list[list[Point]] = []  # the dots of the lines that pulses travel along
        self.on_lines: set[Point] = set()  # the cells that solid lines cross
        self.titles: dict[int, tuple[int, int, int]] = {}  # the column, row and width of each star's name
        across, down = (canvas.width - 2) * DOTS_ACROSS, canvas.height * DOTS_DOWN - 1
        self.x = np.floor(((sky.x - camera.x) * camera.zoom / SKY_WIDTH + 0.5) * across).astype(int) + DOTS_ACROSS
        self.y = np.floor(((sky.y - camera.y) * camera.zoom / SKY_HEIGHT + 0.5) * down).astype(int)
        self.columns, self.rows = self.x // DOTS_ACROSS, self.y // DOTS_DOWN
        self.seen = (self.x >= 0) & (self.columns < canvas.width) & (self.y >= 0) & (self.rows < canvas.height)
        self.visible = np.flatnonzero(self.seen)
        self.cells = self.rows[self.visible] * canvas.width + self.columns[self.visible]
        self.leaders = self.visible[np.sort(np.unique(self.cells, return_index=True)[1])]  # each cell's brightest
        columns, rows = self.columns[self.leaders].tolist(), self.rows[self.leaders].tolist()
        self.occupied: Collection[Point] = set(zip(columns, rows, strict=True))

    def notes_at(self, cell: Point) -> Sequence[Note]:
        here = self.visible[self.cells == cell[1] * self.canvas.width + cell[0]] if cell in self.occupied else ()
        return [self.sky.notes[star] for star in here]

    def cell_of(self, note: Note) -> Point | None:
        star = self.sky.numbers.get(note.path)
        return None if star is None else self.cell(star)

    def is_clear(self, x: int, y: int, width: int) -> bool:
        """Whether a text there would cross no line, and touch no star or other text."""
        if self.canvas.marks_in(x - 1, y, width + 2):
            return False
        return self.on_lines.isdisjoint((column, y) for column in range(x, x + width))

    def cell(self, star: int) -> Point:
        return int(self.columns[star]), int(self.rows[star])

    def middle(self, star: int) -> Point:
        """The dot that lines aim at: in the middle of the star's cell, where its glyph is."""
        y = int(self.y[star])
        return int(self.x[star]), y - y % DOTS_DOWN + 1 + y // 2 % 2

    def trail(self, one: int, other: int) -> list[Point]:
        """The dots from one star towards another, for as far as the window could show."""
        return segment(self.middle(one), self.middle(other), most=self.canvas.width * DOTS_ACROSS)
