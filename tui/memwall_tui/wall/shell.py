"""What any memwall screen stands on: a look, a line for messages, and work kept off the UI thread."""

import os
import sqlite3
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from memwall.system.errors import MemwallError
from memwall_tui.wall.keys import key
from memwall_tui.wall.lanes import Lane
from memwall_tui.wall.language import set_language
from memwall_tui.wall.look.glyphs import TerminalFilter
from memwall_tui.wall.look.palette import Palette
from memwall_tui.wall.look.themes import DEFAULT, TERMINAL, Theme, load_theme, shipped_theme
from memwall_tui.wall.narrow_update import narrowed
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.widgets.drawing import stylesheet
from memwall_tui.wall.widgets.footer import Notice

Result = TypeVar("Result")
Outcome = TypeVar("Outcome")
Failed = Callable[[Exception], object]

WRITING = "writing"
"""The one lane on which every job runs, in order."""


class Shell(App[Outcome], inherit_bindings=False):
    CSS = stylesheet(__file__)
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "Input, Pager"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+c", "quit", "quit", id="interrupt", show=False, priority=True),
        key("ctrl+z", "suspend_process", "suspend to the shell", id="suspend", show=False),
    ]

    place_name = ""
    hung_up = False

    def __init__(self, settings: WallSettings) -> None:
        colorless = bool(os.environ.get("NO_COLOR"))
        if not colorless:
            os.environ.pop("NO_COLOR", None)  # an empty one means nothing, but Textual would obey it
        super().__init__(ansi_color=colorless or None)
        self.animation_level = "none"
        self.settings = settings
        self.glyphs = settings.glyphs
        self.lanes: dict[str, Lane] = {}
        self._terminal_filter = TerminalFilter(ascii_only=self.glyphs == "ascii")
        self.palette = Palette(shipped_theme(TERMINAL if colorless else DEFAULT), colorless)
        self._early: tuple[str, str] | None = None
        set_language(settings.language)
        if not self.wear(settings.theme):
            self.wear(None)

    @property
    def writable(self) -> bool:
        return True

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)

    def on_ready(self) -> None:
        if self._early:
            self.tell(*self._early)

    def on_unmount(self) -> None:
        for name, lane in self.lanes.items():
            if name != WRITING:
                lane.close()

    async def on_event(self, event: events.Event) -> None:
        """Keys act strictly in turn. Otherwise `/cat`, arriving at once over a slow link, would act as c, a and t."""
        typing = self.screen_stack and self.focused and self.focused.check_consume_key("a", "a")
        if isinstance(event, events.Key) and not event.is_forwarded and not typing:
            for priority in (True, False):
                if await self._check_bindings(event.key, priority):
                    return
        await super().on_event(event)

    async def action_quit(self) -> None:
        if getattr(self.screen, "unsaved", False):
            await self.run_action("cancel", self.screen)
        else:
            self.exit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._terminal_filter]

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, narrowed(renderable))

    def _fatal_error(self) -> None:
        """A plain traceback. Textual's lists every local variable: minutes of work, and the text of private notes."""
        self.panic(Text("".join(traceback.format_exception(self._exception))))

    def wear(self, name: str | None) -> bool:
        """Change to the theme `name`, or report why not. Under NO_COLOR every theme looks the same."""
        if name and not self.palette.colorless:
            try:
                self.palette = Palette(self._displayable(load_theme(name)), rounded=self.console.color_system == "256")
            except MemwallError as error:
                self.report(error)
                return False
        theme = self.palette.for_textual()
        self.register_theme(theme)
        self.theme = theme.name
        return True

    def _displayable(self, theme: Theme) -> Theme:
        """On a terminal of 16 colours, the default theme gives way to the one made for those."""
        few_colors = self.console.color_system == "standard"
        return shipped_theme(TERMINAL)._replace(name=DEFAULT) if few_colors and theme.name == DEFAULT else theme

    def tell(self, text: str, level: str = "ok") -> None:
        """Show a message for a few seconds. `level` is ok, busy, warning or alert."""
        if notices := [notice for screen in self.screen_stack for notice in screen.query_children(Notice)]:
            for notice in notices:
                notice.say(text, level)
        else:
            self._early = text, level

    def report(self, error: Exception) -> None:
        self.tell(str(error), "alert")

    def in_background(
        self, lane: str, work: Callable[[], Result], then: Callable[[Result], object] | None, failed: Failed | None
    ) -> None:
        """Run `work` on a lane's thread, then `then` or `failed` here. Any other error is a bug, and is fatal."""
        if lane not in self.lanes:
            self.lanes[lane] = Lane(lane, coalesces=lane != WRITING)
        self.lanes[lane].submit(work, lambda outcome: self.hand_over(partial(self._deliver, outcome, then, failed)))

    def hand_over(self, call: Callable[[], object]) -> None:
        """From any thread, have `call` run on the UI's."""
        with suppress(RuntimeError):  # the event loop has closed
            self.call_later(call)

    def _deliver(self, outcome: "Future[Any]", then: Callable[[Any], object] | None, failed: Failed | None) -> object:
        if self._exit:
            return None
        try:
            result = outcome.result()
        except (MemwallError, OSError, sqlite3.Error) as error:
            return (failed or self.report)(error)
        return then(result) if then else None
