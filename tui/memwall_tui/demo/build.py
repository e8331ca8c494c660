"""Writes the sample vault: notes, a ledger and a git history, all dated back from now."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from memwall.errors import MemwallError
from memwall.heat.events import to_line
from memwall.heat.ledger import LEDGER
from memwall.vault.config import CONFIG_PATH, Config
from memwall.vault.git import GitError
from memwall.vault.root import Vault
from memwall_tui.demo import past
from memwall_tui.demo.commits import commit_history
from memwall_tui.demo.samples import read_samples


def build(root: Path, notify: Callable[[str], None], now: float | None = None) -> int:
    """Fill a new or empty folder, and return the number of notes."""
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise MemwallError(f"{root} is not an empty folder", "Give the sample vault a new folder of its own.")
    now = time.time() if now is None else now
    samples = read_samples(date.fromtimestamp(now))
    events = past.ledger(samples, Config(root / CONFIG_PATH), now)
    own_files = {f"{LEDGER}/demo.jsonl": "".join(map(to_line, events))}

    for sample in samples:
        _write(root / sample.path, sample.text, past.moment(now, min(sample.versions), 0))
    for path, text in own_files.items():
        _write(root / path, text, past.moment(now, 0, 1))
    try:
        commit_history(root, samples, own_files, now)
    except GitError as error:
        shutil.rmtree(root / ".git", ignore_errors=True)
        notify(f"The sample vault has no git history. {error}")
    return len(samples)


@contextmanager
def throwaway(notify: Callable[[str], None]) -> Iterator[Path]:
    """A sample vault that is gone afterwards, with its caches. Its resident leaves when the vault does."""
    with tempfile.TemporaryDirectory(prefix="memwall-", ignore_cleanup_errors=True) as folder:
        vault = Vault(Path(folder).resolve() / "demo")
        try:
            build(vault.root, notify)
            yield vault.root
        finally:
            for derived in (vault.cache, vault.state):
                shutil.rmtree(derived, ignore_errors=True)


def _write(file: Path, text: str, modified: float) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    os.utime(file, (modified, modified))
