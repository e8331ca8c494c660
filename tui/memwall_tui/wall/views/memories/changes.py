"""Changing notes from the list: each change is one step that can be undone."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from memwall.api import Memory, browsing, writing
from memwall.api.fading import IMPORTANCES, importance_factor
from memwall.api.notes import KINDS, Note
from memwall_tui.wall import labels
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.widgets.dialogs import Choice

SWITCHES = {"pin": Memory.pin, "unpin": Memory.unpin, "archive": Memory.archive, "unarchive": Memory.unarchive}
DID = {
    "pin": Phrase("Pinned {what}."),
    "unpin": Phrase("Unpinned {what}."),
    "archive": Phrase("Archived {what}."),
    "unarchive": Phrase("Unarchived {what}."),
}


def switch(wall: WallBase, name: str, notes: Sequence[Note]) -> None:
    paths = [note.path for note in notes]
    _apply(wall, lambda memory: SWITCHES[name](memory, *paths), DID[name](what=wall.named(paths)))


def change_kind(wall: WallBase, notes: Sequence[Note], done: Callable[[], None]) -> None:
    paths = [note.path for note in notes]
    what = wall.named(paths)

    def chosen(kind: str | None) -> None:
        if kind:
            message = tr("{what}: the kind is now {kind}.", what=what, kind=labels.KINDS[kind]())
            _apply(wall, lambda memory: writing.set_kind(memory, paths, kind), message)
            done()

    wall.push_screen(kind_menu(wall, tr("Kind of {what}", what=what), notes[0].kind), chosen)


def change_importance(wall: WallBase, notes: Sequence[Note], done: Callable[[], None]) -> None:
    paths = [note.path for note in notes]
    what = wall.named(paths)

    def chosen(level: int | None) -> None:
        if level:
            message = tr("{what}: importance is now {level}.", what=what, level=level)
            _apply(wall, lambda memory: writing.set_importance(memory, paths, level), message)
            done()

    options = [
        (n, f"{n} {'●' * n}", tr("half-life ×{factor:.1f}", factor=importance_factor(n))) for n in IMPORTANCES[::-1]
    ]
    wall.push_screen(Choice(tr("Importance of {what}", what=what), options, notes[0].importance), chosen)


def change_folder_kind(wall: WallBase, notes: Sequence[Note], near: Note | None) -> None:
    """Asks for a folder, starting from that of the note `near`, and then for its kind."""

    def folder_chosen(folder: str | None) -> None:
        if folder:
            menu = kind_menu(wall, tr("Kind of {what}", what=_folder_name(folder)))
            wall.push_screen(menu, lambda kind: kind_chosen(folder, kind))

    def kind_chosen(folder: str, kind: str | None) -> None:
        def done(changed: list[str]) -> None:
            what = f"{_folder_name(folder)} ({labels.NOTES(n=len(changed))})"
            _say(wall, tr("{what}: the kind is now {kind}.", what=what, kind=labels.KINDS[str(kind)]()))

        if kind:
            wall.change(lambda memory: writing.set_folder_kind(memory, folder, kind), done)

    options = [(folder, _folder_name(folder), labels.NOTES(n=n)) for folder, n in browsing.folders(notes).items()]
    current = str(PurePosixPath(near.path).parent) if near else None
    wall.push_screen(Choice(tr("Give a kind to which folder?"), options, current), folder_chosen)


def kind_menu(wall: WallBase, title: str, current: str = "case") -> Choice[str]:
    half_lives = wall.memory.config.half_lives
    options = [
        (
            name,
            labels.KINDS[name](),
            tr(
                "{layer} · half-life {days}", layer=labels.LAYERS[kind.layer](), days=labels.days(half_lives[kind.tier])
            ),
        )
        for name, kind in KINDS.items()
    ]
    return Choice(title, options, current)


def _folder_name(folder: str) -> str:
    return tr("the whole vault") if folder == "." else f"{folder}/"


def _apply(wall: WallBase, change: Callable[[Memory], list[str]], message: str) -> None:
    wall.change(change, lambda changed: _say(wall, message) if changed else wall.tell(tr("Nothing needed changing.")))


def _say(wall: WallBase, message: str) -> None:
    wall.tell(message + tr(" Press {key} to undo.", key=wall.key_for("undo")))
