"""The one-line verdict, and what stands in for the panels when there is nothing to show."""

from rich.cells import cell_len

from memwall_tui.wall import concerns
from memwall_tui.wall import words as shared
from memwall_tui.wall.look.lines import Line, centered, clip_line, fit, joined, restyled, spread, width_of, wrap
from memwall_tui.wall.snapshot import Snapshot
from memwall_tui.wall.views.overview import words
from memwall_tui.wall.widgets.drawing import Drawing


class Verdict(Drawing):
    """The worst concern, then as many more as fit."""

    def draw(self, width: int, height: int) -> list[Line]:
        snapshot = self.wall.snapshot
        if self.wall.feed.error or not snapshot:
            level = "alert" if self.wall.feed.error else "off"
            lines = [[concerns.level_mark(level), (f" {self.wall.feed.error or shared.READING()}", "")]]
        else:
            level, lines = self._judged(snapshot)
        shade = "" if level in ("ok", "off") else f"on {level}/10"
        if self.wall.palette.theme.native:
            shade = ""
        return [
            restyled([(" ", ""), *line, (" " * width, "")], shade) for line in self._packed(lines, width - 2, height)
        ]

    async def on_click(self) -> None:
        await self.wall.run_action("menu('health')")

    def _judged(self, snapshot: Snapshot) -> tuple[str, list[Line]]:
        health, status = self.wall.chores.health(snapshot), snapshot.status
        if health.level != "ok":
            return health.level, [concerns.worded(c, self.wall) for c in health.concerns if c.level != "off"]
        awake = words.AWAKE(awake=status.states["hot"] + status.states["cooling"], n=status.notes)
        return "ok", [[concerns.level_mark("ok"), (f" {concerns.ALL_WELL()} ", "ok bold"), (awake, "muted")]]

    def _packed(self, lines: list[Line], width: int, height: int) -> list[Line]:
        if height > 1:
            wrapped = wrap(lines[0], width, indent=2)
            more = self._more(len(lines) - 1)
            rows = wrapped[:height] + [[]] * (height - len(wrapped))
            fits = width_of(rows[-1]) + width_of(more) < width
            return [*rows[:-1], spread(rows[-1], more, width) if fits else rows[-1]]
        for count in range(len(lines), 0, -1):
            line, more = joined(lines[:count], "   "), self._more(len(lines) - count)
            if width_of(line) + width_of(more) < width:
                return [spread(line, more, width)]
        if width_of(lines[0]) <= width:
            return [lines[0]]
        return [spread(clip_line(lines[0], width), self._more(len(lines)), width)]

    def _more(self, count: int) -> Line:
        return [(self.wall.key_for("health"), "accent bold"), (f" {words.MORE(n=count)}", "muted")] if count else []


class EmptyVault(Drawing):
    def draw(self, width: int, height: int) -> list[Line]:
        keys = {"view": self.wall.key_for("view_2"), "new": self.wall.key_for("new", "n")}
        steps = {command.format(**keys): what() for command, what in words.FIRST_STEPS.items()}
        left, right = max(map(len, steps)) + 2, max(map(cell_len, steps.values()))
        if left + right > width:
            return [
                [(words.EMPTY_TITLE(), "bold")],
                *([(f"{c} ", "accent bold"), (what, "muted")] for c, what in steps.items()),
            ]
        table = [[(fit(command, left), "accent bold"), (fit(what, right), "")] for command, what in steps.items()]
        live = [(words.EMPTY_LIVE(folder=self.wall.place_name), "muted")]
        return centered([[(words.EMPTY_TITLE(), "bold")], live, [], *table], width, height)
