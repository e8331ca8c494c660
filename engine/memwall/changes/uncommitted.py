"""Which notes git does not have as they are now. Closeout, doctor and the wall's light all go by this."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.system.disk_names import folded
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.git import UNMERGED, GitError, Repository
from memwall.vault.walk import why_not_a_note


class Uncommitted(NamedTuple):
    states: dict[str, str]  # git's status of every path that differs, note or not
    notes: set[str]  # changed, new or deleted; the blocked ones too
    blocked: dict[str, str]  # what closeout may not or cannot commit, with the cause and the cure
    ignored: set[str]  # notes that git has been told to leave out


def uncommitted(catalog: Catalog, repository: Repository, filters: bool = False) -> Uncommitted:
    """`git status` is silent about a note in another repository, so each note has to be accounted for."""
    present, states, tracked = catalog.whole.digests().keys(), repository.changed(filters), repository.tracked()
    respelt = {folded(path): path for path in tracked if path not in present and path not in states}
    quiet = {path: path if path in tracked else respelt.get(folded(path)) for path in present if path not in states}
    unknown = {path for path, name in quiet.items() if name is None and os.path.lexists(repository.root / path)}
    ignored = repository.ignores(unknown) if unknown else set()
    unwatched = {path: name for path, name in quiet.items() if name and not tracked[name]}
    others = (path.rstrip("/") for path in (*tracked, *states) if path not in present)
    nested = [path for path in others if os.path.lexists(f"{repository.root}/{path}/.git")]
    blocked = dict([*_unknown(repository.root, unknown - ignored, states, nested), *_unwatched(repository, unwatched)])
    notes = {*blocked, *(path for path in states if path in present or not why_not_a_note(catalog.vault, path))}
    blocked |= {path: unmerged(path) for path in notes if states.get(path) in UNMERGED}
    return Uncommitted(states, notes, blocked, ignored)


def unmerged(path: str) -> str:
    return f"git has {path} as unmerged; resolve the conflict, then `git add` it"


def _unknown(root: Path, paths: set[str], states: Collection[str], nested: list[str]) -> Iterator[tuple[str, str]]:
    """Notes that the vault's repository neither has nor reports. A `nested` one may have lost its last note."""
    by_repository: dict[str, list[str]] = defaultdict(list, {folder: [] for folder in nested})
    twins = {folded(path): path for path in states}
    for path in paths:
        folder = posixpath.dirname(path)
        while folder and not os.path.lexists(root / folder / ".git"):
            folder = posixpath.dirname(folder)
        by_repository[folder].append(path)
    for path in by_repository.pop("", ()):
        if twin := twins.get(folded(path)):
            yield (
                path,
                f"git takes {path} for {twin}; this disk tells them apart, so run `git config core.ignoreCase false`",
            )
        else:
            yield path, f"git does not track {path}; `git add` it, which says why if it cannot"
    for folder, inside in by_repository.items():
        for path in _not_committed_in(root, folder, inside):
            yield path, f"{path} is not committed, since {folder}/ is a repository of its own; commit it there with git"


def _not_committed_in(root: Path, folder: str, paths: list[str]) -> list[str]:
    """Its branch and its hooks are somebody's project, so memwall only looks."""
    repository = Repository(root / folder)
    with suppress(GitError):
        states = repository.changed()
        clean = {folded(f"{folder}/{path}") for path in repository.tracked()}
        clean -= {folded(f"{folder}/{path}") for path in states}
        deleted = [f"{folder}/{path}" for path, state in states.items() if "D" in state and path.endswith(".md")]
        return [path for path in paths if folded(path) not in clean] + deleted
    return paths


def _unwatched(repository: Repository, names: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Notes that git has been told to assume unchanged, and that have changed."""
    stored = repository.stored(names.values()) if names else {}
    for path, name in names.items():
        with suppress(MemwallError):
            if (read_if_there(repository.root / path) or b"").splitlines() != stored.get(name, b"").splitlines():
                cure = "end that with `git update-index --no-assume-unchanged` or `--no-skip-worktree`"
                yield path, f"git has been told to overlook changes to {path}; {cure}"
