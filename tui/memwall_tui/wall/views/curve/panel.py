"""The forgetting curve as a widget: a panel of the wall, and the heart of its own view."""

from collections.abc import Iterable, Sequence

from memwall.api.notes import Note
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line
from memwall_tui.wall.views.curve.graph import LEFT, Graph
from memwall_tui.wall.widgets.canvas import Canvas
from memwall_tui.wall.widgets.plot import Plot

SPANS = (7, 14, 21, 30, 45, 60, 75, 90, 120, 150, 200, 270, 365, 550, 730, 1100, 1460, 2200, 2920, 5840, 11680)
"""The days that the axis may cover."""
_MOST = 0.9  # of the memories
_STRETCH = 1.5  # how much longer the axis may be, to hold them all


class CurvePanel(Plot[Graph]):
    tier = ""
    chosen_span: int | None = None

    def show(self, snapshot: Snapshot) -> None:
        if self.is_new(snapshot.version, snapshot.days_away):
            self.repaint()

    def on_mount(self) -> None:
        self._caption([])

    def footnote(self) -> str:
        """For the bottom of the frame, unless the legend needs that place."""
        return ""

    def _caption(self, legend: Line) -> None:
        tier = f" · {labels.TIERS[self.tier]()}" if self.tier else ""
        self.entitle(tr("Forgetting curve") + tier, legend or self.footnote())

    @property
    def notes(self) -> Sequence[Note]:
        notes = self.wall.snapshot.notes if self.wall.snapshot else ()
        return [note for note in notes if note.tier == self.tier] if self.tier else notes

    @property
    def span(self) -> int:
        return self.chosen_span or fitting_span(note.idle_days for note in self.notes)

    def paint(self, width: int, height: int) -> Graph | None:
        if not self.wall.snapshot or width < 2 * LEFT or height < 2:
            return None
        config = self.wall.memory.config
        graph = Graph(Canvas(width, height, self.wall.glyphs), self.notes, self.span, config, self.shaded)
        tiers = {self.tier} if self.tier else {note.tier for note in self.notes} or config.half_lives
        graph.draw({tier: days for tier, days in config.half_lives.items() if tier in tiers})
        self.call_later(self._caption, graph.legend_left_out)
        return graph


def fitting_span(idle_days: Iterable[float]) -> int:
    """The shortest that holds every memory; but a few very old ones do not squeeze the others into a corner."""
    idle = sorted(idle_days) or [0.0]
    most = idle[int((len(idle) - 1) * _MOST)]
    wanted = idle[-1] if idle[-1] <= max(most * _STRETCH, SPANS[3]) else most
    return next((days for days in SPANS[1:] if days > wanted), SPANS[-1])
