"""What lists and long texts share: the keys that move them, over Textual's own scrolling."""

import sys
from collections.abc import Callable

from textual.geometry import Size
from textual.scroll_view import ScrollView

from memwall_tui.wall.keys import key
from memwall_tui.wall.look.lines import Line
from memwall_tui.wall.widgets.drawing import Drawing

MOVES = [
    key("down,j", "step(1)", "down", id="down", show=False),
    key("up,k", "step(-1)", "up", id="up", show=False),
    key("pagedown,ctrl+d", "turn(1)", "page down", id="page_down", show=False),
    key("pageup,ctrl+u", "turn(-1)", "page up", id="page_up", show=False),
    key("home,g", f"step({-sys.maxsize})", "to the top", id="top", show=False),
    key("end,G", f"step({sys.maxsize})", "to the end", id="bottom", show=False),
]


class Scrolling(Drawing, ScrollView, can_focus=True, inherit_bindings=False):
    """Textual keeps the position, and gives the scrollbar and the wheel. `draw` shows the rows from `top` on."""

    DEFAULT_CSS = "Scrolling { overflow: hidden auto; }"

    @property
    def top(self) -> int:
        return min(round(self.scroll_y), self.overflow)

    @property
    def overflow(self) -> int:
        """How many rows do not fit."""
        raise NotImplementedError

    @property
    def page(self) -> int:
        return max(1, self.size.height - 1)

    def action_step(self, rows: int) -> None:
        self.scroll_to_row(max(0, min(self.top + rows, self.overflow)))

    def action_turn(self, pages: int) -> None:
        self.action_step(pages * self.page)

    def scroll_to_row(self, top: int) -> None:
        """Measure the rows again, and show them from `top` on."""
        if self.size and self.virtual_size != (size := Size(0, self.size.height + self.overflow)):
            self.set_reactive(ScrollView.virtual_size, size)  # assigning it would send every cell again
            self.refresh(repaint=False, layout=True)
        self.scroll_to(y=top, animate=False, force=True)
        self.redraw()

    def on_resize(self) -> None:
        self.scroll_to_row(self.top)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self.vertical_scrollbar.position = new_value
        self.redraw()


class Pager(Scrolling):
    """Scrolls through a text, which is a function of the width so that it can wrap again after a resize."""

    DEFAULT_CSS = "Pager { overflow-y: scroll; }"  # a scrollbar that came and went would repaint the whole pane
    BINDINGS = [*MOVES]

    def __init__(
        self, text: Callable[[int], list[Line]] = lambda width: [], id: str | None = None, classes: str = "framed"
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.text = text
        self._laid_out: dict[int, list[Line]] = {}

    def replace(self, text: Callable[[int], list[Line]], keep_place: bool = False) -> None:
        self.text, self._laid_out = text, {}
        self.scroll_to_row(round(self.scroll_y) if keep_place else 0)

    @property
    def overflow(self) -> int:
        return max(0, len(self.lines) - self.size.height) if self.size else 0

    @property
    def lines(self) -> list[Line]:
        width = max(1, self.size.width - 2)
        if width not in self._laid_out:
            self._laid_out = {width: self.text(width)}
        return self._laid_out[width]

    def draw(self, width: int, height: int) -> list[Line]:
        return self.lines[self.top : self.top + height]
