"""What the full-screen plots share: their keys, the mouse, and a readout of the note under the cursor."""

from typing import Any

from textual import events
from textual.app import ComposeResult

from memwall.api.notes import Note
from memwall.text.sentences import sentences
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, clip_line, joined, spread, width_of
from memwall_tui.wall.look.meters import bar, state_mark
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.plot import Plot


class Readout(Drawing):
    """Says which memory is under the cursor, how warm it is and how far from sleep."""

    def __init__(self, plot: Plot[Any], about: Phrase) -> None:
        super().__init__(id="readout")
        self.plot, self._about = plot, about

    def draw(self, width: int, height: int) -> list[Line]:
        if not (note := self.plot.note):
            gist = sentences(self._about())[0].strip()
            return [
                clip_line([(gist, "muted")], width),
                clip_line([(tr("Point at a memory, or move to one with the arrows."), "faint")], width),
            ]
        paths = [other.path for other in self.plot.sharing]
        count = (
            tr("{n:,} of {total:,} here", n=paths.index(note.path) + 1, total=len(paths))
            if len(paths) > 1 and note.path in paths
            else ""
        )
        aside = [[(self.plot.whereabouts() if width >= 70 else "", "muted")], [(count, "accent")]]
        title = [state_mark(note.state), (f" {note.title}", "bold")]
        lines = [spread(title, joined(filter(width_of, aside)), width)]
        facts = _facts(note, roomy=width >= 70)
        while len(facts) > 2 and width_of(joined(facts, " · ")) > width:
            facts.pop()
        return [*lines, clip_line(joined(facts, " · "), width), clip_line([(note.summary, "muted")], width)]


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
        return tr("never sleeps") if note.awake else ""
    return (
        tr("sleeps in {span}", span=labels.days(note.sleeps_in)) if note.sleeps_in >= 1 else tr("sleeps within a day")
    )


def _facts(note: Note, roomy: bool) -> list[Line]:
    """The most telling first."""
    meter = [*bar(note.heat, 10, note.state), (" ", "")] if roomy else []
    idle = tr("idle {span}", span=labels.days(note.idle_days))
    rest = [
        labels.KINDS[note.kind](),
        tr("half-life {span}", span=labels.days(note.half_life)),
        tr("used on {n:,} day", "used on {n:,} days", n=note.days_used),
        note.path,
    ]
    first, *others = filter(None, [sleep_notice(note), idle, *rest])
    heat = [*meter, (f"{note.heat:.2f} {labels.STATES[note.state]()}", note.state)]
    return [heat, [(first, "")], *([(fact, "muted")] for fact in others)]
