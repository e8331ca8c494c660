"""The procedural gauge: now, after this rule, and after every group."""

from typing import NamedTuple

from memwall.api.notes import Gauge, gauge_level
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, fit, width_of
from memwall_tui.wall.look.meters import LEVEL_ROLES, bar, compact
from memwall_tui.wall.widgets.drawing import Drawing

_NOTE_WIDTH = 34


class Outlook(NamedTuple):
    name: str
    fill: float
    note: str = ""


class GaugePanel(Drawing):
    def __init__(self) -> None:
        super().__init__(id="gauge")
        self.entitle(tr("Procedural memory"))
        self._gauge: Gauge | None = None
        self._outlooks: list[Outlook] = []

    def replace(self, gauge: Gauge, outlooks: list[Outlook]) -> None:
        self._gauge, self._outlooks = gauge, outlooks
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._gauge is None:
            return []
        gauge = self._gauge
        if height == 1:
            return [self._compact(gauge, width)]
        rows = [Outlook(tr("now"), gauge.fill, f"{compact(gauge.tokens)}/{compact(gauge.capacity)}"), *self._outlooks]
        named = max(width_of([(name, "")]) for name in (tr("now"), tr("this rule"), tr("all {n}", n=10))) + 2
        cells = width - named - 7 - _NOTE_WIDTH
        return [
            [
                (fit(row.name, named), "muted"),
                *self._bar(gauge, row.fill, cells),
                self._percent(row.fill, 5),
                *_note(gauge, row),
            ]
            for row in rows
        ]

    def _compact(self, gauge: Gauge, width: int) -> Line:
        figures = [self._percent(gauge.fill, 5)]
        if self._outlooks:
            figures += [(" →", "muted"), self._percent(self._outlooks[0].fill, 4)]
        name = [(f" {tr('Procedural memory')} ", "bold")] if width >= 60 else []
        fill = self._outlooks[0].fill if self._outlooks else gauge.fill
        return [*name, *self._bar(gauge, fill, width - width_of(name + figures) - 1), *figures]

    def _bar(self, gauge: Gauge, fill: float, cells: int) -> Line:
        """What would be freed is left as a ghost of itself."""
        scale = max(1.0, gauge.fill)
        lit = bar(fill / scale, cells, self._role(fill))[:-1]
        freed = max(0, min(cells, round(gauge.fill / scale * cells)) - len(lit))
        return [*lit, ("▫" * freed, "ok/55"), ("·" * (cells - len(lit) - freed), "faint")]

    def _percent(self, fill: float, width: int) -> tuple[str, str]:
        return f"{fill:.0%}".rjust(width), f"{self._role(fill)} bold"

    def _role(self, fill: float) -> str:
        return LEVEL_ROLES[gauge_level(fill, self.wall.memory.config)]


def _note(gauge: Gauge, row: Outlook) -> Line:
    change = round((row.fill - gauge.fill) * gauge.capacity)
    figure = f"{'-' if change < 0 else '+'}{compact(abs(change))}".rjust(5) + "  " if change else ""
    return [("  " + figure, "ok" if change < 0 else "warning"), (row.note, "muted")]
