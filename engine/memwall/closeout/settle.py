"""memwall's own files, and the commit that takes them along with the notes. All of it runs under the vault's lock."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, nullcontext
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.catalog.access import EVERY_AGENT
from memwall.changes.uncommitted import unmerged
from memwall.closeout.commit import commit, commit_message
from memwall.closeout.index_page import ATTRIBUTE, PAGE
from memwall.closeout.survey import HeldNote
from memwall.heat.ledger import LEDGER, Ledger
from memwall.system import shared_files
from memwall.system.files import read_if_there
from memwall.system.git import UNMERGED, Repository
from memwall.text.dates import DAY
from memwall.text.decode import decode
from memwall.vault.config import CONFIG_PATH
from memwall.vault.root import Vault
from memwall.vault.secrets import scan

_PAGE_RULE = (".gitattributes", ATTRIBUTE)
_LEDGER_RULE = (".memwall/.gitattributes", "ledger/*.jsonl merge=union")  # two branches of a clone add to one file


class Settled(NamedTuple):
    commit: str | None = None
    held: tuple[HeldNote, ...] = ()


def is_due(catalog: Catalog, repository: Repository, uncommitted: Mapping[str, str]) -> bool:
    """Whether memwall's own files call for a commit even if no note does."""
    ledger = Ledger(catalog.vault)
    if any(_is_ours(path) and not _held_for_secret(catalog.vault, path) for path in uncommitted):
        return True
    if not ledger.has_pending():
        return False
    if last := repository.commit_times("HEAD", ledger.own_file, most=1):
        return abs(time.time() - last[0]) >= DAY
    return not any(event.data.get("commit") for event in catalog.events("closeout", since=time.time() - DAY))


def settle(
    catalog: Catalog,
    repository: Repository,
    uncommitted: Mapping[str, str],
    notes: Sequence[str],
    page: bool,
    message: str,
) -> Settled:
    """Commit the notes, the ledger and, if `page` is set, INDEX.md."""
    vault = catalog.vault
    ledger = Ledger(vault)
    is_in_conflict = uncommitted.get(ledger.own_file) in UNMERGED
    with nullcontext() if is_in_conflict else ledger.settling(catalog.kept_out_of_git), ExitStack() as on_failure:
        rules = (_LEDGER_RULE, _PAGE_RULE) if page else (_LEDGER_RULE,)
        along = [file for file, rule in rules if _add_rule(repository, file, rule, file in uncommitted, on_failure)]
        states = repository.changed(filters=True)
        ours = [path for path in states if _is_ours(path) or path in along or (page and path == PAGE)]
        held = {path: note for path in ours if (note := _held_for_secret(vault, path))}
        held |= {path: HeldNote(path, unmerged(path)) for path in (*notes, *ours) if states.get(path) in UNMERGED}
        notes = [path for path in notes if path in states and path not in held]
        paths = [*notes, *(path for path in ours if path not in held)]
        may_name = catalog.seen_by(EVERY_AGENT).names().knows
        text = commit_message(notes, may_name, message, "" if vault.by_person else vault.actor)
        made = commit(repository, paths, states, text) if paths else None
        on_failure.pop_all()
    return Settled(made, tuple(held.values()))


def _is_ours(path: str) -> bool:
    return path == CONFIG_PATH or (path.startswith(".memwall/") and path.endswith((".jsonl", ".json", "/SKILL.md")))


def _add_rule(repository: Repository, path: str, rule: str, uncommitted: bool, on_failure: ExitStack) -> bool:
    """Add a merge rule that is missing. False where the user has changes of their own in that file."""

    def with_rule(data: bytes) -> bytes:
        gap = b"\n" if data and not data.endswith(b"\n") else b""
        return data if rule.encode() in data.replace(b"\r\n", b"\n") else data + gap + rule.encode() + b"\n"

    file = repository.root / path
    if file.is_symlink():
        return False
    before = read_if_there(file)
    data = before or b""
    if uncommitted:  # perhaps only by our rule, which `init` or a killed closeout added
        return data == with_rule(repository.file_at("HEAD", path) or b"")
    if data != with_rule(data):
        shared_files.update(file, before, with_rule(data))
        on_failure.callback(shared_files.update, file, with_rule(data), before)  # it would block a pull
    return True


def _held_for_secret(vault: Vault, path: str) -> HeldNote | None:
    if path.startswith(f"{LEDGER}/"):
        return None  # what goes into it was masked on the way
    for secret in scan(decode(read_if_there(vault.locate(path)) or b"").lines, vault.config.allow_secrets):
        return HeldNote(path, f"a secret at {path}:{secret.line} ({secret.rule}); remove it")
    return None
