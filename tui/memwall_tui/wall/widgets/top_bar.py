"""The top line: the views, the lights and the clock. Under it, when travelling, what time it is."""

import time
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from textual import events

from memwall.api.snapshot import Snapshot
from memwall_tui.wall import concerns, labels
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, clip_line, fit_line, joined, restyled, spread, width_of
from memwall_tui.wall.view import VIEWS
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.workers.snapshots import STOPS

BRAND: Line = [(" mem", "hot bold"), ("wall ", "cooling bold")]
_FUTURE = Phrase(
    "In {span}, if nothing is used, {n:,} more memory sleeps.",
    "In {span}, if nothing is used, {n:,} more memories sleep.",
)
_PAST = Phrase(
    "{span} ago. {n:,} memory awake then is asleep now.", "{span} ago. {n:,} memories awake then are asleep now."
)


class _Fit(NamedTuple):
    """What the bar has room for."""

    gap: str = " "  # after each tab
    light_names: bool = True
    brand: bool = True
    clock: bool = True
    joint: str = " "  # between a tab's key and its name
    view_names: bool = True


_FITS = (
    _Fit(),
    _Fit(gap=""),
    _Fit(gap="", brand=False),
    _Fit(gap="", brand=False, clock=False),
    _Fit(gap="", light_names=False),
    _Fit(gap="", light_names=False, brand=False),
    _Fit(gap="", light_names=False, brand=False, clock=False),
    _Fit(gap="", light_names=False, brand=False, clock=False, joint=""),
    _Fit(light_names=False, view_names=False),
    _Fit(gap="", light_names=False, brand=False, clock=False, view_names=False),
)


class TopBar(Drawing):
    """As it narrows, it drops the brand, the clock and the lights' names. The views' names go last."""

    _tab_ends: tuple[int, ...] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        snapshot = self.wall.snapshot
        if self.screen.has_class("-one-line") and snapshot:
            return [self._status_line(snapshot, width)]
        levels = self.wall.pool.health(snapshot).lights if snapshot else dict.fromkeys(labels.LIGHTS, "off")
        for fit in _FITS:
            lead, tabs, right = BRAND * fit.brand, self._tabs(fit), self._right(levels, fit)
            left = [*lead, *(span for tab in tabs for span in tab)]
            if width_of(left) + width_of(right) < width:
                break
        self._tab_ends = tuple(accumulate(map(width_of, tabs), initial=width_of(lead)))[1:]
        return [spread(left, right, width)]

    async def on_click(self, event: events.Click) -> None:
        view = next((view for view, end in zip(VIEWS, self._tab_ends, strict=False) if event.x < end), None)
        await self.wall.run_action(f"view('{view.name}')" if view else "menu('health')")

    def _tabs(self, fit: _Fit) -> list[Line]:
        tabs: list[Line] = []
        for number, view in enumerate(VIEWS, 1):
            key, name = self.wall.key_for(f"view_{number}"), f"{fit.joint}{view.label()}"
            if view.name == self.wall.view_name:
                tabs.append([(f" {key}{name} ", "accent bold on accent/20")])
            else:
                tabs.append([(f" {key}", "accent/70"), (name * fit.view_names + fit.gap, "muted")])
        return tabs

    def _right(self, levels: Mapping[str, str], fit: _Fit) -> Line:
        memory, marks = self.wall.memory, {light: concerns.level_mark(level) for light, level in levels.items()}
        if fit.light_names:
            lights = joined(([mark, (f" {labels.LIGHTS[light]()}", "muted")] for light, mark in marks.items()), " ")
        else:
            lights = list(marks.values())
        locked = [] if memory.recording else [[(tr("read-only") if fit.clock or fit.light_names else "RO", "warning")]]
        when = time.strftime("%H:%M", time.localtime(memory.now)) if memory.live else labels.date(memory.now)
        parts = [*locked, lights, *[[(when, "bold")]] * fit.clock]
        return [*joined(parts, "  " if fit.brand else " "), (" ", "")]

    def _status_line(self, snapshot: Snapshot, width: int) -> Line:
        """All that a pane of a few rows has room for."""
        status, level = snapshot.status, self.wall.pool.health(snapshot).level
        name, gauge = labels.gauge_names(status)[status.fullest], status.gauges[status.fullest]
        when = [[(f"{snapshot.days_away:+} d", "warning reverse")]] if snapshot.days_away else []
        fullest = [concerns.level_mark(level), (f" {name} {gauge.fill:.0%}", "")]
        counts = ([(f"{STATE_MARKS[state]} {count}", state)] for state, count in status.states.items())
        return clip_line(joined([*when, fullest, *counts], " " if width < 50 else "  "), width)


class TravelBanner(Drawing):
    def show(self, snapshot: Snapshot) -> None:
        self.set_class(bool(snapshot.days_away), "-away")
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        snapshot = self.wall.snapshot
        if not snapshot or not snapshot.days_away:
            return []
        away = snapshot.days_away
        name, story = (tr("future"), _FUTURE) if away > 0 else (tr("past"), _PAST)
        told = story(span=labels.DAYS(n=abs(away)), n=len(snapshot.falling))
        badge = [(f" {name.upper()} {labels.date(snapshot.now)} ", "warning bold reverse")]
        if width < 76:
            told = f"{away:+} d  {len(snapshot.falling):,} {labels.STATES['dormant']()}"
        track = [("◆", "warning") if stop == away else ("┼" if stop == 0 else "─", "warning/50") for stop in STOPS]
        right = [*track, (f"  {tr('read-only')} ", "warning")]
        left, room = [(f" {told}", "")], width - width_of(badge)
        rest = spread(left, right, room) if width_of(left) + width_of(right) < room else fit_line(left, room)
        return [[*badge, *restyled(rest, "on warning/15")]]


def home_relative(folder: Path) -> str:
    home = Path.home()
    return f"~/{folder.relative_to(home)}" if folder.is_relative_to(home) and folder != home else str(folder)
