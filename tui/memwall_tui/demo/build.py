"""Writes the sample vault, to keep or to throw away."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from memwall.api.samples import forget_vault, write_vault
from memwall_tui.demo.samples import read_conversations, read_samples


def build(root: Path, notify: Callable[[str], None], now: float | None = None) -> int:
    """Fill a new or empty folder, and return the number of notes."""
    now = time.time() if now is None else now
    samples = read_samples(date.fromtimestamp(now))
    write_vault(root, samples, read_conversations(), notify, now)
    return len(samples)


@contextmanager
def throwaway(notify: Callable[[str], None]) -> Iterator[Path]:
    """A sample vault that is gone afterwards, with its resident and its caches."""
    with tempfile.TemporaryDirectory(prefix="memwall-", ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve() / "demo"
        root.mkdir()
        try:
            build(root, notify)
            yield root
        finally:
            forget_vault(root)
