"""A list with a cursor that draws only what is on screen, so its length costs nothing."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.geometry import Size
from textual.message import Message

from memwall_tui.wall.keys import key
from memwall_tui.wall.look.lines import Line, centered, fit_line, restyled
from memwall_tui.wall.widgets.scrolling import MOVES, Scrolling

Item = TypeVar("Item")


class Rows(Scrolling, Generic[Item]):
    """`row(item, width)` draws an item; `detail`, if set, draws a second line under each and `header` one above all.

    `identity` names an item, so that the cursor stays on it when the list is replaced.
    """

    BINDINGS = [*MOVES, key("enter", "choose", "open", id="open", show=False)]

    cursor_needs_focus = False

    class Moved(Message):
        """The cursor is on another item, or on none."""

    class Chosen(Message):
        """Enter was pressed, or the current item was clicked."""

    def __init__(
        self,
        row: Callable[[Item, int], Line],
        identity: Callable[[Item], Hashable],
        id: str,
        empty: str = "",
        classes: str | None = "framed",
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.row, self.identity = row, identity
        self.detail: Callable[[Item, int], Line] | None = None
        self.header: Callable[[int], Line] | None = None
        self.empty = empty  # what it says when it has no items
        self.empty_heading: Line = []
        self.items: Sequence[Item] = ()
        self.cursor = 0

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    @property
    def selected(self) -> Item:
        """`current`, for an action that `check_action` allows only while there is one."""
        return self.items[self.cursor]

    def replace(self, items: Sequence[Item], keep_cursor: bool = True) -> None:
        """Show `items`. The cursor follows its item if that is still there, else it stays at the same height."""
        before, cursor = self._current_identity(), self.cursor
        self.items = items
        self.cursor = min(self.cursor, max(0, len(items) - 1)) if keep_cursor else 0
        if keep_cursor and before is not None and self._current_identity() != before:
            self.cursor = self._index(before, self.cursor)
        self.refit()
        self._moved(before, follow=self.cursor != cursor or not keep_cursor)

    def select(self, identity: Hashable) -> None:
        self.move_to(self._index(identity, self.cursor))

    def move_to(self, index: int) -> None:
        before = self._current_identity()
        self.cursor = max(0, min(index, len(self.items) - 1))
        self._moved(before)

    def action_step(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    @property
    def page(self) -> int:
        return max(1, (self.size.height - bool(self.header)) // self._row_height)

    @property
    def overflow(self) -> int:
        return max(0, len(self.items) - self.page)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(1, len(self.items) * self._row_height + bool(self.header))

    def on_resize(self) -> None:
        self._moved(self._current_identity())

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or bool(self.items)

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or not self.items or offset.y < bool(self.header):
            return
        index = self.top + (offset.y - bool(self.header)) // self._row_height
        if index == self.cursor:
            self.action_choose()
        elif index < len(self.items):
            self.move_to(index)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.items:
            heading = [self.empty_heading, []] if self.empty_heading else []
            return centered([*heading, *([(line, "muted")] for line in self.empty.split("\n"))], width, height)
        has_cursor = self.has_focus or not self.cursor_needs_focus
        room = width - 2 * bool(self.overflow and has_cursor)
        lines = [self.header(room)] if self.header else []
        for index, item in enumerate(self.items[self.top : self.top + self.page], self.top):
            for line in (fit_line(draw(item, room), room) for draw in (self.row, self.detail) if draw):
                lines.append(restyled(line, "on selection") if has_cursor and index == self.cursor else line)
        return lines

    @property
    def _row_height(self) -> int:
        return 2 if self.detail else 1

    def _current_identity(self) -> Hashable:
        return self.identity(self.items[self.cursor]) if self.items else None

    def _index(self, identity: Hashable, default: int) -> int:
        return next((index for index, item in enumerate(self.items) if self.identity(item) == identity), default)

    def _moved(self, before: Hashable, follow: bool = True) -> None:
        """Unless the list must `follow` its cursor, it stays where the wheel has left it."""
        with_cursor = max(self.cursor - self.page + 1, min(self.top, self.cursor))
        self.scroll_to_row(with_cursor if follow and self.size else self.top)
        if self._current_identity() != before:
            self.post_message(self.Moved())
