"""Who changed a note, when and how."""

from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.changes.undo import undoable
from memwall.heat.events import Event
from memwall.system.errors import MemwallError
from memwall.system.git import Commit, Repository
from memwall.text.addresses import file_in
from memwall.text.strings import counted, nfc
from memwall.vault.root import Vault
from memwall.vault.secrets import mask
from memwall.vault.walk import INDEX_PAGE

_WRITER_WINDOW = 10.0  # seconds between an agent's edit and its hook's report of it
_ACTION_WINDOW = 2.0  # between an action and its writing of a file
_COMMIT_WORDS = {"A": "added", "C": "added", "D": "deleted", "R": "moved"}


class HistoryRow(NamedTuple):
    time: float
    source: str  # "action", "edit" (made outside memwall) or "commit"
    id: str  # a step for `undo`, or a revision for `restore`; else empty
    who: str  # empty where nobody can tell
    what: str
    paths: tuple[str, ...]
    undoable: bool = False


def history(catalog: Catalog, path: str | None = None, limit: int = 50) -> list[HistoryRow]:
    """Newest first: of one note (even a deleted one), or of the whole vault."""
    path = None if path is None else known_path(catalog, path)
    now = catalog.vault.now()
    actions = _actions(catalog, path, limit)
    edits = [edit for edit in _edits(catalog, path, limit) if not any(_made(action, edit) for action in actions)]
    rows = [*actions, *edits, *_commits(catalog, path, limit)]
    told = [row for row in rows if row.time <= now + 1]
    return sorted(told, key=lambda row: -row.time)[:limit]


def known_path(catalog: Catalog, given: str) -> str:
    """The note that a user means. A deleted note at exactly that path comes before a namesake in some folder."""
    if given != file_in(given):
        return catalog.note(given).path
    exact = catalog.vault.relative(given)
    exact = exact if exact.lower().endswith(".md") else f"{exact}.md"
    try:
        path = catalog.note(given).path
    except MemwallError:
        return exact
    if nfc(path) == nfc(exact) or catalog.path_now(exact, 0) == path:
        return path
    return exact if catalog.events(path=exact, limit=1) or commits_of(catalog.vault, exact, 1) else path


def commits_of(vault: Vault, path: str | None, limit: int) -> list[Commit]:
    """Newest first: of one note, through its renames, or of the whole vault."""
    repository = Repository.find(vault.root)
    if repository is None or not repository.head():
        return []
    commits = repository.log(f"-{limit}", *(["--follow", "-M50%", "--", file_in(path)] if path else ["--", "."]))
    for place, commit in enumerate(commits):
        if any(change.status == "C" for change in commit.changes):
            return commits[: place + 1]  # git takes a new note for a copy of a similar one, and goes on with that
    return commits


def _actions(catalog: Catalog, path: str | None, limit: int) -> list[HistoryRow]:
    names = {nfc(path or ""), *(str(event.data.get("was")) for event in catalog.events("move", path=path))}
    events = catalog.events("action", limit=None if path else limit)
    events = [
        event
        for event in events
        if not path or not names.isdisjoint(nfc(name) for each in _paths(event) for name in (each, file_in(each)))
    ][:limit]
    standing = set()
    for step in undoable(catalog) if events else ():
        if step.time < events[-1].time:
            break
        standing.add(step.id)
    return [
        HistoryRow(e.time, "action", step, e.actor, str(e.data.get("label", "")), _paths(e), step in standing)
        for e in events
        for step in [str(e.data.get("step", ""))]
    ]


def _made(action: HistoryRow, edit: HistoryRow) -> bool:
    """An open wall may notice an action's write before the action's own process does."""
    return edit.paths[0] in action.paths and -0.02 < edit.time - action.time < _ACTION_WINDOW


def _paths(event: Event) -> tuple[str, ...]:
    paths = event.data.get("paths")
    return tuple(map(str, paths)) if isinstance(paths, list) else ()


def _edits(catalog: Catalog, path: str | None, limit: int) -> list[HistoryRow]:
    """Changes that the catalog noticed. Those that an action made carry its actor, and are told by the action."""
    events = catalog.events("use", "create", "move", path=path, limit=None if path else limit * 10)
    writers = (
        catalog.events("wrote", path=path and file_in(path), since=events[-1].time - _WRITER_WINDOW) if events else []
    )
    rows = []
    for event in events:
        if not event.actor and (event.type != "use" or event.data.get("how") == "edit"):
            what = {"use": "edited", "create": "created"}.get(event.type) or f"moved from {event.data.get('was')} to"
            near = (w for w in writers if w.path == file_in(event.path) and abs(w.time - event.time) < _WRITER_WINDOW)
            who = next((writer.actor for writer in near), "")
            rows.append(HistoryRow(event.time, "edit", "", who, f"{what} {event.path}", (file_in(event.path),)))
    return rows


def _commits(catalog: Catalog, path: str | None, limit: int) -> list[HistoryRow]:
    rows, names = [], catalog.names()
    for commit in commits_of(catalog.vault, path, limit):
        changes = [
            change for change in commit.changes if change.path.lower().endswith(".md") and change.path != INDEX_PAGE
        ]
        if changes and names.knows(*(name for change in changes for name in (change.path, change.was) if name)):
            how = _COMMIT_WORDS.get(changes[0].status, "changed") if path else counted(len(changes), "note")
            paths = tuple(change.path for change in changes)
            rows.append(
                HistoryRow(
                    commit.time,
                    "commit",
                    commit.id[:10],
                    commit.author,
                    f"{how}: {names.censor(mask(commit.subject))}",
                    paths,
                )
            )
    return rows
