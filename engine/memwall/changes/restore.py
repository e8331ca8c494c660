"""Bringing back an earlier version of a note, from git or from the undo journal."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.changes import journal
from memwall.changes.action import Action
from memwall.changes.history import commits_of, known_path
from memwall.changes.patch import digest
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.git import Repository
from memwall.text.addresses import file_in
from memwall.vault.root import Vault, require_person
from memwall.vault.walk import why_not_a_note


class Restored(NamedTuple):
    path: str
    revision: str
    changed: bool  # if not, there is no step to undo


class _Version(NamedTuple):
    time: float
    revision: str
    data: bytes


def restore(catalog: Catalog, path: str, revision: str | None = None) -> Restored:
    """Put a note back as it was at a commit, or just after a step.

    With no revision, a note goes back to its last commit, and a deleted one to the last version that there was. The
    text that it replaces is kept for `undo`.
    """
    require_person(catalog.vault.actor, "restores a note", "Ask the user to run `memwall restore`.")
    if path != file_in(path):
        raise MemwallError(f"{path} is an entry, and only a whole file can be restored", f"Name {file_in(path)}.")
    path = known_path(catalog, path)
    if why := why_not_a_note(catalog.vault, path):
        raise MemwallError(f"{path} is not a note ({why})", "Use git to restore other files.")
    version = _version(catalog.vault, path, revision)
    if version is None:
        when = f" at {revision}" if revision else ""
        raise MemwallError(f"There is no version of {path}{when}", f"`memwall history {path}` lists the revisions.")
    with Action(catalog, f"restore {path} to {version.revision}") as action:
        action.put(path, version.data)
    return Restored(path, version.revision, action.step is not None)


def _version(vault: Vault, path: str, revision: str | None) -> _Version | None:
    present, committed = read_if_there(vault.locate(path)), _from_git(vault, path, None)
    stepped = _from_journal(vault, path, [present, committed.data if committed else None])
    if revision:
        return next((found for found in stepped if found.revision == revision), None) or _from_git(
            vault, path, revision
        )
    if present is not None:
        return committed
    # git keeps whole seconds, so a step within the second of a commit may be the later of the two.
    return max(filter(None, [next(stepped, None), committed]), default=None)


def _from_journal(vault: Vault, path: str, whole: list[bytes | None]) -> Iterator[_Version]:
    """Newest first. The journal holds only differences, so each version is reached from one that is known whole."""
    steps = [(step, patch) for step in journal.steps(vault) for patch in step.patches if patch.path == path]
    known = {digest(data): data for data in (None, *whole)}
    for patch in [*(patch.reversed() for _, patch in steps), *(patch for _, patch in reversed(steps))]:
        if patch.before in known and patch.after not in known:
            known[patch.after] = patch.applied_to(known[patch.before])
    for step, patch in steps:
        if (data := known.get(patch.after)) is not None and digest(data) == patch.after:
            yield _Version(step.time, step.id, data)


def _from_git(vault: Vault, path: str, revision: str | None) -> _Version | None:
    repository = Repository.find(vault.root)
    if repository is None or (revision and not re.fullmatch(r"[^-\s:\0][^:\0]*", revision)):
        return None
    kept = [(c, change.path) for c in commits_of(vault, path, 10_000) for change in c.changes if change.status != "D"]
    if revision:  # it may have had another name then
        places = [(0.0, revision, name) for name in dict.fromkeys([path, *(name for _, name in kept)])]
    else:
        places = [(commit.time, commit.id[:10], name) for commit, name in kept[:1]]
    for time, wanted, name in places:
        if (data := repository.file_at(wanted, name)) is not None:
            return _Version(time, wanted, data)
    return None
