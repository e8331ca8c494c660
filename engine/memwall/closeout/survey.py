"""What has changed since the last closeout, by anyone, and what of it must be held back."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.system.errors import MemwallError
from memwall.system.files import write_atomically
from memwall.text.strings import nfc
from memwall.vault.records import Reason
from memwall.vault.root import Vault
from memwall.vault.secrets import mask
from memwall.vault.walk import why_not_a_note

_BASELINE = "closed-1.json"  # each note's digest at its last closeout; lost, it costs one round of reconciling


class HeldNote(NamedTuple):
    path: str
    reason: str


class Survey(NamedTuple):
    changed: list[str]  # since the last closeout, whether or not someone has committed them; deleted ones too
    to_commit: list[str]
    held: list[HeldNote]
    others: list[str]  # uncommitted notes that were not asked for


def survey(catalog: Catalog, uncommitted: Collection[str], only: Collection[str] | None) -> Survey:
    digests = catalog.digests()
    dirty = {path for path in uncommitted if path in digests or _is_deleted_note(catalog.vault, path)}
    baseline = _baseline(catalog, digests)
    changed = dirty | {path for path in digests.keys() | baseline.keys() if digests.get(path) != baseline.get(path)}
    # A rename is committed whole or not at all, or git would hold the note twice, or lose it.
    renamed = _renamed(catalog, changed - digests.keys(), digests)
    asked = changed if only is None else _with_other_names(_among(changed, only), renamed) & changed
    held = _held(catalog, asked, dirty) + _named_with_secrets(catalog, uncommitted)
    waiting = _with_other_names({note.path for note in held}, renamed)
    return Survey(sorted(asked), sorted((asked & dirty) - waiting), held, sorted(dirty - asked))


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
    written = {event.path for event in events if event.data.get("how") == "edit"}
    return {path: digest for path, digest in digests.items() if path not in written}


def _is_deleted_note(vault: Vault, path: str) -> bool:
    return not os.path.lexists(vault.root / path) and not why_not_a_note(vault, path)


def _among(changed: set[str], only: Collection[str]) -> set[str]:
    folders = tuple("" if path == "." else f"{path}/" for path in only)
    return {path for path in changed if path in only or path.startswith(folders)}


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


def _held(catalog: Catalog, paths: set[str], dirty: set[str]) -> list[HeldNote]:
    reasons = {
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
