"""The small things that a person does to notes. Each is one step, and returns the paths that it changed."""

from collections.abc import Callable, Iterable, Mapping

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.system.errors import MemwallError, UsageError
from memwall.text.dates import day_of
from memwall.text.strings import counted
from memwall.vault.config import CONFIG_PATH
from memwall.vault.globs import folder_glob
from memwall.vault.kinds import KINDS
from memwall.vault.records import COLD_STATUSES
from memwall.vault.root import require_person
from memwall.vault.settings import with_setting


def wake(catalog: Catalog, paths: Iterable[str]) -> list[str]:
    """An archived note is warmed, but stays archived."""
    with Action(catalog) as action:
        notes = _notes(catalog, paths)
        action.label = action.label or _label("wake", notes)
        entries = (entry for note in notes if note.entries for entry in catalog.entries_of(note.path))
        action.use([note.path for note in (*notes, *entries)], "wake")
    return [note.path for note in notes]


def pin(catalog: Catalog, paths: Iterable[str]) -> list[str]:
    return _set(catalog, "pin", paths, {"pinned": True}, lambda note: not note.pinned)


def unpin(catalog: Catalog, paths: Iterable[str]) -> list[str]:
    return _set(catalog, "unpin", paths, {"pinned": None}, lambda note: note.pinned)


def archive(catalog: Catalog, paths: Iterable[str]) -> list[str]:
    today = day_of(catalog.vault.now())
    return _set(catalog, "archive", paths, {"archived": today}, lambda note: note.state != "archived")


def unarchive(catalog: Catalog, paths: Iterable[str]) -> list[str]:
    """It also drops the link to a successor or a rule, since the note stands on its own again."""
    with Action(catalog):
        paths = [note.path for note in _notes(catalog, paths)]
        for path, details in catalog.details(paths).items():
            if (status := details.fields.get("status", "")).lower() in COLD_STATUSES:
                cause = f"{path} is archived by its `status: {status}`"
                raise MemwallError(cause, "That key is yours: edit it by hand.")
        changes = dict.fromkeys(("archived", "superseded_by", "promoted_to"))
        return _set(catalog, "unarchive", paths, changes, lambda note: note.state == "archived")


def set_kind(catalog: Catalog, paths: Iterable[str], kind: str) -> list[str]:
    _require_kind(catalog, kind)
    return _set(catalog, f"set kind {kind} on", paths, {"kind": kind}, lambda note: note.kind != kind)


def set_importance(catalog: Catalog, paths: Iterable[str], importance: int) -> list[str]:
    if importance not in range(1, 6):
        raise UsageError(f"Importance cannot be {importance}", "Choose from 1 to 5.")
    verb = f"set importance {importance} on"
    return _set(catalog, verb, paths, {"importance": importance}, lambda note: note.importance != importance)


def set_folder_kind(catalog: Catalog, folder: str, kind: str) -> list[str]:
    """Through the config, so that no note is touched. Notes that declare a kind keep it."""
    _require_kind(catalog, kind)
    folder = catalog.vault.relative(folder)
    if not (catalog.vault.root / folder).is_dir():
        raise MemwallError(f"There is no folder {folder}", "Give its path from the top of the vault.")
    with Action(catalog, f"set kind {kind} on {folder}/") as action:
        before = {note.path: note.kind for note in catalog.files()}
        if action.read(CONFIG_PATH) is None:
            action.create(CONFIG_PATH, "")
        glob = "*" if folder == "." else folder_glob(folder)
        action.rewrite(CONFIG_PATH, lambda text: with_setting(text, ("folders", glob), kind))
    return [note.path for note in catalog.files() if note.kind != before.get(note.path)]


def _set(
    catalog: Catalog, verb: str, paths: Iterable[str], changes: Mapping[str, object], needs: Callable[[Note], bool]
) -> list[str]:
    with Action(catalog) as action:
        notes = [note for note in _notes(catalog, paths) if needs(note)]
        if any(note.kind in ("identity", "rule") for note in notes):
            require_person(catalog.vault.actor, "changes an identity note or a rule")
        action.label = action.label or _label(verb, notes)
        for note in notes:
            action.set_fields(note.path, changes)
    return [note.path for note in notes]


def _notes(catalog: Catalog, paths: Iterable[str]) -> list[Note]:
    return list({note.path: note for note in map(catalog.note, paths)}.values())


def _label(verb: str, notes: list[Note]) -> str:
    return f"{verb} {notes[0].path if len(notes) == 1 else counted(len(notes), 'note')}"


def _require_kind(catalog: Catalog, kind: str) -> None:
    if kind not in KINDS:
        raise UsageError(f"There is no kind `{kind}`", f"Choose from {', '.join(KINDS)}.")
    if kind == "identity":
        require_person(catalog.vault.actor, "makes an identity note")
