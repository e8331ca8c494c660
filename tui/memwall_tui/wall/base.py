"""What any part of the wall may ask of it: the snapshot, reading and changing the vault, the editor, another view."""

import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from textual.actions import ActionParseResult
from textual.app import SuspendNotSupported
from textual.binding import Binding
from textual.dom import DOMNode
from textual.message import Message
from textual.widget import Widget

from memwall.api import Memory, MemwallError
from memwall.api.notes import Note, file_of
from memwall.api.snapshot import Snapshot, catch_up, read_steadily
from memwall_tui.wall import labels, programs
from memwall_tui.wall.jobs import WRITING, Failed, Result, Then
from memwall_tui.wall.keys import key_name, writes
from memwall_tui.wall.language import tr
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.shell import Shell
from memwall_tui.wall.workers.pool import WorkerPool

SIZES = ("tiny", "small", "medium", "large")


@dataclass
class ViewRequested(Message):
    name: str
    subject: str


class WallBase(Shell[None]):
    """It knows no view, so every view can know it. `Wall` adds the views."""

    view_name = ""

    def __init__(self, memory: Memory, settings: WallSettings) -> None:
        super().__init__(settings)
        self.memory = memory
        self.animated = settings.animation == "on"
        self.snapshot: Snapshot | None = None
        self.changing: set[Widget | None] = set()  # the owners of the changes that are under way
        self.pool = WorkerPool(self.jobs, memory, settings.closeout_after_quiet_minutes)

    @property
    def size_class(self) -> str:
        """40x10 is tiny, 80x24 small, 120x36 medium and 200x55 large."""
        width, height = self.size
        return SIZES[sum(width >= across and height >= down for across, down in ((60, 16), (110, 30), (170, 44)))]

    @property
    def writable(self) -> bool:
        return self.memory.recording and not self.pool.snapshots.days_away

    @property
    def notes(self) -> Mapping[str, Note]:
        """The snapshot's notes by path; none until the first snapshot."""
        return self.snapshot.by_path if self.snapshot else {}

    def notes_of(self, paths: Iterable[str]) -> list[Note]:
        """Those that exist: a list of paths may be older than the snapshot."""
        notes = self.notes
        return [notes[path] for path in paths if path in notes]

    def key_for(self, id: str, default: str = "") -> str:
        """The key that runs an action, as the user has mapped it. A view's action needs its `default`."""
        default = default or next(each.key for each in self.BINDINGS if isinstance(each, Binding) and each.id == id)
        return key_name(self.settings.keys.get(id, default).split(",")[0].strip())

    def fetch(
        self, work: Callable[[Memory], Result], then: Then[Result] = None, *, queue: str, owner: Widget | None = None
    ) -> None:
        """Read off the UI thread, as at the time on show. Of the jobs waiting in a `queue`, only the newest runs."""
        memory = self.snapshot.memory if self.snapshot else self.memory
        self.jobs.run(queue, lambda: read_steadily(memory, work), then, owner=owner)

    def change(
        self,
        work: Callable[[Memory], Result],
        then: Then[Result] = None,
        failed: Failed = None,
        owner: Widget | None = None,
    ) -> None:
        """Change the vault off the UI thread, in order, and take a new snapshot. An `owner` may ask one at a time."""

        def catch_up_and_work() -> Result:
            catch_up(self.memory)
            return work(self.memory)

        def ended(_: None) -> None:
            self.changing.discard(owner)
            self.pool.snapshots.refresh(awaited=True)

        if not (owner and owner in self.changing) and self._may_write():
            self.changing.add(owner)
            self.jobs.run(WRITING, catch_up_and_work, then, failed, owner)
            self.jobs.run(WRITING, lambda: None, ended)

    def go(self, name: str, subject: str = "") -> None:
        """Bring a view to the front, with its cursor on `subject`. Esc comes back. `room` is the plan for a gauge."""
        self.post_message(ViewRequested(name, subject))

    def open_note(self, path: str) -> None:
        """A collection opens at its first entry."""
        entries = (note.path for note in self.notes.values() if note.file == path)
        self.go("memories", path if path in self.notes else next(entries, path))

    def named(self, paths: Sequence[str]) -> str:
        """One note by its title, several by their number."""
        note = self.notes.get(paths[0]) if len(paths) == 1 else None
        return f"“{note.title}”" if note else labels.NOTES(n=len(paths))

    def wake(self, paths: Sequence[str]) -> None:
        self.change(lambda memory: memory.wake(*paths), lambda _: self.tell(tr("Woke {what}.", what=self.named(paths))))

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(text)
        self.jobs.run("clipboard", lambda: programs.copy_locally(text))
        self.tell(tr("Copied."))

    def edit(self, path: str, line: int = 1) -> None:
        """Hand the terminal to the user's editor."""
        if self._may_write():
            note = self.notes.get(path)
            self._run_editor(file_of(self.memory, path), max(line, note.line if note else 1))
            self.pool.snapshots.refresh(awaited=True)

    def edit_text(self, text: str) -> str | None:
        """`text` after the user has edited it, or None if the editor failed."""
        with tempfile.TemporaryDirectory(prefix="memwall-") as folder:
            draft = Path(folder, "draft.md")
            draft.write_text(text, encoding="utf-8")
            return draft.read_text(encoding="utf-8", errors="replace") if self._run_editor(draft, 1) else None

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if not self.writable:
            bindings = (active.binding for active in self.screen.active_bindings.values())
            if any(binding.action == action and writes(binding) for binding in bindings):
                return not self._may_write()
        return await super().run_action(action, default_namespace, namespaces)

    def _may_write(self) -> bool:
        """If not, the user is told why."""
        if not self.memory.recording:
            self.tell(tr("This wall is read-only."), "warning")
        elif not self.writable:
            way_back = self.key_for("now")
            self.tell(tr("Another time cannot be changed. Press {key} to return to now.", key=way_back), "warning")
        return self.writable

    def _run_editor(self, file: Path, line: int) -> bool:
        try:
            command = programs.editor_command(file, line)
        except MemwallError as error:
            self.report(str(error))
            return False
        try:
            with self.suspend():
                status = programs.run_editor(command)
        except SuspendNotSupported:  # there is no terminal to give up
            status = programs.run_editor(command)
        if status:
            self.report(f"The editor, {command[0]}, ended with status {status}")
        return not status
