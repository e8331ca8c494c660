"""The forgetting curve as a widget: a panel of the wall, and the heart of its own view."""

from collections.abc import Sequence

from memwall.api.notes import Note
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.views.curve.graph import LEFT, Graph
from memwall_tui.wall.widgets.canvas import Canvas
from memwall_tui.wall.widgets.plot import Plot

SPANS = (7, 14, 30, 60, 120, 200, 365, 730, 1460, 2920, 5840, 11680)
_YEAR = SPANS.index(365)


class CurvePanel(Plot[Graph]):
    tier = ""
    chosen_span: int | None = None

    def show(self, snapshot: Snapshot) -> None:
        if self.is_new(snapshot.version, snapshot.days_away):
            self.repaint()

    def repaint(self) -> None:
        self.entitle(tr("Forgetting curve") + (f" · {labels.TIERS[self.tier]()}" if self.tier else ""), self.legend())
        super().repaint()

    def legend(self) -> str:
        return ""

    @property
    def notes(self) -> Sequence[Note]:
        notes = self.wall.snapshot.notes if self.wall.snapshot else ()
        return [note for note in notes if note.tier == self.tier] if self.tier else notes

    @property
    def span(self) -> int:
        """A year, unless that would leave most of the notes off the graph."""
        if self.chosen_span is not None:
            return self.chosen_span
        notes = self.notes
        idle = sorted(note.idle_days for note in notes[:: len(notes) // 200 + 1])
        usual = idle[len(idle) * 2 // 3] if idle else 0
        return next((days for days in SPANS[_YEAR:] if days >= usual), SPANS[-1])

    def paint(self, width: int, height: int) -> Graph | None:
        if not self.wall.snapshot or width < 2 * LEFT or height < 2:
            return None
        config = self.wall.memory.config
        graph = Graph(Canvas(width, height, self.wall.glyphs), self.notes, self.span, config, self.shaded)
        graph.draw({tier: days for tier, days in config.half_lives.items() if self.tier in ("", tier)})
        return graph
