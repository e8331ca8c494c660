"""The panel of the layers: how full each is and has been, the library, and what the brief costs."""

from rich.cells import cell_len
from textual import events

from memwall.api.notes import Reason, Status
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, fit, paragraphs
from memwall_tui.wall.look.meters import compact
from memwall_tui.wall.views.overview.gauge_table import GaugeTable, Row, trends_on
from memwall_tui.wall.views.overview.start_cost import cost_line
from memwall_tui.wall.widgets.drawing import Panel

_MOSTLY = 0.9
_HEADER_FROM, _TALL_FROM = 6, 9  # rows
_FRAME_MARGIN = 2  # the cells that a note on the frame cannot have


class LayersPanel(Panel):
    names_a_file = False  # the fullest that a host loads, where their own panel has no room

    def show(self, snapshot: Snapshot) -> None:
        status = snapshot.status
        left_out = sum(count for reason, count in status.left_out.items() if reason not in Reason.EXPECTED)
        overflow = len(status.overflow)
        notes = [tr("{n:,} memory does not fit", "{n:,} memories do not fit", n=overflow)] if overflow else []
        notes += [tr("{n:,} file left out", "{n:,} files left out", n=left_out)] if left_out else []
        notes += [tr("{name} {fill:.0%} full", name=f.name, fill=f.fill) for f in status.loaded[: self.names_a_file]]
        cure = [labels.make_room(self.wall.key_for("room"))] * any(g.level != "green" for g in status.layers.values())
        while notes and cell_len(" · ".join(notes + cure)) > self.size.width - _FRAME_MARGIN:
            notes.pop()
        self.entitle(self._table(status).title(tr("Layers")), " · ".join(notes + cure))
        self.redraw()

    def on_resize(self) -> None:
        if self.wall.snapshot:
            self.show(self.wall.snapshot)

    def on_click(self, event: events.Click) -> None:
        """A gauge that is not green opens its plan; the rest of the panel is the view's to answer."""
        offset, snapshot, height = event.get_content_offset(self), self.wall.snapshot, self.size.height
        row = (offset.y - (height >= _HEADER_FROM)) // (1 + (height >= _TALL_FROM)) if offset else -1
        for place, (name, gauge) in enumerate(snapshot.status.layers.items() if snapshot else ()):
            if place == row and gauge.level != "green":
                event.stop()
                self.wall.go("room", name)

    def draw(self, width: int, height: int) -> list[Line]:
        if not (snapshot := self.wall.snapshot):
            return []
        status, label = snapshot.status, _label_width()
        keys = {"view": self.wall.key_for("view_2"), "folder": self.wall.key_for("folder_kind", "F")}
        if not any(gauge.notes for gauge in status.layers.values()) and not snapshot.days_away:
            lines = paragraphs(_no_gauges(status, keys), width, "warning")
            return [_library(status, "", label, width), *[[]] * (height > len(lines) + 1), *lines]
        is_mostly_library = status.library.notes > _MOSTLY * sum(status.states.values())
        hint = tr("{view}, then {folder}, puts a folder in a layer", **keys) if is_mostly_library else ""
        cost = self.wall.pool.brief.result
        return [
            *self._table(status).draw(snapshot.memory.config),
            _library(status, hint, label, width),
            clip_line([(fit(tr("brief"), label), ""), *cost_line(cost, width - label)], width) if cost else [],
        ]

    def _table(self, status: Status) -> GaugeTable:
        trends, (width, height) = trends_on(self.wall), self.size
        rows = [
            Row(labels.LAYERS[name](), g.fill, g.level, g.tokens, g.capacity, tr("tokens"), g.notes, trends.get(name))
            for name, g in status.layers.items()
        ]
        return GaugeTable(rows, _label_width(), width, header=height >= _HEADER_FROM, tall=height >= _TALL_FROM)


def _label_width() -> int:
    return max(cell_len(name()) for name in labels.LAYERS.values()) + 1


def _library(status: Status, hint: str, label: int, width: int) -> Line:
    notes, tokens = labels.NOTES(n=status.library.notes), compact(status.library.tokens)
    held = tr("{notes}, {tokens} tokens", notes=notes, tokens=tokens) if status.library.notes else tr("empty")
    more = f" · {hint or tr('searched, fills no gauge')}" if status.library.notes else ""
    fits = label + cell_len(held + more) <= width
    return clip_line([(fit(labels.LAYERS["library"](), label), ""), (held, "muted"), (more * fits, "faint")], width)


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
