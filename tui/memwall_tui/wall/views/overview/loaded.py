"""The panel of the files that a host loads whole, each against the limit at which the host cuts it."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events

from memwall.api.notes import LoadedFile
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, paragraphs
from memwall_tui.wall.look.meters import gauge_row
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
        self.entitle(tr("{host} loads", host=hosts), labels.make_room(self.wall.key_for("room")) * is_pressed)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        files, offset = self.wall.snapshot.status.loaded if self.wall.snapshot else (), event.get_content_offset(self)
        place = max(offset.y - self._told_rows, 0) if offset else 0
        if files:
            self.wall.go("room", files[place if place < len(files) else 0].path)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.wall.snapshot or not (files := self.wall.snapshot.status.loaded):
            return []
        names, top = labels.gauge_names(self.wall.snapshot.status), files[0]
        sentence = paragraphs(labels.host_reads(top.host, top.size, top.limit, top.unit), width, "alert")
        shown = files if len(files) <= height else files[: height - 1]
        label = min(max(cell_len(names[file.path]) for file in shown), _LONGEST_LABEL, width // 3) + 1
        rows = [gauge_row(names[f.path], f.fill, f.level, (f.size, f.limit), label, width) for f in shown]
        if rest := files[len(shown) :]:
            rows.append([(tr("{n} more, at {fill:.0%} or less", n=len(rest), fill=rest[0].fill), "faint")])
        is_told = len(rows) + len(sentence) <= height and top.fill > 1
        self._told_rows = len(sentence) * is_told
        return [rows[0], *sentence[: self._told_rows], *rows[1:]]
