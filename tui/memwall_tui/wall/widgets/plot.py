"""A picture in which notes are points, with a cursor on one of them."""

from collections.abc import Collection, Sequence
from typing import Generic, Protocol, TypeVar

from rich.cells import cell_len
from textual.message import Message

from memwall.api.notes import Note
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, clip
from memwall_tui.wall.widgets.canvas import Canvas, Point
from memwall_tui.wall.widgets.drawing import Panel

_WIDEST_CAPTION = 48


class Picture(Protocol):
    canvas: Canvas
    occupied: Collection[Point]

    def notes_at(self, cell: Point) -> Sequence[Note]:
        """Hottest first."""

    def cell_of(self, note: Note) -> Point | None: ...


Painted = TypeVar("Painted", bound=Picture)


class Plot(Panel, Generic[Painted]):
    """Subclasses `paint` the still picture, which is kept until they `repaint`, and `decorate` a sheet laid over it."""

    path = ""  # of the note under the cursor
    _painted: tuple[object, Painted | None] = None, None

    class Changed(Message):
        """The cursor is on another note, or the picture under it is new."""

    def paint(self, width: int, height: int) -> Painted | None:
        raise NotImplementedError

    def decorate(self, sheet: Canvas, picture: Painted) -> None:
        if (note := self.note) and (cell := picture.cell_of(note)) and cell in sheet:
            _caption(sheet, picture.canvas, cell, note)

    @property
    def picture(self) -> Painted | None:
        conditions = self.size, self.wall.palette
        if self._painted[0] != conditions:
            self._painted = conditions, self.paint(*self.size) if self.size else None
        return self._painted[1]

    @property
    def note(self) -> Note | None:
        return self.wall.notes.get(self.path)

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
            return []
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


def _caption(sheet: Canvas, under: Canvas, cell: Point, note: Note) -> None:
    """Brackets round the point, and its title on whichever side hides the least."""
    x, y = cell
    title = f" {clip(note.title, min(_WIDEST_CAPTION, sheet.width // 2 - 3))} "
    width = cell_len(title)
    centred = max(0, min(x - width // 2, sheet.width - width))
    spots = [(left, y + rows) for rows in (0, -1, 1) for left in (x + 2, x - 1 - width)]
    spots += [(centred, y + rows) for rows in (-1, 1, -2, 2)]

    def hidden(spot: Point) -> tuple[bool, int]:
        lines = sheet.dots_in(*spot, width) + under.dots_in(*spot, width)
        cuts_text = under.text_in(*spot, width) or sheet.text_in(*spot, width)
        return cuts_text, 2 * under.marks_in(*spot, width) + lines + 3 * max(0, abs(spot[1] - y) - 1)

    inside = [(left, row) for left, row in spots if (left, row) in sheet and left + width <= sheet.width]
    if inside:
        sheet.write(*min(inside, key=hidden), title, "bold on selection")
    sheet.write(x - 1, y, "[ ]", "accent bold")
    sheet.put(x, y, STATE_MARKS[note.state], f"{note.state} bold")
