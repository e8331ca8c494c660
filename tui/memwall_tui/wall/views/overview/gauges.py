"""The two panels of figures: how full each layer is, and how warm the notes are."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events

from memwall.api.fading import heat_counts, state_at
from memwall.api.notes import Reason, Status
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, clip_line, fit, joined, paragraphs, spread, width_of, wrap
from memwall_tui.wall.look.meters import bar, columns, compact, gauge_row, state_mark, tall_digits
from memwall_tui.wall.widgets.drawing import Panel

HEAT_STEPS = 200
MOSTLY = 0.9
SPACED_ROWS = 9


class LayersPanel(Panel):
    names_a_file = False  # the fullest that a host loads, where their own panel has no room

    def show(self, snapshot: Snapshot) -> None:
        status = snapshot.status
        left_out = sum(count for reason, count in status.left_out.items() if reason not in Reason.EXPECTED)
        notes = [tr("{n:,} overflow", n=len(status.overflow))] if status.overflow else []
        notes += [tr("{n:,} file left out", "{n:,} files left out", n=left_out)] if left_out else []
        notes += [f"{file.name} {file.fill:.0%}" for file in status.loaded[: self.names_a_file]]
        if any(gauge.level != "green" for gauge in status.layers.values()):
            notes.append(labels.make_room(self.wall.key_for("room")))
        self.entitle(tr("Layers"), " · ".join(notes))
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        """A gauge that is not green opens its plan; the rest of the panel is the view's to answer."""
        offset, snapshot = event.get_content_offset(self), self.wall.snapshot
        for row, (name, gauge) in enumerate(snapshot.status.layers.items() if snapshot else ()):
            if offset and offset.y == row * (1 + (self.size.height >= SPACED_ROWS)) and gauge.level != "green":
                event.stop()
                self.wall.go("room", name)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.wall.snapshot:
            return []
        status = self.wall.snapshot.status
        label = max(cell_len(name()) for name in labels.LAYERS.values()) + 1
        library = self._library(status, label, width)
        keys = {"view": self.wall.key_for("view_2"), "folder": self.wall.key_for("folder_kind", "F")}
        if not any(gauge.notes for gauge in status.layers.values()) and not self.wall.snapshot.days_away:
            lines = paragraphs(_no_gauges(status, keys), width, "warning")
            return [library, *[[]] * (height > len(lines) + 1), *lines]
        rows = [
            gauge_row(labels.LAYERS[name](), g.fill, g.level, (g.tokens, g.capacity, g.notes), label, width)
            for name, g in status.layers.items()
        ]
        rows.append(library)
        if height >= SPACED_ROWS:
            rows = [line for row in rows for line in (row, [])]
        elif height > len(rows) + 1 and status.library.notes > MOSTLY * sum(status.states.values()):
            hint = tr("{view}, then {folder}, puts a folder in a layer", **keys)
            rows.append(clip_line([(" " * label + hint, "faint")], width))
        return [*rows, *[[]] * (height - len(rows) - 1), self._brief(label, width)]

    def _library(self, status: Status, label: int, width: int) -> Line:
        name = (fit(labels.LAYERS["library"](), label), "")
        budget = (tr("{tokens} tokens, no budget", tokens=compact(status.library.tokens)), "muted")
        return spread([name, budget], [(f"{status.library.notes:,}", "muted")], width)

    def _brief(self, label: int, width: int) -> Line:
        brief = self.wall.pool.brief.result
        if not brief or not brief.included:
            return []
        tokens = tr("{tokens:,} of {stored:,} tokens", tokens=brief.tokens, stored=brief.stored)
        size = [(fit(tr("brief"), label), ""), (tokens, "muted")]
        return spread(size, [(tr("{share:.0%} saved", share=brief.saved), "ok bold")], width)


class HeatPanel(Panel):
    _spread: Sequence[int] = ()

    def show(self, snapshot: Snapshot) -> None:
        self.entitle(tr("Heat"), tr("{n:,} woke again in 90 days", n=snapshot.status.woken))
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
        if width < 48 or height < 6:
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


def _no_gauges(status: Status, keys: dict[str, str]) -> str:
    if status.library.notes == sum(status.states.values()):
        return tr(
            "No note has a layer yet, so there is nothing to gauge. "
            "Press {view}, then {folder}, to give a folder a kind.",
            **keys,
        )
    return tr(
        "Every note that has a layer is asleep, until a search finds it. Press {view}, then {folder}, to add a folder.",
        **keys,
    )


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
    limits, scale = snapshot.memory.config.heat, "1.0"
    for heat in (limits.hot, limits.dormant):
        scale = scale.ljust(round((1 - heat) * width) - 1) + f" {heat:g}"
    return [(fit(scale, width - 1) + "0", "faint")]
