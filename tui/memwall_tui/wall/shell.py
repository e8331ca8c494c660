"""What any memwall screen stands on: a theme, notifications, background jobs, and going on after a fault."""

import os
import sqlite3
import time
import traceback
from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text
from textual import events
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from memwall.api import MemwallError
from memwall.api.log import log_file, logged
from memwall_tui.wall.jobs import JobFinished, Jobs, Result
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import set_language, tr
from memwall_tui.wall.look.glyphs import LEVEL_MARKS, TerminalFilter, without_controls
from memwall_tui.wall.look.palette import Palette
from memwall_tui.wall.look.themes import DEFAULT, TERMINAL, Theme, load_theme, shipped_theme, stylesheet
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.textual_hooks import HookedApp, Outcome

NOTICES: dict[str, tuple[str, SeverityLevel, float]] = {
    "ok": ("✓", "information", 4),
    "busy": ("▸", "information", 600),
    "warning": (LEVEL_MARKS["warning"], "warning", 8),
    "alert": (LEVEL_MARKS["alert"], "error", 15),
}
"""The mark of each level, its severity, and the seconds for which it shows."""


class Shell(HookedApp[Outcome], inherit_bindings=False):
    CSS = stylesheet(__file__)
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "Input, Pager"
    BINDINGS = [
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
        self.jobs = Jobs(self)
        self.faults: dict[str, Exception] = {}  # by the place where each arose
        self._told = "", 0.0  # the notice on show, and when it goes
        self._terminal_filter = TerminalFilter(ascii_only=self.glyphs == "ascii")
        self.palette = Palette(shipped_theme(TERMINAL if colorless else DEFAULT), colorless)
        set_language(settings.language)
        if not self.use_theme(settings.theme):
            self.use_theme(None)

    @property
    def writable(self) -> bool:
        return True

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)

    async def on_event(self, event: events.Event) -> None:
        """Keys act strictly in turn. Otherwise `/cat`, arriving at once over a slow link, would act as c, a and t."""
        typing = self.screen_stack and self.focused and self.focused.check_consume_key("a", "a")
        pressed = isinstance(event, events.Key) and not event.is_forwarded and not typing and event.key
        bound = self.screen.active_bindings.get(pressed) if pressed else None
        if not (bound and await self.run_action(bound.binding.action, bound.node)):
            await super().on_event(event)

    def on_job_finished(self, job: JobFinished) -> None:
        """The result is dropped if the widget that asked for it is gone. A failure is told even so."""
        if not (self.screen_stack and self.screen.is_attached):  # the wall is closing
            return
        wanted = job.owner is None or job.owner.is_attached
        if job.error:
            (job.failed if wanted and job.failed else self.report)(self.explain(job.error))
        elif wanted and job.then:
            job.then(job.result)

    async def action_quit(self) -> None:
        if getattr(self.screen, "unsaved", False):
            await self.run_action("cancel", self.screen)
        else:
            self.exit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._terminal_filter]

    def use_theme(self, name: str | None) -> bool:
        """Change to the theme `name`, or report why not. Under NO_COLOR every theme looks the same."""
        if name and not self.palette.colorless:
            try:
                self.palette = Palette(self._displayable(load_theme(name)), rounded=self.console.color_system == "256")
            except MemwallError as error:
                self.report(str(error))
                return False
        theme = self.palette.for_textual()
        self.register_theme(theme)
        self.theme = theme.name
        return True

    def _displayable(self, theme: Theme) -> Theme:
        """On a terminal of 16 colours, the default theme gives way to the one made for those."""
        few_colors = self.console.color_system == "standard"
        return shipped_theme(TERMINAL)._replace(name=DEFAULT) if few_colors and theme.name == DEFAULT else theme

    def ask(self, dialog: Screen[Result | None], then: Callable[[Result], Any]) -> None:
        """Open `dialog`, and call `then` with its answer, unless that is no or nothing."""
        self.push_screen(dialog, lambda answer: then(answer) if answer else None)

    def tell(self, text: str, level: str = "ok") -> None:
        """Show a notice in place of the one before. `level` is one of `NOTICES`."""
        mark, severity, seconds = NOTICES[level]
        on_show = text == self._told[0] and time.monotonic() < self._told[1]
        if not (on_show and level == "alert"):  # a fault may recur at each frame
            self._told = text, time.monotonic() + seconds
            self.call_later(self.clear_notifications)
            self.notify(f"{mark} {without_controls(text)}", severity=severity, timeout=seconds, markup=False)

    def report(self, problem: str) -> None:
        self.tell(problem, "alert")

    def explain(self, error: Exception) -> str:
        """What to tell the user. An error that is a bug in memwall is also logged, once."""
        if isinstance(error, MemwallError | OSError | sqlite3.Error):
            return str(error)
        place = "".join(traceback.format_tb(error.__traceback__)[-1:])
        if place not in self.faults:
            self.faults[place] = error
            with logged("wall"):
                raise error
        return tr(
            "That failed through a bug in memwall ({name}), logged in {file}",
            name=type(error).__name__,
            file=log_file(),
        )

    def handle_fault(self, error: Exception) -> None:
        """Only a fault with no screen to show it on is fatal. Textual's own traceback would quote private notes."""
        problem = self.explain(error)
        if self.screen_stack:
            self.report(problem)
        else:
            self.exit(return_code=1, message=Text("".join(traceback.format_exception(error))))
