"""Things that any view may ask the wall to do."""

import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import SuspendNotSupported

from memwall.system.errors import MemwallError
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.outside import copy_locally, editor_command

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall

CANNOT_RUN = 126  # as a shell reports it


def named(wall: "Wall", paths: Sequence[str]) -> str:
    """One note by its title, several by their number."""
    note = wall.snapshot.by_path.get(paths[0]) if wall.snapshot and len(paths) == 1 else None
    return f"“{note.title}”" if note else labels.NOTES(n=len(paths))


def wake(wall: "Wall", paths: Sequence[str]) -> None:
    from memwall.writing import edits

    wall.act(
        lambda catalog: edits.wake(catalog, paths), lambda _: wall.tell(tr("Woke {what}.", what=named(wall, paths)))
    )


def undo(wall: "Wall") -> None:
    from memwall.changes.undo import undo

    wall.act(undo, lambda step: wall.tell(tr("Undid: {what}.", what=step.label)))


def copy(wall: "Wall", text: str) -> None:
    wall.copy_to_clipboard(text)
    wall.load(lambda _: copy_locally(text), lane="clipboard")
    wall.tell(tr("Copied."))


def edit(wall: "Wall", path: str, line: int) -> None:
    try:
        _run_editor(wall, wall.catalog.vault.locate(path), line)
    except (MemwallError, OSError) as error:
        wall.report(error)
    wall.feed.refresh(expected=True)


def edit_text(wall: "Wall", text: str) -> str | None:
    try:
        with tempfile.TemporaryDirectory(prefix="memwall-") as folder:
            draft = Path(folder, "draft.md")
            draft.write_text(text, encoding="utf-8")
            _run_editor(wall, draft, 1)
            return draft.read_text(encoding="utf-8", errors="replace")
    except (MemwallError, OSError) as error:
        wall.report(error)
        return None


def _run_editor(wall: "Wall", file: Path, line: int) -> None:
    command = editor_command(file, line)
    try:
        with wall.suspend():
            status = _call(command)
    except SuspendNotSupported:  # there is no terminal to give up
        status = _call(command)
    if status:
        raise MemwallError(f"The editor, {command[0]}, ended with status {status}")


def _call(command: list[str]) -> int:
    """Never raises, or Textual would not take the terminal back; and ctrl+c is the editor's, not the wall's."""
    handler = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command)
    except OSError:
        return CANNOT_RUN
    finally:
        signal.signal(signal.SIGINT, handler)
