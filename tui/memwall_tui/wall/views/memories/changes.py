"""Changing notes from the list: each change is one step that can be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePosixPath

from memwall.api import Memory, browsing, writing
from memwall.api.fading import IMPORTANCES, importance_factor
from memwall.api.notes import KINDS, Note
from memwall_tui.wall import labels
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.widgets.dialogs import Choice

SWITCHES = {
    "pin": (Memory.pin, Phrase("Pinned {what}.")),
    "unpin": (Memory.unpin, Phrase("Unpinned {what}.")),
    "archive": (Memory.archive, Phrase("Archived {what}.")),
    "unarchive": (Memory.unarchive, Phrase("Unarchived {what}.")),
}
KIND_CHANGED = Phrase("{what}: the kind is now {kind}.")


def switch(wall: WallBase, name: str, paths: Sequence[str]) -> None:
    change, did = SWITCHES[name]
    _apply(wall, lambda memory: change(memory, *paths), did(what=wall.named(paths)))


def change_kind(wall: WallBase, paths: Sequence[str], done: Callable[[], None]) -> None:
    def chosen(kind: str) -> None:
        message = KIND_CHANGED(what=what, kind=labels.KINDS[kind]())
        _apply(wall, lambda memory: writing.set_kind(memory, paths, kind), message)
        done()

    what = wall.named(paths)
    wall.ask(kind_menu(wall, tr("Kind of {what}", what=what), wall.notes[paths[0]].kind), chosen)


def change_importance(wall: WallBase, paths: Sequence[str], done: Callable[[], None]) -> None:
    def chosen(level: int) -> None:
        message = tr("{what}: importance is now {level}.", what=what, level=level)
        _apply(wall, lambda memory: writing.set_importance(memory, paths, level), message)
        done()

    what, effect = wall.named(paths), Phrase("half-life ×{factor:.1f}")
    options = [(n, f"{n} {'●' * n}", effect(factor=importance_factor(n))) for n in IMPORTANCES[::-1]]
    wall.ask(Choice(tr("Importance of {what}", what=what), options, wall.notes[paths[0]].importance), chosen)


def change_folder_kind(wall: WallBase, near: Note | None) -> None:
    """Asks for a folder, starting from that of the note `near`, and then for its kind."""

    def folder_chosen(folder: str) -> None:
        wall.ask(kind_menu(wall, tr("Kind of {what}", what=_folder_name(folder))), partial(kind_chosen, folder))

    def kind_chosen(folder: str, kind: str) -> None:
        def done(changed: list[str]) -> None:
            what = f"{_folder_name(folder)} ({labels.NOTES(n=len(changed))})"
            _say(wall, KIND_CHANGED(what=what, kind=labels.KINDS[kind]()))

        wall.change(lambda memory: writing.set_folder_kind(memory, folder, kind), done)

    counts = browsing.folders(wall.notes.values())
    options = [(folder, _folder_name(folder), labels.NOTES(n=n)) for folder, n in counts.items()]
    current = str(PurePosixPath(near.path).parent) if near else None
    wall.ask(Choice(tr("Give a kind to which folder?"), options, current), folder_chosen)


def kind_menu(wall: WallBase, title: str, current: str = "case") -> Choice[str]:
    options = []
    for name, kind in KINDS.items():
        layer, days = labels.LAYERS[kind.layer](), labels.days(wall.memory.config.half_lives[kind.tier])
        options.append((name, labels.KINDS[name](), tr("{layer} · half-life {days}", layer=layer, days=days)))
    return Choice(title, options, current)


def _folder_name(folder: str) -> str:
    return tr("the whole vault") if folder == "." else f"{folder}/"


def _apply(wall: WallBase, change: Callable[[Memory], list[str]], message: str) -> None:
    wall.change(change, lambda changed: _say(wall, message) if changed else wall.tell(tr("Nothing needed changing.")))


def _say(wall: WallBase, message: str) -> None:
    wall.tell(message + tr(" Press {key} to undo.", key=wall.key_for("undo")))
