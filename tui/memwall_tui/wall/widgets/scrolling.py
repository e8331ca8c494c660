"""What lists and long texts share: the keys that move them, the wheel, and a scrollbar."""

import sys
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from memwall_tui.wall.keys import key
from memwall_tui.wall.look.lines import Line, fit_line
from memwall_tui.wall.widgets.drawing import Drawing

MOVES = [
    key("down,j", "step(1)", "down", id="down", show=False),
    key("up,k", "step(-1)", "up", id="up", show=False),
    key("pagedown,ctrl+d", "turn(1)", "page down", id="page_down", show=False),
    key("pageup,ctrl+u", "turn(-1)", "page up", id="page_up", show=False),
    key("home,g", f"step({-sys.maxsize})", "to the top", id="top", show=False),
    key("end,G", f"step({sys.maxsize})", "to the end", id="bottom", show=False),
]
WHEEL_ROWS = 3


class Scrolling(Drawing, can_focus=True):
    top = 0

    @property
    def page(self) -> int:
        return max(1, self.size.height - 1)

    def step(self, rows: int) -> None:
        raise NotImplementedError

    def action_step(self, rows: int) -> None:
        self.step(rows)

    def action_turn(self, pages: int) -> None:
        self.step(pages * self.page)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.step(WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.step(-WHEEL_ROWS)

    def with_scrollbar(self, lines: list[Line], width: int, shown: int, total: int) -> list[Line]:
        """`lines` of `width` cells, and two more cells for a scrollbar if not everything is `shown`."""
        if total <= shown:
            return lines
        length = max(1, len(lines) * shown // total)
        start = round((len(lines) - length) * self.top / (total - shown))
        thumb = range(start, start + length)
        return [[*fit_line(line, width), (" ┃" if y in thumb else "  ", "faint")] for y, line in enumerate(lines)]


class Pager(Scrolling):
    """Scrolls through a text, which is a function of the width so that it can wrap again after a resize."""

    BINDINGS: ClassVar[list[BindingType]] = [*MOVES]

    def __init__(self, *, id: str | None = None, classes: str | None = "framed") -> None:
        super().__init__(id=id, classes=classes)
        self._text: Callable[[int], list[Line]] = lambda width: []
        self._laid_out: dict[int, list[Line]] = {}

    def replace(self, text: Callable[[int], list[Line]], keep_place: bool = False) -> None:
        self._text, self._laid_out = text, {}
        self.top = self.top if keep_place else 0
        self.redraw()

    def step(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, len(self.lines) - self.size.height))
        self.redraw()

    @property
    def lines(self) -> list[Line]:
        width = max(1, self.size.width - 2)
        if width not in self._laid_out:
            self._laid_out = {width: self._text(width)}
        return self._laid_out[width]

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.lines
        self.top = max(0, min(self.top, len(lines) - height))
        return self.with_scrollbar(lines[self.top : self.top + height], width - 2, height, len(lines))
