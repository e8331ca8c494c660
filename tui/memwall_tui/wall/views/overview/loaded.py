"""The panel of the files that a host loads whole, each against the limit at which the host cuts it."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events

from memwall.api.notes import LoadedFile, Status
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, paragraphs
from memwall_tui.wall.views.overview.gauge_table import GaugeTable, Row, trends_on
from memwall_tui.wall.widgets.drawing import Panel

_LONGEST_LABEL = 24
_MOST_ROWS = 6


def rows_for(files: Sequence[LoadedFile]) -> int:
    """The panel's height with its frame, where it may have all that it asks for."""
    return min(len(files) + any(file.fill > 1 for file in files), _MOST_ROWS) + 2


class LoadedPanel(Panel):
    """As many as fit, the fullest first. A click opens a file's plan."""

    _told_rows = 0  # those of the sentence under the first gauge

    def show(self, snapshot: Snapshot) -> None:
        hosts = ", ".join(sorted({file.host for file in snapshot.status.loaded}))
        is_pressed = any(file.level != "green" for file in snapshot.status.loaded)
        title = self._table(snapshot.status).title(tr("{host} loads", host=hosts))
        self.entitle(title, labels.make_room(self.wall.key_for("room")) * is_pressed)
        self.redraw()

    def on_resize(self) -> None:
        if self.wall.snapshot:
            self.show(self.wall.snapshot)

    def on_click(self, event: events.Click) -> None:
        files, offset = self.wall.snapshot.status.loaded if self.wall.snapshot else (), event.get_content_offset(self)
        place = max(offset.y - self._told_rows, 0) if offset else 0
        if files:
            self.wall.go("room", files[place if place < len(files) else 0].path)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.wall.snapshot or not (files := self.wall.snapshot.status.loaded):
            return []
        top, rows = files[0], self._table(self.wall.snapshot.status).draw(self.wall.memory.config)
        sentence = paragraphs(labels.host_reads(top.host, top.size, top.limit, top.unit), width, "alert")
        if rest := files[len(rows) :]:
            rows.append([(tr("{n} more, at {fill:.0%} or less", n=len(rest), fill=rest[0].fill), "faint")])
        is_told = len(rows) + len(sentence) <= height and top.fill > 1
        self._told_rows = len(sentence) * is_told
        return [rows[0], *sentence[: self._told_rows], *rows[1:]]

    def _table(self, status: Status) -> GaugeTable:
        names, trends, (width, height) = labels.gauge_names(status), trends_on(self.wall), self.size
        rows = [
            Row(names[f.path], f.fill, f.level, f.size, f.limit, labels.UNITS[f.unit](), None, trends.get(f.path))
            for f in (status.loaded if len(status.loaded) <= height else status.loaded[: max(height - 1, 1)])
        ]
        longest = max((cell_len(row.name) for row in rows), default=0)
        return GaugeTable(rows, min(longest, _LONGEST_LABEL, width // 3) + 1, width)
