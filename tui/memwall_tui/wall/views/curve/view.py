"""View 3: the forgetting curve, full screen, with a cursor."""

from collections import Counter
from itertools import pairwise

from rich.cells import cell_len

from memwall.api import fading
from memwall.api.notes import Note
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.views.curve.graph import Graph
from memwall_tui.wall.views.curve.panel import SPANS, CurvePanel
from memwall_tui.wall.widgets.canvas import DOTS_ACROSS, DOTS_DOWN, Canvas, Point, segment
from memwall_tui.wall.widgets.plot_view import PlotView
from memwall_tui.wall.widgets.readout import outlook

_LEAP_FRAMES = 4


class CurveView(PlotView):
    ABOUT = Phrase(
        "Each dot is a memory: further right is idler, higher is warmer. A dot on a bright ground stands for many, "
        "and the columns underneath count them. The lines show how an unused memory of each tier fades; use and "
        "importance lift it above its line. ◆ is a core memory."
    )
    BINDINGS = [key("t", "tier", "tier")]

    def __init__(self, *, id: str | None = None) -> None:
        self.curve = CurvePlot()
        super().__init__(self.curve, id=id)

    def action_tier(self) -> None:
        curve, tiers = self.curve, ["", *labels.TIERS]
        curve.tier = tiers[(tiers.index(curve.tier) + 1) % len(tiers)]
        if curve.note and curve.tier not in ("", curve.note.tier):
            curve.pick("")
        curve.repaint()

    def action_zoom(self, direction: int) -> None:
        index = min(max(SPANS.index(self.curve.span) - direction, 0), len(SPANS) - 1)
        self.curve.chosen_span = SPANS[index] if direction else None
        self.curve.repaint()


class CurvePlot(CurvePanel):
    """Adds a cursor, with the curve that its note is on, and the leap of a note that is woken under it."""

    _seen: tuple[Note, int] | None = None
    _leapt_from: Note | None = None
    _leap_frame = 0

    def show(self, snapshot: Snapshot) -> None:
        if self._seen and (note := self.note) and note.path == self._seen[0].path:
            before, days_away = self._seen
            if days_away or snapshot.days_away or note.last_used < before.last_used:
                self._leapt_from = None
            elif note.last_used > before.last_used:
                self._leapt_from, self._leap_frame = before, 0
        self._remember_note()
        super().show(snapshot)

    def pick(self, path: str) -> None:
        if path != self.path:
            self._leapt_from = None
            super().pick(path)
            self._remember_note()

    def tick(self, frame: int) -> None:
        if self._leapt_from and self._leap_frame < _LEAP_FRAMES:
            self._leap_frame += 1
            self.redraw()

    def footnote(self) -> str:
        states = Counter(note.state for note in self.notes)
        found = filter(states.get, fading.STATES)
        return "  ".join(f"{STATE_MARKS[state]} {states[state]:,} {labels.STATES[state]()}" for state in found)

    def decorate(self, sheet: Canvas, picture: Graph) -> None:
        if note := self.note:
            self._draw_own_curve(sheet, picture, note)
            if self._leapt_from:
                self._draw_leap(sheet, picture, self._leapt_from, note)
        super().decorate(sheet, picture)

    def _remember_note(self) -> None:
        self._seen = (self.note, self.wall.snapshot.days_away) if self.note and self.wall.snapshot else None

    def _draw_own_curve(self, sheet: Canvas, graph: Graph, note: Note) -> None:
        here = graph.dot_at(note.idle_days, note.heat)[0]
        for index, (x, y) in enumerate(graph.fading(note.half_life)):
            if x >= here or index % 3 == 0:
                sheet.dot(x, y, "text" if x >= here else "muted")
        if note.sleeps_in is not None and (days := note.idle_days + note.sleeps_in) < graph.span:
            x, y = graph.dot_at(days, fading.heat(days, note.half_life))
            column, row, text = x // DOTS_ACROSS, y // DOTS_DOWN + 1, f"{outlook(note)} "
            under, width = graph.canvas, cell_len(text)
            if not under.text_in(column, row, 1):
                sheet.write(column, row, "▴", "bold")
                if not (under.marks_in(column - width, row, width) or under.dots_in(column - width, row, width)):
                    sheet.write(column - width, row, text, "bold")  # on the left, where its own curve is not

    def _draw_leap(self, sheet: Canvas, graph: Graph, before: Note, note: Note) -> None:
        arc = _arc(graph.dot_at(before.idle_days, before.heat), graph.dot_at(note.idle_days, note.heat))
        flown = len(arc) * min(self._leap_frame + 1, _LEAP_FRAMES) // _LEAP_FRAMES if self.wall.animated else len(arc)
        for index, (x, y) in enumerate(arc[:flown]):
            sheet.dot(x, y, f"hot/{40 + 10 * (6 * (index + 1) // flown)}")
        sheet.put(*graph.cell_of(before), "×", "hot/60")
        if 0 < flown < len(arc):
            x, y = arc[flown - 1]
            sheet.put(x // DOTS_ACROSS, y // DOTS_DOWN, STATE_MARKS["hot"], "hot bold")


def _arc(start: Point, end: Point) -> list[Point]:
    """Steeply up, then level: the way that a thrown thing reaches the top of its flight."""
    shares = [step / 24 for step in range(25)]
    across, down = end[0] - start[0], end[1] - start[1]
    bends = [(start[0] + round(across * s**1.5), start[1] + round(down * (1 - (1 - s) ** 2))) for s in shares]
    return [dot for pair in pairwise(bends) for dot in segment(*pair)[:-1]]
