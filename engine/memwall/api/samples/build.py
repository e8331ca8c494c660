"""Writes a sample vault: notes, a ledger and a git history, all dated back from now."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from memwall.api.memory import Memory
from memwall.api.samples import past
from memwall.api.samples.commits import commit_notes, commit_own_files
from memwall.api.samples.conversations import SampleConversation, hold
from memwall.api.samples.past import Sample
from memwall.api.setup.init import add_starter_files
from memwall.catalog import Catalog
from memwall.closeout.index_page import IndexPage
from memwall.heat.events import to_line
from memwall.heat.ledger import LEDGER
from memwall.recall.conversation import conversations_folder
from memwall.system.errors import MemwallError
from memwall.system.git import GitError
from memwall.vault.config import CONFIG_PATH, Config
from memwall.vault.root import Vault

_LEDGER = f"{LEDGER}/demo.jsonl"


def write_vault(
    root: Path,
    samples: Sequence[Sample],
    conversations: Sequence[SampleConversation],
    notify: Callable[[str], None],
    now: float,
) -> None:
    """Fill a new or empty folder."""
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise MemwallError(f"{root} is not an empty folder", "Give the sample vault a new folder of its own.")
    for sample in samples:
        _write(root / sample.path, sample.text, past.moment(now, min(sample.versions), 0))
    events = past.ledger(samples, Config(root / CONFIG_PATH), now)
    _write(root / _LEDGER, "".join(map(to_line, events)), past.moment(now, 0, 1))
    try:
        commit_notes(root, samples, now)
        commit_own_files(root, [_LEDGER, *_finish(root, conversations, now)], now)
    except GitError as error:
        shutil.rmtree(root / ".git", ignore_errors=True)
        _finish(root, conversations, now)
        notify(f"The sample vault has no git history. {error}")


def forget_vault(root: Path) -> None:
    """End a sample vault's resident, and remove its caches and its undo journal."""
    memory = Memory(root)
    memory.client.stop()  # first, or one that is still starting would make the cache again
    for made in (memory.vault.cache, memory.vault.state):
        shutil.rmtree(made, ignore_errors=True)


def _finish(root: Path, conversations: Sequence[SampleConversation], now: float) -> list[str]:
    """Hold the conversations, and add what `init` would, with INDEX.md filled in."""
    with closing(Catalog(Vault(root, as_at=now))) as catalog:
        shutil.rmtree(conversations_folder(catalog.vault), ignore_errors=True)  # of an earlier vault in this place
        with open(root / _LEDGER, "a", encoding="utf-8") as ledger:
            ledger.writelines(to_line(use) for sample in conversations for use in hold(catalog, sample, now))
        catalog.catch_up()
        made = add_starter_files(catalog)
        page = IndexPage(catalog)
        if listing := page.regenerated():
            page.write(listing)
    return made


def _write(file: Path, text: str, modified: float) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    os.utime(file, (modified, modified))
