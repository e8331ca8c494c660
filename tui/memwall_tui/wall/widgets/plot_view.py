"""What the full-screen plots share: their keys, the mouse, and a readout under them."""

from collections.abc import Collection
from typing import Any

from textual import events
from textual.app import ComposeResult

from memwall.text.sentences import sentences
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.widgets.canvas import Point
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.plot import Plot
from memwall_tui.wall.widgets.readout import readout

_PAN = 4  # presses to cross the window
_REACH = 3.0  # how many columns from a point the pointer may be; a row counts as two


class PlotView(View):
    DEFAULT_CSS = stylesheet(__file__)
    BINDINGS = [
        key("left,h", "move(-1, 0)", "left", id="left", show=False),
        key("right,l", "move(1, 0)", "right", id="right", show=False),
        key("up,k", "move(0, -1)", "up", id="up", show=False),
        key("down,j", "move(0, 1)", "down", id="down", show=False),
        key("enter", "open", "open"),
        key("w", "wake", "wake", writes=True),
        key("space", "step(1)", "next here", id="next_here"),
        key("backspace", "step(-1)", "previous here", id="previous_here", show=False),
        key("plus", "zoom(1)", "zoom in", id="zoom_in"),
        key("minus", "zoom(-1)", "zoom out", id="zoom_out"),
        key("0", "zoom(0)", "reset zoom", id="reset_zoom", show=False),
        key("e", "edit", "edit", writes=True, show=False),
    ]

    def __init__(self, plot: Plot[Any], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.plot, self.readout = plot, Drawing(self._draw_readout, id="readout")
        self._pressed: tuple[int, int] | None = None
        self._dragged = False

    def compose(self) -> ComposeResult:
        yield self.plot
        yield self.readout

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return len(self.plot.sharing) > 1
        note = self.plot.note
        if action == "wake":
            return note is not None and note.state != "archived"
        return note is not None or action not in ("open", "edit")

    def pan(self, columns: int, rows: int) -> bool:
        """Slide the window over the picture, and say whether it moved."""
        return False

    def whereabouts(self) -> str:
        """The name of the part of the picture that the cursor is in."""
        return ""

    def action_zoom(self, direction: int) -> None:
        """In for 1, out for -1, and back to the start for 0."""
        raise NotImplementedError

    def action_move(self, across: int, down: int) -> None:
        """Go to the nearest point in a direction. If there is none, the window moves."""
        plot, (width, height) = self.plot, self.plot.size
        occupied = plot.picture.occupied if plot.picture else ()
        if plot.cell and plot.cell in occupied:
            cell = _next_towards(plot.cell, across, down, occupied)
        else:
            cell = _nearest((width // 2, height // 2), occupied)
        if cell and plot.picture:
            plot.pick(plot.picture.notes_at(cell)[0].path)
        else:
            self.action_pan(across, down)

    def action_pan(self, across: int, down: int) -> None:
        self.pan(across * self.plot.size.width // _PAN, down * self.plot.size.height // _PAN)

    def action_step(self, by: int) -> None:
        """Go round the notes that share the cursor's cell."""
        paths = [note.path for note in self.plot.sharing]
        if self.plot.path in paths:
            self.plot.pick(paths[(paths.index(self.plot.path) + by) % len(paths)])

    def action_open(self) -> None:
        self.wall.open_note(self.plot.path)

    def action_wake(self) -> None:
        self.wall.wake([self.plot.path])

    def action_edit(self) -> None:
        self.wall.edit(self.plot.path)

    def on_plot_changed(self) -> None:
        self.readout.redraw()
        self.refresh_bindings()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed, self._dragged = (event.screen_x, event.screen_y), False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._pressed:
            self._dragged |= self.pan(self._pressed[0] - event.screen_x, self._pressed[1] - event.screen_y)
            self._pressed = event.screen_x, event.screen_y
        else:
            self._point_at(event)

    def on_click(self, event: events.Click) -> None:
        if not self._dragged and self._point_at(event):
            self.action_open()

    def on_mouse_scroll_up(self) -> None:
        self.action_zoom(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_zoom(-1)

    def _point_at(self, event: events.MouseEvent) -> bool:
        """Pick the point under the mouse, and say whether there is one."""
        picture, offset = self.plot.picture, event.get_content_offset(self.plot)
        if not picture or offset is None:
            return False
        around = ((offset.x + x, offset.y + y) for x in range(-3, 4) for y in (-1, 0, 1))
        cell = _nearest(offset, [cell for cell in around if cell in picture.occupied])
        if cell is None or _distance(cell, offset) > _REACH:
            return False
        if cell != self.plot.cell:
            self.plot.pick(picture.notes_at(cell)[0].path)
        return True

    def _draw_readout(self, width: int, height: int) -> list[Line]:
        if note := self.plot.note:
            return readout(note, self.plot.sharing, self.whereabouts(), width)
        gist, hint = sentences(self.ABOUT())[0].strip(), tr("Point at a memory, or move to one with the arrows.")
        return [[(clip(gist, width), "muted")], [(clip(hint, width), "faint")]]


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
