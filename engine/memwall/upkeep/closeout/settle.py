"""The part of closeout that writes: INDEX.md, the ledger and the commit. It runs under the vault's lock."""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from memwall.heat.ledger import LEDGER, Ledger
from memwall.index.catalog import Catalog
from memwall.upkeep.closeout.commit import commit, commit_message
from memwall.upkeep.closeout.survey import HeldNote, Survey
from memwall.upkeep.index_page import ATTRIBUTE, PAGE, IndexPage
from memwall.vault.config import CONFIG_PATH
from memwall.vault.dates import DAY
from memwall.vault.decode import decode
from memwall.vault.files import read_if_there, write_atomically
from memwall.vault.git import Repository
from memwall.vault.secrets import scan

_ATTRIBUTES = ".gitattributes"


class Settled(NamedTuple):
    commit: str | None = None
    own_files: tuple[str, ...] = ()  # memwall's, committed along with the notes
    held: tuple[HeldNote, ...] = ()


def rewrite_page(catalog: Catalog) -> None:
    """For a vault without git."""
    page = IndexPage(catalog)
    if data := page.regenerated():
        page.write(data)


def settle(
    catalog: Catalog,
    repository: Repository,
    found: Survey,
    states: Mapping[str, str],
    ignored: set[str],
    message: str,
    on_step: Callable[[str], None],
) -> Settled:
    vault, ledger, page = catalog.vault, Ledger(catalog.vault), IndexPage(catalog)
    due = bool(found.to_commit) or any(map(_is_ours, states)) or _ledger_is_due(catalog, repository, ledger)
    # A page rewritten but not committed would block the next pull, so a cooling note alone waits for the next commit.
    if due or found.changed or page.is_blank or PAGE in states:
        on_step("map")
        if data := page.regenerated({*ignored, *(path for path in found.others if not page.lists(path))}):
            page.write(data)
            due = True
    if not due:
        return Settled()
    on_step("commit")
    with_attributes = page.is_marked and _merges_by_union(catalog, states)
    with ledger.settling():
        states = repository.changed()
        ours = [
            p for p in states if _is_ours(p) or (p == PAGE and page.is_marked) or (p == _ATTRIBUTES and with_attributes)
        ]
        held = tuple(filter(None, (_held_for_secret(catalog, path) for path in ours if not path.startswith(LEDGER))))
        ours = [path for path in ours if path not in {note.path for note in held}]
        notes = [path for path in found.to_commit if path in states]
        if not notes and not ours:
            return Settled(held=held)
        text = commit_message(notes, message, "" if vault.by_person else vault.actor)
        return Settled(commit(repository, [*notes, *ours], states, text), tuple(ours), held)


def _is_ours(path: str) -> bool:
    return path == CONFIG_PATH or (path.startswith(".memwall/") and path.endswith((".jsonl", ".json", "/SKILL.md")))


def _ledger_is_due(catalog: Catalog, repository: Repository, ledger: Ledger) -> bool:
    if not ledger.has_pending():
        return False
    last = repository.run("log", "-1", "--format=%ct", "--", ledger.own_file, ok=[128]).strip()
    if last:
        return abs(time.time() - int(last)) >= DAY
    return not any(event.data.get("commit") for event in catalog.events("closeout", since=time.time() - DAY))


def _merges_by_union(catalog: Catalog, states: Mapping[str, str]) -> bool:
    """Add the page's merge rule if it is missing. False where the user has uncommitted changes in that file."""
    file = catalog.vault.root / _ATTRIBUTES
    if file.is_symlink():
        return False
    data, rule = read_if_there(file) or b"", ATTRIBUTE.encode()
    if _ATTRIBUTES in states:
        return data.strip() == rule
    if rule not in data:
        write_atomically(file, data + (b"\n" if data and not data.endswith(b"\n") else b"") + rule + b"\n")
    return True


def _held_for_secret(catalog: Catalog, path: str) -> HeldNote | None:
    text = decode(read_if_there(catalog.vault.locate(path)) or b"").lines
    for secret in scan(text, catalog.vault.config.allow_secrets):
        return HeldNote(path, f"a secret at {path}:{secret.line} ({secret.rule}); remove it")
    return None
