"""The bottom line: the keys that work now, and the latest message above it."""

from textual import events
from textual.timer import Timer

from memwall_tui.wall.keys import Shortcut, shortcuts
from memwall_tui.wall.look.glyphs import LEVEL_MARKS
from memwall_tui.wall.look.lines import Line, joined, spread, width_of, wrap
from memwall_tui.wall.widgets.drawing import Drawing

GAP = "  "
MARKS = {**LEVEL_MARKS, "ok": "✓", "busy": "▸"}
SECONDS_SHOWN = {"ok": 4, "busy": 600, "warning": 8, "alert": 15}


class Footer(Drawing):
    """When room is short the outermost keys go first, but help stays: it lists the rest."""

    _shown: tuple[Shortcut, ...] = ()

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def draw(self, width: int, height: int) -> list[Line]:
        shown = [shortcut for shortcut in shortcuts(self.screen, self.wall.writable) if shortcut.in_footer]
        while len(shown) > 1 and width_of(_hints(shown)) + 2 > width:
            shown.pop(-2 if shown[-1].id == "help" else -1)
        self._shown = tuple(shown)
        hints: Line = [(" ", ""), *_hints(shown)]
        place: Line = [(f"{self.wall.place_name} ", "faint")]
        return [spread(hints, place, width) if width_of(hints) + width_of(place) + 2 < width else hints]

    async def on_click(self, event: events.Click) -> None:
        for count, shortcut in enumerate(self._shown, 1):
            if event.x <= width_of(_hints(list(self._shown[:count]))):
                await self.wall.run_action(shortcut.action, shortcut.owner)
                return


class Notice(Drawing):
    """What just happened. It goes by itself, or at a click."""

    text = ""
    level = "ok"
    _timer: Timer | None = None

    def say(self, text: str, level: str) -> None:
        self.text, self.level, self.display = text, level, True
        width = min(self.app.size.width, 110)
        lines = self._wrapped(width - 1)
        self.styles.width = width if len(lines) > 1 else width_of(lines[0]) + 1
        self.styles.height = min(len(lines), max(1, self.app.size.height - 1))
        self.redraw()
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(SECONDS_SHOWN[level], self.clear)

    def clear(self) -> None:
        self.display = False

    on_click = clear

    def draw(self, width: int, height: int) -> list[Line]:
        shade = f"on {self._role}/20"
        lines = [[*line, (" " * width, "")] for line in self._wrapped(width - 1)]
        return [[(text, f"{role} {shade}") for text, role in line] for line in lines]

    def _wrapped(self, width: int) -> list[Line]:
        return wrap([(f" {MARKS[self.level]} ", f"{self._role} bold"), (self.text, "")], width, indent=3)

    @property
    def _role(self) -> str:
        return "accent" if self.level == "busy" else self.level


def _hints(shown: list[Shortcut]) -> Line:
    return joined(([(s.keys[0], "accent bold"), (f" {s.label}", "muted")] for s in shown), GAP)
