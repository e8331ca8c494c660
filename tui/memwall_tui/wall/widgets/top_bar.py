"""The top line: the views, the lights and the clock. Under it, when travelling, what time it is."""

import time
from pathlib import Path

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
    "In {span}, if nothing is used, {n:,} more note sleeps.", "In {span}, if nothing is used, {n:,} more notes sleep."
)
_PAST = Phrase("{span} ago. {n:,} note awake then is asleep now.", "{span} ago. {n:,} notes awake then are asleep now.")


class TopBar(Drawing):
    """As it narrows, it closes up the views' names, then drops them, the lights' names, the brand and the clock."""

    _tab_ends: tuple[int, ...] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        if self.screen.has_class("-one-line") and self.wall.snapshot:
            return [self._status_line(self.wall.snapshot, width)]
        for terseness, gap in ((0, " "), (0, ""), (1, " "), (2, " "), (3, " ")):
            lead = BRAND if terseness < 3 else []
            tabs, right = self._tabs(terseness < 1, gap), self._right(terseness)
            left = [*lead, *(span for tab in tabs for span in tab)]
            if width_of(left) + width_of(right) < width:
                break
        self._tab_ends = tuple(width_of(lead) + sum(map(width_of, tabs[:count])) for count in range(1, len(tabs) + 1))
        return [spread(left, right, width)]

    async def on_click(self, event: events.Click) -> None:
        place = next((place for place, end in zip(VIEWS, self._tab_ends, strict=False) if event.x < end), None)
        await self.wall.run_action(f"view('{place.name}')" if place else "menu('health')")

    def _tabs(self, named: bool, gap: str) -> list[Line]:
        tabs: list[Line] = []
        for number, place in enumerate(VIEWS, 1):
            key = self.wall.key_for(f"view_{number}")
            if place.name == self.wall.view_name:
                tabs.append([(f" {key} {place.label()} ", "accent bold on accent/20")])
            elif named:
                tabs.append([(f" {key}", "accent/70"), (f" {place.label()}{gap}", "muted")])
            else:
                tabs.append([(f" {key} " if self.size.width >= 60 else f" {key}", "muted")])
        return tabs

    def _right(self, terseness: int) -> Line:
        snapshot, memory = self.wall.snapshot, self.wall.memory
        levels = self.wall.pool.health(snapshot).lights if snapshot else dict.fromkeys(labels.LIGHTS, "off")
        marks = {light: concerns.level_mark(level) for light, level in levels.items()}
        if terseness < 2:
            lights = joined(([mark, (f" {labels.LIGHTS[light]()}", "muted")] for light, mark in marks.items()), " ")
        else:
            lights = list(marks.values())
        locked = [] if memory.recording else [[(tr("read-only") if terseness < 3 else "RO", "warning")]]
        when = time.strftime("%H:%M", time.localtime(memory.now)) if memory.live else labels.date(memory.now)
        clock = [[(when, "bold")]] if terseness < 3 else []
        return [*joined([*locked, lights, *clock]), (" ", "")]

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
            told = f"{away:+} d  {STATE_MARKS['dormant']} {len(snapshot.falling):,}"
        track = [("◆", "warning") if stop == away else ("┼" if stop == 0 else "─", "warning/50") for stop in STOPS]
        right = [*track, (f"  {tr('read-only')} ", "warning")]
        left, room = [(f" {told}", "")], width - width_of(badge)
        rest = spread(left, right, room) if width_of(left) + width_of(right) < room else fit_line(left, room)
        return [[*badge, *restyled(rest, "on warning/15")]]


def home_relative(folder: Path) -> str:
    home = Path.home()
    return f"~/{folder.relative_to(home)}" if folder.is_relative_to(home) and folder != home else str(folder)
