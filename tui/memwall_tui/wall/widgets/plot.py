"""A picture in which notes are points, to be picked with the keys or the mouse."""

from collections.abc import Collection, Sequence
from typing import Generic, Protocol, TypeVar

from rich.cells import cell_len
from textual import events
from textual.message import Message

from memwall.api.notes import Note
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, clip
from memwall_tui.wall.widgets.canvas import Canvas, Point
from memwall_tui.wall.widgets.drawing import Drawing

_REACH = 3.0  # how many columns from a point the pointer may be; a row counts as two
_WIDEST_CAPTION = 48


class Picture(Protocol):
    canvas: Canvas

    @property
    def occupied(self) -> Collection[Point]: ...

    def notes_at(self, cell: Point) -> Sequence[Note]:
        """Hottest first."""

    def cell_of(self, note: Note) -> Point | None: ...


Painted = TypeVar("Painted", bound=Picture)


class Plot(Drawing, Generic[Painted]):
    """Subclasses `paint` the still picture, which is kept until they `repaint`, and `decorate` a sheet laid over it."""

    DEFAULT_CLASSES = "framed"

    class Changed(Message):
        """The cursor is on another note, or the picture under it is new."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.path = ""
        self._painted: tuple[object, Painted | None] = None, None

    def paint(self, width: int, height: int) -> Painted | None:
        raise NotImplementedError

    def decorate(self, sheet: Canvas, picture: Painted) -> None:
        if (note := self.note) and (cell := picture.cell_of(note)) and cell in sheet:
            _caption(sheet, picture.canvas, cell, note)

    def zoom(self, direction: int) -> None:
        """In for 1, out for -1, and back to the start for 0."""
        raise NotImplementedError

    def pan(self, columns: int, rows: int) -> bool:
        """Slide the window over the picture, and say whether it moved."""
        return False

    def whereabouts(self) -> str:
        """The name of the part of the picture that the cursor is in."""
        return ""

    def placeholder(self, width: int, height: int) -> list[Line]:
        """What shows while there is nothing to paint."""
        return []

    @property
    def picture(self) -> Painted | None:
        conditions = self.size, self.wall.palette
        if self._painted[0] != conditions:
            self._painted = conditions, self.paint(*self.size) if self.size else None
        return self._painted[1]

    @property
    def note(self) -> Note | None:
        return self.wall.snapshot.by_path.get(self.path) if self.wall.snapshot else None

    @property
    def cell(self) -> Point | None:
        return self.picture.cell_of(self.note) if self.picture and self.note else None

    @property
    def sharing(self) -> Sequence[Note]:
        """The notes in the cursor's cell."""
        return self.picture.notes_at(self.cell) if self.picture and self.cell else ()

    @property
    def shaded(self) -> bool:
        """Whether faint tints show as such, and not as blotches of the nearest colour."""
        return not self.wall.palette.theme.native and self.wall.console.color_system == "truecolor"

    def draw(self, width: int, height: int) -> list[Line]:
        if not (picture := self.picture):
            return self.placeholder(width, height)
        sheet = picture.canvas.sheet()
        self.decorate(sheet, picture)
        return picture.canvas.lines(sheet)

    def repaint(self) -> None:
        self._painted = None, None
        self.redraw()
        self.post_message(self.Changed())

    def pick(self, path: str) -> None:
        if path != self.path:
            self.path = path
            self.redraw()
            self.post_message(self.Changed())

    def move(self, across: int, down: int) -> bool:
        """Go to the nearest point in a direction, and say whether there was one."""
        if not (picture := self.picture):
            return False
        if self.cell in picture.occupied and self.cell:
            cell = _next_towards(self.cell, across, down, picture.occupied)
        else:
            cell = _nearest((self.size.width // 2, self.size.height // 2), picture.occupied)
        if cell:
            self.pick(picture.notes_at(cell)[0].path)
        return cell is not None

    def step(self, by: int) -> None:
        """Go round the notes that share the cursor's cell."""
        paths = [note.path for note in self.sharing]
        if self.path in paths:
            self.pick(paths[(paths.index(self.path) + by) % len(paths)])

    def point_at(self, event: events.MouseEvent) -> bool:
        """Pick the point under the mouse, and say whether there is one."""
        picture, offset = self.picture, event.get_content_offset(self)
        if not picture or offset is None:
            return False
        around = ((offset.x + x, offset.y + y) for x in range(-3, 4) for y in (-1, 0, 1))
        cell = _nearest(offset, [cell for cell in around if cell in picture.occupied])
        if cell is None or _distance(cell, offset) > _REACH:
            return False
        if cell != self.cell:
            self.pick(picture.notes_at(cell)[0].path)
        return True


def _distance(one: Point, other: Point) -> float:
    return abs(complex(one[0] - other[0], 2 * (one[1] - other[1])))


def _nearest(target: Point, cells: Collection[Point]) -> Point | None:
    return min(cells, key=lambda cell: _distance(cell, target), default=None)


def _next_towards(start: Point, across: int, down: int, cells: Collection[Point]) -> Point | None:
    """Straight ahead is preferred to the side, but any point ahead will do."""
    costs = {}
    for x, y in cells:
        right, below = x - start[0], 2 * (y - start[1])
        if (ahead := right * across + below * down) > 0:
            costs[x, y] = ahead + 2 * abs(right * down + below * across)
    return min(costs, key=costs.__getitem__, default=None)


def _caption(sheet: Canvas, under: Canvas, cell: Point, note: Note) -> None:
    """Brackets round the point, and its title on whichever side hides the least."""
    x, y = cell
    title = f" {clip(note.title, min(_WIDEST_CAPTION, sheet.width // 2 - 3))} "
    width = cell_len(title)
    centred = max(0, min(x - width // 2, sheet.width - width))
    spots = [(x + 2, y), (x - 1 - width, y), (x + 2, y - 1), (x + 2, y + 1), (centred, y - 1), (centred, y + 1)]
    inside = [(left, row) for left, row in spots if (left, row) in sheet and left + width <= sheet.width]
    if inside:
        hidden = {
            (left, row): 2 * under.marks_in(left, row, width) + sheet.dots_in(left, row, width) for left, row in inside
        }
        left, row = min(hidden, key=hidden.__getitem__)
        sheet.write(left, row, title, "bold on selection")
    sheet.write(x - 1, y, "[ ]", "accent bold")
    sheet.put(x, y, STATE_MARKS[note.state], f"{note.state} bold")
