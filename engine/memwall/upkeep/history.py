"""Who changed a note, when and how; and bringing back an earlier version."""

import re
from typing import NamedTuple

from memwall.errors import Held, MemwallError
from memwall.heat.events import Event
from memwall.index.catalog import Catalog
from memwall.upkeep import journal
from memwall.upkeep.action import Action
from memwall.upkeep.patch import digest
from memwall.upkeep.undo import undoable
from memwall.vault.files import read_if_there
from memwall.vault.git import Commit, GitError, Repository
from memwall.vault.secrets import mask
from memwall.vault.text import counted, nfc
from memwall.vault.walk import why_not_a_note

_WRITER_WINDOW = 10.0  # seconds between an agent's edit and its hook's report of it
_COMMIT_WORDS = {"A": "added", "M": "changed", "D": "deleted", "R": "moved", "T": "changed"}


class Entry(NamedTuple):
    time: float
    source: str  # "action", "edit" (made outside memwall) or "commit"
    id: str  # a step for `undo`, or a revision for `restore`; else empty
    who: str  # empty where nobody can tell
    what: str
    paths: tuple[str, ...]
    undoable: bool = False


def history(catalog: Catalog, path: str | None = None, limit: int = 50) -> list[Entry]:
    """Newest first: of one note (even a deleted one), or of the whole vault."""
    path = None if path is None else known_path(catalog, path)
    now = catalog.vault.now()
    hidden = set() if catalog.vault.by_person else {note.path for note in catalog.notes() if note.private}
    entries = [*_actions(catalog, path, limit), *_edits(catalog, path, limit), *_commits(catalog, path, limit)]
    told = [entry for entry in entries if entry.time <= now + 1 and hidden.isdisjoint(entry.paths)]
    return sorted(told, key=lambda entry: -entry.time)[:limit]


def restore(catalog: Catalog, path: str, revision: str | None = None) -> tuple[str, str]:
    """Put a note back as it was at a commit, or just after a step. Returns its path and the revision.

    With no revision it takes the last version that there was. The text that it replaces is kept for `undo`.
    """
    if not catalog.vault.by_person:
        raise Held("Only a person restores a note", "Ask the user to run `memwall restore`.")
    path = known_path(catalog, path)
    if why := why_not_a_note(catalog.vault, path):
        raise MemwallError(f"{path} is not a note ({why})", "Use git to restore other files.")
    found = _from_journal(catalog, path, revision) or _from_git(catalog, path, revision)
    if found is None:
        when = f" at {revision}" if revision else ""
        raise MemwallError(f"There is no version of {path}{when}", f"`memwall history {path}` lists the revisions.")
    data, revision = found
    with Action(catalog, f"restore {path} to {revision}") as action:
        action.put(path, data)
    return path, revision


def known_path(catalog: Catalog, given: str) -> str:
    """The note that a user means, or the path as given if it is no longer there."""
    try:
        return catalog.note(given).path
    except MemwallError:
        path = catalog.vault.relative(given)
        return path if path.lower().endswith(".md") else f"{path}.md"


def _actions(catalog: Catalog, path: str | None, limit: int) -> list[Entry]:
    names = {nfc(path or ""), *(str(event.data.get("was")) for event in catalog.events("move", path=path))}
    events = catalog.events("action", limit=None if path else limit)
    events = [event for event in events if not path or not names.isdisjoint(map(nfc, _paths(event)))][:limit]
    standing = set()
    for step in undoable(catalog) if events else ():
        if step.time < events[-1].time:
            break
        standing.add(step.id)
    return [
        Entry(e.time, "action", step, e.actor, str(e.data.get("label", "")), _paths(e), step in standing)
        for e in events
        for step in [str(e.data.get("step", ""))]
    ]


def _paths(event: Event) -> tuple[str, ...]:
    paths = event.data.get("paths")
    return tuple(map(str, paths)) if isinstance(paths, list) else ()


def _edits(catalog: Catalog, path: str | None, limit: int) -> list[Entry]:
    """Changes that the catalog noticed. Those that an action made carry its actor, and are told by the action."""
    events = catalog.events("use", "create", "move", path=path, limit=None if path else limit * 10)
    writers = catalog.events("wrote", path=path, since=events[-1].time - _WRITER_WINDOW) if events else []
    entries = []
    for event in events:
        if not event.actor and (event.type != "use" or event.data.get("how") == "edit"):
            what = {"use": "edited", "create": "created"}.get(event.type) or f"moved from {event.data.get('was')} to"
            near = (w for w in writers if w.path == event.path and abs(w.time - event.time) < _WRITER_WINDOW)
            who = next((writer.actor for writer in near), "")
            entries.append(Entry(event.time, "edit", "", who, f"{what} {event.path}", (event.path,)))
    return entries


def _commits(catalog: Catalog, path: str | None, limit: int) -> list[Entry]:
    entries = []
    for commit in _log(catalog, path, limit):
        changes = [change for change in commit.changes if change.path.lower().endswith(".md")]
        if changes:
            how = _COMMIT_WORDS.get(changes[0].status, "changed") if path else counted(len(changes), "note")
            paths = tuple(change.path for change in changes)
            entries.append(
                Entry(commit.time, "commit", commit.id[:10], commit.author, f"{how}: {mask(commit.subject)}", paths)
            )
    return entries


def _log(catalog: Catalog, path: str | None, limit: int) -> list[Commit]:
    repository = Repository.find(catalog.vault.root)
    if repository is None or not repository.head():
        return []
    return repository.log(f"-{limit}", *(["--follow", "-M50%", "--", path] if path else ["--", "."]))


def _from_journal(catalog: Catalog, path: str, step_id: str | None) -> tuple[bytes, str] | None:
    """Unwinds the file's patches, newest first, for as long as nobody else's edit lies between them."""
    data = read_if_there(catalog.vault.locate(path))
    if step_id is None and data is not None:
        return None
    for step in journal.steps(catalog.vault):
        for patch in (patch for patch in step.patches if patch.path == path):
            if step_id in (None, step.id):
                made = data if digest(data) == patch.after else patch.applied_to(None) if not patch.before else None
                if made is not None and (step_id or not _log(catalog, path, 1)):
                    return made, step.id
            if digest(data) == patch.after:
                data = patch.reversed().applied_to(data)
    return None


def _from_git(catalog: Catalog, path: str, revision: str | None) -> tuple[bytes, str] | None:
    repository = Repository.find(catalog.vault.root)
    if repository is None or (revision and not re.fullmatch(r"[^-\s:\0][^:\0]*", revision)):
        return None
    versions = [(c.id[:10], change) for c in _log(catalog, path, 10_000) for change in c.changes]
    if revision is None:
        revision = next((commit for commit, change in versions if change.status != "D"), None)
    for name in dict.fromkeys([path, *(change.path for _, change in versions)]) if revision else ():
        try:
            return repository.run_bytes("cat-file", "blob", f"{revision}:./{name}"), str(revision)
        except GitError:
            continue  # it had another name then
    return None
