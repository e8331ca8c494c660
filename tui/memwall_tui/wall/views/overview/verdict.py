"""The one-line verdict, and what stands in for the panels when there is nothing to show."""

from rich.cells import cell_len

from memwall.api.snapshot import Snapshot
from memwall_tui.wall import concerns
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, centered, clip_line, fit, joined, restyled, spread, width_of
from memwall_tui.wall.widgets.drawing import Drawing

CauseAndCure = tuple[Line, Line]
_AWAKE = Phrase("{awake:,} of {n:,} note is awake.", "{awake:,} of {n:,} notes are awake.")
_ENTRIES_AWAKE = Phrase("{awake:,} of {n:,} notes and entries are awake.")
FIRST_STEPS = {
    "{view} {new}": Phrase("write the first memory"),
    "memwall init": Phrase("add folders, templates and git"),
    "memwall connect claude": Phrase("let an agent use it"),
    "memwall import claude": Phrase("bring in what it already knows"),
    "memwall demo": Phrase("see a wall in full use"),
}


class Verdict(Drawing):
    """The worst concern, then as many more as fit."""

    def draw(self, width: int, height: int) -> list[Line]:
        level, told = self._concerns(self.wall.snapshot)
        lines = self._stacked(told, width - 2, height) if height > 1 else [self._packed(told, width - 2)]
        shade = "" if level in ("ok", "off") or self.wall.palette.theme.native else f"on {level}/10"
        return [restyled([(" ", ""), *line, (" " * width, "")], shade) for line in lines]

    async def on_click(self) -> None:
        await self.wall.run_action("menu('health')")

    def _concerns(self, snapshot: Snapshot | None) -> tuple[str, list[CauseAndCure]]:
        problem = self.wall.pool.snapshots.problem
        if problem or not snapshot:
            level = "alert" if problem else "off"
            return level, [([concerns.level_mark(level), (f" {problem or tr('Reading the vault…')}", "")], [])]
        health, status = self.wall.pool.health(snapshot), snapshot.status
        if health.level != "ok":
            return health.level, [concerns.cause_and_cure(c, self.wall) for c in health.concerns if c.level != "off"]
        total = sum(status.states.values())
        words = _AWAKE if total == status.notes else _ENTRIES_AWAKE
        awake = words(awake=status.states["hot"] + status.states["cooling"], n=total)
        return "ok", [([*concerns.all_well(health), (f" {awake}" if status.notes else "", "muted")], [])]

    def _packed(self, told: list[CauseAndCure], width: int) -> Line:
        cures = [cure for _, cure in told]
        told = [(cause, [] if cure in cures[:place] else cure) for place, (cause, cure) in enumerate(told)]
        for count in range(len(told), 0, -1):
            line, more = joined((cause + cure for cause, cure in told[:count]), "   "), self._more(len(told) - count)
            if width_of(line) + width_of(more) < width:
                return spread(line, more, width)
        cause, cure = told[0]
        return cause + cure if width_of(cause + cure) <= width else spread(cause, cure or self._more(1), width)

    def _stacked(self, told: list[CauseAndCure], width: int, height: int) -> list[Line]:
        lines, more = concerns.wrapped(*told[0], width), self._more(len(told) - 1)
        *rows, last = (lines + [[]] * height)[:height]
        return [*rows, spread(last, more, width) if width_of(last + more) < width else last]

    def _more(self, count: int) -> Line:
        return [(self.wall.key_for("health"), "accent bold"), (f" {tr('{n} more', n=count)}", "muted")] if count else []


class EmptyVault(Drawing):
    def draw(self, width: int, height: int) -> list[Line]:
        keys = {"view": self.wall.key_for("view_2"), "new": self.wall.key_for("new", "n")}
        steps = {command.format(**keys): what() for command, what in FIRST_STEPS.items()}
        left, right = max(map(len, steps)) + 2, max(map(cell_len, steps.values()))
        title = tr("This vault has no notes yet.")
        if left + right > width:
            rows = ([(f" {command} ", "accent bold"), (what, "muted")] for command, what in steps.items())
            return [[(f" {title}", "bold")], *(clip_line(row, width) for row in rows)]
        table = [[(fit(command, left), "accent bold"), (fit(what, right), "")] for command, what in steps.items()]
        live = [(tr("Any Markdown file saved in {folder} shows here at once.", folder=self.wall.place_name), "muted")]
        return centered([[(title, "bold")], live, [], *table], width, height)
