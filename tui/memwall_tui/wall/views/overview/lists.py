"""The two panels that list: what sleeps next, and what just happened."""

from pathlib import PurePosixPath

from memwall.api.notes import Note
from memwall.api.snapshot import Event, Snapshot
from memwall.api.user import PERSON
from memwall_tui.wall import events, labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, fit, spread
from memwall_tui.wall.look.meters import state_mark
from memwall_tui.wall.widgets.rows import Rows

LISTED = 100
URGENT_DAYS = 7


def activity(snapshot: Snapshot) -> list[Event]:
    return [event for event in snapshot.events if event.type not in events.UNSHOWN]


class SleepPanel(Rows[Note]):
    cursor_needs_focus = True

    def __init__(self, id: str) -> None:
        super().__init__(self._row, lambda note: note.path, id)

    def show(self, snapshot: Snapshot) -> None:
        if not self.is_new(snapshot):
            return
        sleepers = snapshot.next_to_sleep()
        soon = sum((note.sleeps_in or 0) < URGENT_DAYS for note in sleepers)
        if snapshot.days_away > 0:
            self.entitle(tr("Asleep by then"), labels.NOTES(n=len(sleepers)))
        else:
            self.entitle(
                tr("Next to sleep"),
                tr("{n:,} sleeps within a week", "{n:,} sleep within a week", n=soon) if soon else "",
            )
        self.replace(sleepers[:LISTED], self.has_focus)

    @property
    def path(self) -> str:
        return self.current.path if self.current else ""

    def _row(self, note: Note, width: int) -> Line:
        days = note.sleeps_in or 0
        when = (fit(labels.days(max(days, 1)), 6, "right"), "warning" if days < URGENT_DAYS else "muted")
        shown = self.wall.notes.get(note.path, note)
        return [when, (" ", ""), state_mark(shown.state), (f" {note.title}", "")]


class ActivityPanel(Rows[Event]):
    cursor_needs_focus = True

    def __init__(self, id: str) -> None:
        super().__init__(self._row, lambda event: event.id, id)
        self.entitle(tr("Activity"))

    def show(self, snapshot: Snapshot) -> None:
        self.replace(activity(snapshot), self.has_focus)

    @property
    def path(self) -> str:
        return self.current.path if self.current and self.current.path in self.wall.notes else ""

    def _row(self, event: Event, width: int) -> Line:
        snapshot = self.wall.snapshot
        assert snapshot is not None
        verb, role = events.verb(event)
        note = snapshot.by_path.get(event.path)
        subject = events.details(event) or (note.title if note else PurePosixPath(event.path).stem)
        line = [(f"{events.moment(event.time, snapshot.now)} ", "faint"), (fit(verb, 9), role), (subject, "")]
        return spread(line, [(event.actor, "faint")], width) if event.actor not in PERSON and width >= 52 else line
