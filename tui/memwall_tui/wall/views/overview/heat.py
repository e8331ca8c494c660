"""The panel of how warm the memories are: how many are in each state, and their spread."""

from collections.abc import Sequence

from rich.cells import cell_len

from memwall.api.fading import heat_counts, state_at
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, fit, joined, width_of, wrap
from memwall_tui.wall.look.meters import bar, columns, state_mark, tall_digits
from memwall_tui.wall.widgets.drawing import Panel

HEAT_STEPS = 200


class HeatPanel(Panel):
    _spread: Sequence[int] = ()

    def show(self, snapshot: Snapshot) -> None:
        woken = snapshot.status.woken
        self.entitle(tr("Heat"), tr("{n:,} woke again in 90 days", n=woken) if woken else "")
        if self.is_new(snapshot):
            self._spread = heat_counts(snapshot.notes, HEAT_STEPS)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        snapshot = self.wall.snapshot
        if not snapshot:
            return []
        states = snapshot.status.states
        if height < 4:
            counts = (
                [state_mark(state), (f"{n:,}", "bold"), (f" {labels.STATES[state]()}", "muted")]
                for state, n in states.items()
            )
            named = joined(counts, " ")
            terse = joined([state_mark(state), (f" {n:,}", "bold")] for state, n in states.items())
            return wrap(named if width_of(named) <= width else terse, width)
        if width < 44 or height < 6:
            counts_rows = _listed(states, width)
        else:
            counts_rows = _tall(states, width, self.wall.glyphs == "ascii")
        room = height - len(counts_rows)
        if room < 4:
            return [*counts_rows, *self._histogram(snapshot, width, room)]
        return [*counts_rows, *self._histogram(snapshot, width, room - 1), _scale(snapshot, width)]

    def _histogram(self, snapshot: Snapshot, width: int, height: int) -> list[Line]:
        """How many notes have each heat, hottest first; square roots keep a crowd from hiding the rest."""
        counts = [0] * width
        for step, count in enumerate(self._spread):
            counts[min(width - 1, step * width // HEAT_STEPS)] += count
        roles = [state_at(1 - (x + 0.5) / width, snapshot.memory.config) for x in range(width)]
        padded = [counts[0], *counts, counts[-1]]
        rows = columns([(padded[x] + 2 * counts[x] + padded[x + 2]) ** 0.5 for x in range(width)], height)
        return [
            [
                ("▁", f"{role}/25") if cell == " " and y == height - 1 else (cell, f"{role}/{100 - 30 * y // height}")
                for cell, role in zip(row, roles, strict=True)
            ]
            for y, row in enumerate(rows)
        ]


def _tall(states: dict[str, int], width: int, ascii_only: bool) -> list[Line]:
    column = width // len(states)
    rows: list[Line] = [[], [], [], []]
    for state, count in states.items():
        digits = [(face, f"{state} bold") for face in tall_digits(count, column - 1, ascii_only)]
        name = f"{STATE_MARKS[state]} {labels.STATES[state]()}", state
        for row, (text, role) in zip(rows, [*digits, name], strict=True):
            row.append((fit(text, column, "center"), role))
    return rows


def _listed(states: dict[str, int], width: int) -> list[Line]:
    label = max(cell_len(name()) for name in labels.STATES.values())
    digits, most = max(len(f"{count:,}") for count in states.values()), max(1, *states.values())
    return [
        [
            state_mark(state),
            (f" {fit(labels.STATES[state](), label)} ", ""),
            (f"{count:>{digits},} ", f"{state} bold"),
            *bar(count / most, max(1, width - label - digits - 4), state),
        ]
        for state, count in states.items()
    ]


def _scale(snapshot: Snapshot, width: int) -> Line:
    limits, scale = snapshot.memory.config.heat, f"{tr('heat')} 1.0"
    for heat in (limits.hot, limits.dormant):
        scale += " " * (round((1 - heat) * width) - 1 - cell_len(scale)) + f" {heat:g}"
    return [(fit(scale, width - 1) + "0", "faint")]
