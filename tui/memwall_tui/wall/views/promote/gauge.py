"""The procedural gauge: now, after this rule, and after every group."""

from typing import NamedTuple

from rich.cells import cell_len

from memwall.api.fading import Config
from memwall.api.notes import Gauge, gauge_level
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, Span, fit, width_of
from memwall_tui.wall.look.meters import LEVEL_ROLES, bar, compact

_NOTE_WIDTH = 42


class Outlook(NamedTuple):
    name: str
    fill: float
    note: str


def draw_gauge(gauge: Gauge, outlooks: list[Outlook], config: Config, width: int, in_one_line: bool) -> list[Line]:
    def percent(fill: float, cells: int) -> Span:
        return f"{fill:.0%}".rjust(cells), f"{LEVEL_ROLES[gauge_level(fill, config)]} bold"

    def meter(fill: float, cells: int) -> Line:
        """What would be freed is left as a ghost of itself."""
        scale = max(1.0, gauge.fill)
        lit = bar(fill / scale, cells, LEVEL_ROLES[gauge_level(fill, config)])[:-1]
        freed = max(0, min(cells, round(gauge.fill / scale * cells)) - len(lit))
        return [*lit, ("▫" * freed, "ok/55"), ("·" * (cells - len(lit) - freed), "faint")]

    if in_one_line:
        fill = outlooks[0].fill if outlooks else gauge.fill
        figures = [percent(gauge.fill, 5), *([(" →", "muted"), percent(fill, 5)] if outlooks else [])]
        figures += [(f" {tr('with this rule') if outlooks else tr('full')}", "muted")] * (width >= 60)
        name = [(f" {tr('Procedural memory')} ", "bold")] if width >= 60 else []
        return [[*name, *meter(fill, width - width_of(name + figures) - 1), *figures]]
    used = tr("{used} of {limit} tokens", used=compact(gauge.tokens), limit=compact(gauge.capacity))
    rows = [Outlook(tr("now"), gauge.fill, used), *outlooks]
    named = max(map(cell_len, (tr("now"), tr("this rule"), tr("all groups")))) + 2
    cells = width - named - 7 - _NOTE_WIDTH
    return [
        [(fit(row.name, named), "muted"), *meter(row.fill, cells), percent(row.fill, 5), *_note(gauge, row)]
        for row in rows
    ]


def _note(gauge: Gauge, row: Outlook) -> Line:
    change = round((row.fill - gauge.fill) * gauge.capacity)
    figure = tr("{count} tokens", count=f"{'-' if change < 0 else '+'}{compact(abs(change))}") + "  " if change else ""
    return [("  " + figure, "ok" if change < 0 else "warning"), (row.note, "muted")]
