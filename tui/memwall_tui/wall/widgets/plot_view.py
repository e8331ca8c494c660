"""What the full-screen plots share: their keys, the mouse, and a readout of the note under the cursor."""

import re
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from memwall.catalog import Note
from memwall_tui.wall import words
from memwall_tui.wall.keys import key
from memwall_tui.wall.look.lines import Line, clip_line, joined, spread, width_of
from memwall_tui.wall.look.meters import bar, state_mark
from memwall_tui.wall.phrase import Phrase
from memwall_tui.wall.view import View
from memwall_tui.wall.widgets.drawing import Drawing, stylesheet
from memwall_tui.wall.widgets.plot import Plot

LEFT = Phrase("left", "左移", "trái")
RIGHT = Phrase("right", "右移", "phải")
NEXT_HERE = Phrase("next here", "此处下一条", "kế tiếp ở đây")
PREVIOUS_HERE = Phrase("previous here", "此处上一条", "trước đó ở đây")
ZOOM_IN = Phrase("zoom in", "放大", "phóng to")
ZOOM_OUT = Phrase("zoom out", "缩小", "thu nhỏ")
RESET = Phrase("reset zoom", "还原缩放", "về cỡ ban đầu")
HINT = Phrase(
    "Point at a memory, or move to one with the arrows.",
    "把鼠标指向一条记忆，或用方向键选择。",
    "Trỏ vào một ký ức, hoặc chọn bằng phím mũi tên.",
)
HERE = Phrase("{n:,} of {total:,} here", "此处第 {n:,}/{total:,} 条", "{n:,}/{total:,} ở đây")
SLEEPS = Phrase("sleeps in {span}", "{span}后休眠", "ngủ sau {span}")
SLEEPS_TODAY = Phrase("sleeps within a day", "一天内休眠", "ngủ trong hôm nay")
NEVER_SLEEPS = Phrase("never sleeps", "永不休眠", "không bao giờ ngủ")
IDLE = Phrase("idle {span}", "闲置 {span}", "để yên {span}")
HALF_LIFE = Phrase("half-life {span}", "半衰期 {span}", "bán rã {span}")
USED = Phrase("used on {n:,} day|used on {n:,} days", "用过 {n:,} 天", "dùng {n:,} ngày")


class Readout(Drawing):
    """Says which memory is under the cursor, how warm it is and how far from sleep."""

    def __init__(self, plot: Plot[Any], about: Phrase) -> None:
        super().__init__(id="readout")
        self.plot, self._about = plot, about

    def draw(self, width: int, height: int) -> list[Line]:
        if not (note := self.plot.note):
            gist = re.split(r"(?<=\.) |(?<=。)", self._about())[0]
            return [clip_line([(gist, "muted")], width), clip_line([(HINT(), "faint")], width)]
        paths = [other.path for other in self.plot.sharing]
        count = HERE(n=paths.index(note.path) + 1, total=len(paths)) if len(paths) > 1 and note.path in paths else ""
        aside = [[(self.plot.whereabouts() if width >= 70 else "", "muted")], [(count, "accent")]]
        title = [state_mark(note.state), (f" {note.title}", "bold")]
        lines = [spread(title, joined(filter(width_of, aside)), width)]
        facts = _facts(note, roomy=width >= 70)
        while len(facts) > 2 and width_of(joined(facts, " · ")) > width:
            facts.pop()
        return [*lines, clip_line(joined(facts, " · "), width), clip_line([(note.summary, "muted")], width)]


class PlotView(View):
    DEFAULT_CSS = stylesheet(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,h", "move(-1, 0)", LEFT, id="left", show=False),
        key("right,l", "move(1, 0)", RIGHT, id="right", show=False),
        key("up,k", "move(0, -1)", words.UP, id="up", show=False),
        key("down,j", "move(0, 1)", words.DOWN, id="down", show=False),
        key("enter", "open", words.OPEN),
        key("w", "wake", words.WAKE, writes=True),
        key("space", "step(1)", NEXT_HERE, id="next_here"),
        key("backspace", "step(-1)", PREVIOUS_HERE, id="previous_here", show=False),
        key("plus", "zoom(1)", ZOOM_IN, id="zoom_in"),
        key("minus", "zoom(-1)", ZOOM_OUT, id="zoom_out"),
        key("0", "zoom(0)", RESET, id="reset_zoom", show=False),
        key("e", "edit", words.EDIT, writes=True, show=False),
    ]

    def __init__(self, plot: Plot[Any], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.plot, self.readout = plot, Readout(plot, self.ABOUT)
        self._pressed: tuple[int, int] | None = None
        self._dragged = False

    def compose(self) -> ComposeResult:
        yield self.plot
        yield self.readout

    def reveal(self, subject: str) -> None:
        self.plot.pick(subject)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return len(self.plot.sharing) > 1
        note = self.plot.note
        if action == "wake":
            return note is not None and note.state != "archived"
        return note is not None or action not in ("open", "edit")

    def action_move(self, across: int, down: int) -> None:
        self.plot.move(across, down)

    def action_step(self, by: int) -> None:
        self.plot.step(by)

    def action_zoom(self, direction: int) -> None:
        self.plot.zoom(direction)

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
            self._dragged |= self.plot.pan(self._pressed[0] - event.screen_x, self._pressed[1] - event.screen_y)
            self._pressed = event.screen_x, event.screen_y
        else:
            self.plot.point_at(event)

    def on_click(self, event: events.Click) -> None:
        if not self._dragged and self.plot.point_at(event):
            self.action_open()

    def on_mouse_scroll_up(self) -> None:
        self.plot.zoom(1)

    def on_mouse_scroll_down(self) -> None:
        self.plot.zoom(-1)


def sleep_notice(note: Note) -> str:
    if note.sleeps_in is None:
        return NEVER_SLEEPS() if note.awake else ""
    return SLEEPS(span=words.days(note.sleeps_in)) if note.sleeps_in >= 1 else SLEEPS_TODAY()


def _facts(note: Note, roomy: bool) -> list[Line]:
    """The most telling first."""
    meter = [*bar(note.heat, 10, note.state), (" ", "")] if roomy else []
    idle = IDLE(span=words.days(note.idle_days))
    rest = [words.KINDS[note.kind](), HALF_LIFE(span=words.days(note.half_life)), USED(n=note.days_used), note.path]
    first, *others = filter(None, [sleep_notice(note), idle, *rest])
    heat = [*meter, (f"{note.heat:.2f} {words.STATES[note.state]()}", note.state)]
    return [heat, [(first, "")], *([(fact, "muted")] for fact in others)]
