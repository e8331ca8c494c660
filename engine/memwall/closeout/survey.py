"""What has changed since the last closeout, by anyone, and what of it must be held back."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.changes.uncommitted import Uncommitted
from memwall.system.errors import MemwallError
from memwall.system.files import write_atomically
from memwall.text.addresses import file_in
from memwall.text.strings import nfc
from memwall.vault.records import Reason
from memwall.vault.secrets import mask

_BASELINE = "closed-1.json"  # each note's digest at its last closeout; lost, it costs one round of reconciling


class HeldNote(NamedTuple):
    path: str
    reason: str


class Survey(NamedTuple):
    changed: list[str]  # since the last closeout, whether or not someone has committed them; deleted ones too
    to_commit: list[str]
    held: list[HeldNote]
    others: list[str]  # uncommitted notes that were not asked for


def survey(catalog: Catalog, git: Uncommitted, only: Collection[str] | None) -> Survey:
    digests = catalog.digests()
    dirty = {path for path in git.notes if path in digests or not os.path.lexists(catalog.vault.root / path)}
    baseline = _baseline(catalog, digests)
    changed = dirty & git.states.keys()
    changed |= {path for path in digests.keys() | baseline.keys() if digests.get(path) != baseline.get(path)}
    # A rename is committed whole or not at all, or git would hold the note twice, or lose it.
    renamed, every = _renamed(catalog, changed - digests.keys(), digests), changed | git.notes
    asked = every if only is None else _with_other_names(_among(every, only), renamed) & every
    held = _held(catalog, asked, dirty, git.blocked) + _named_with_secrets(catalog, git.states)
    waiting = _with_other_names({note.path for note in held}, renamed)
    return Survey(sorted(asked & changed), sorted((asked & dirty) - waiting), held, sorted(dirty - asked))


def mark_closed(catalog: Catalog, paths: Collection[str]) -> None:
    digests = catalog.digests()
    baseline = _baseline(catalog, digests) | {path: digests.get(path, "") for path in paths}
    if paths or not (catalog.vault.cache / _BASELINE).exists():
        with suppress(MemwallError):
            kept = {path: digest for path, digest in baseline.items() if digest}
            write_atomically(catalog.vault.cache / _BASELINE, json.dumps(kept).encode())


def _baseline(catalog: Catalog, digests: dict[str, str]) -> dict[str, str]:
    with suppress(OSError, ValueError):
        if isinstance(found := json.loads((catalog.vault.cache / _BASELINE).read_bytes()), dict):
            return found
    last = catalog.events("closeout", limit=1)
    events = catalog.events("use", "create", since=last[0].time if last else None, limit=10_000)
    written = {file_in(event.path) for event in events if event.data.get("how") == "edit"}
    return {path: digest for path, digest in digests.items() if path not in written}


def _among(changed: set[str], only: Collection[str]) -> set[str]:
    wanted = set(map(nfc, only))
    folders = tuple("" if path == "." else f"{path}/" for path in wanted)
    return {path for path in changed if nfc(path) in wanted or nfc(path).startswith(folders)}


def _renamed(catalog: Catalog, missing: set[str], present: Collection[str]) -> dict[str, str]:
    """The new names of those of these notes that have only moved."""
    if not missing:
        return {}
    moves = {str(event.data.get("was")): event.path for event in reversed(catalog.events("move"))}
    moves |= {nfc(path): path for path in present}  # to the ledger, a change of Unicode form is no move
    return {path: moves[nfc(path)] for path in missing if nfc(path) in moves}


def _with_other_names(paths: set[str], renamed: dict[str, str]) -> set[str]:
    present = {renamed.get(path, path) for path in paths}
    return paths | present | {old for old, new in renamed.items() if new in present}


def _named_with_secrets(catalog: Catalog, uncommitted: Collection[str]) -> list[HeldNote]:
    masked = [skipped.path for skipped in catalog.skipped if skipped.reason == Reason.SECRET_NAME]
    waiting = {mask(path[:-3]) + path[-3:] for path in uncommitted} if masked else ()
    return [HeldNote(path, f"a secret in the name of {path}; rename it") for path in masked if path in waiting]


def _held(catalog: Catalog, paths: set[str], dirty: set[str], blocked: dict[str, str]) -> list[HeldNote]:
    reasons = {path: reason for path, reason in blocked.items() if path in paths} | {
        skipped.path: "it cannot be read, so it cannot be checked for secrets; make it readable"
        for skipped in catalog.skipped
        if skipped.reason == Reason.UNREADABLE and skipped.path in paths
    }
    for path, details in catalog.details(paths).items():
        for problem in details.problems:
            if problem.kind == "merge" and path in dirty:
                reasons[path] = f"merge conflict markers at {path}:{problem.line}; resolve them"
        if details.secrets:
            places = ", ".join(f"{path}:{secret.line} ({secret.rule})" for secret in details.secrets[:5])
            reasons[path] = f"a secret at {places}; remove it, or list it under allow_secrets in the config"
    return [HeldNote(*item) for item in sorted(reasons.items())]
