"""Gauges as a table: each one's bar and figures, its history and its outlook, in as many columns as fit."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from memwall.api.fading import Config
from memwall.api.notes import gauge_level
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, fit, fit_line, width_of
from memwall_tui.wall.look.meters import LEVEL_FLAGS, LEVEL_ROLES, RISING, bar, compact, percent

if TYPE_CHECKING:
    from memwall.api.trends import Trend

_OUTLOOKS = {"rising": Phrase("will rise"), "steady": Phrase("steady"), "falling": Phrase("will fall")}
_DAYS = 30
_PERCENT = 6  # cells, with the flag
_LEAST_BAR, _LEAST_HISTORY = 5, 6


class Row(NamedTuple):
    name: str
    fill: float
    level: str
    size: int
    limit: int
    unit: str
    awake: int | None  # a layer's memories
    trend: "Trend | None"


def trends_on(wall: WallBase) -> "dict[str, Trend]":
    """Those of the gauges that have held anything; none until they are worked out, or while another time is on show."""
    found = {} if not wall.snapshot or wall.snapshot.days_away else wall.pool.trends.result or {}
    return {name: trend for name, trend in found.items() if any(trend.history.values())}


class GaugeTable:
    """Without a `header`, each figure has its unit beside it. With `tall`, each gauge has two lines."""

    def __init__(self, rows: Sequence[Row], label: int, width: int, header: bool = False, tall: bool = False) -> None:
        self._rows, self._label, self._has_header, self._tall = rows, label, header, tall
        self._room = width - label - _PERCENT - _LEAST_BAR
        trends = [row.trend for row in rows if row.trend]
        outlooks = (width_of(_outlook(trend)) for trend in trends)
        self._outlook = max([*outlooks, cell_len(tr("outlook")) * header])
        has_story = any(trend.outlook != "unknown" or trend.fell_from for trend in trends)
        has_story = has_story and bool(self._claim(_LEAST_HISTORY + 1 + self._outlook))
        self._size = self._claim(max(map(cell_len, [*map(self._figures, rows), tr("tokens") * header])) + 1)
        self._awake = self._claim(max(cell_len(tr("awake")), 4) + 1) if header and self._size else 0
        self._gap = " " * (1 + bool(has_story and self._room > _LEAST_BAR and self._claim(1)))
        more = min(self._room // 2, _DAYS + 1 - _LEAST_HISTORY) * has_story
        self._history = (_LEAST_HISTORY + more) * has_story
        self._bar = max(self._room - more + _LEAST_BAR, 1)

    def title(self, name: str) -> str:
        """For its panel. It tells of the histories if no header does."""
        is_untold = self._history and not self._has_header
        return tr("{title} · now and over {n} days", title=name, n=_DAYS) if is_untold else name

    def draw(self, config: Config) -> list[Line]:
        return [
            *[self._header()] * self._has_header,
            *(line for row in self._rows for line in self._lines(row, config)),
        ]

    def _header(self) -> Line:
        now = fit(tr("full"), self._label + self._bar + _PERCENT - 1, "right") + " "
        figures = fit(tr("tokens"), self._size, "right") + fit(tr("awake"), self._awake, "right")
        names = (tr("last {n} days", n=_DAYS), tr("{n} d", n=_DAYS))
        past = next((name for name in names if cell_len(name) <= self._history), "")
        return [(now + figures, "faint"), *self._story([(past, "faint")], [(tr("outlook"), "faint")])]

    def _lines(self, row: Row, config: Config) -> list[Line]:
        role, height = LEVEL_ROLES[row.level], 1 + self._tall
        now = [
            (fit(row.name, self._label - 1) + " ", ""),
            *bar(row.fill, self._bar, role),
            (fit(percent(row.fill), _PERCENT - 1, "right") + LEVEL_FLAGS[row.level], f"{role} bold"),
            (fit(self._figures(row), self._size, "right"), "muted"),
            (fit(compact(row.awake or 0), self._awake, "right"), "muted"),
        ]
        if not row.trend or not self._history:
            return [*[[]] * self._tall, now]
        *above, last = _history(row.trend, self._history, height, config)
        indent = (" " * width_of(now), "")
        return [*([indent, *self._story(line, [])] for line in above), now + self._story(last, _outlook(row.trend))]

    def _claim(self, cells: int) -> int:
        """The width of a column with the space before it, or nothing if there is no room left for it."""
        if cells + 1 > self._room:
            return 0
        self._room -= cells + 1
        return cells + 1

    def _figures(self, row: Row) -> str:
        return f"{compact(row.size)}/{compact(row.limit)}" + ("" if self._has_header else f" {row.unit}")

    def _story(self, history: Line, outlook: Line) -> Line:
        gap = (self._gap, "")
        return [gap, *fit_line(history, self._history), gap, *fit_line(outlook, self._outlook)] * bool(self._history)


def _outlook(trend: "Trend") -> Line:
    """When it will be full, or else a recent fall, or else its direction."""
    guess = "?" * trend.is_guess
    if trend.full_in_days:
        return [(tr("full in ~{n} d", n=trend.full_in_days) + guess, "warning")]
    if trend.fell_from:
        return [(tr("↓ from {fill}", fill=percent(trend.fell_from)), "ok bold")]
    return [(_OUTLOOKS[trend.outlook]() + guess, "muted") if trend.outlook in _OUTLOOKS else (tr("too early"), "faint")]


def _history(trend: "Trend", width: int, height: int, config: Config) -> list[Line]:
    """A column for the peak of each few days, and the last for now. The top is full, or the peak if that is more."""
    days: list[float | None] = [*[None] * (_DAYS - len(trend.history)), *trend.history.values()]
    spans = (days[cell * _DAYS // (width - 1) : (cell + 1) * _DAYS // (width - 1)] for cell in range(width - 1))
    fills = [*(max((fill for fill in span if fill is not None), default=None) for span in spans), trend.fill]
    top, lines = max(1, *trend.history.values()), [Line() for _ in range(height)]
    for cell, fill in enumerate(fills):
        rise = max(math.ceil((fill or 0) / top * (8 * height - 1)), 1)  # never quite to the top, or rows would touch
        role = LEVEL_ROLES[gauge_level(fill or 0, config)] + ("" if cell == width - 1 else "/65")
        for above, line in enumerate(reversed(lines)):
            unknown = (" " if above else "·", "faint")
            line.append(unknown if fill is None else (RISING[max(0, min(8, rise - 8 * above))], role))
    return lines
