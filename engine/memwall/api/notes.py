"""Notes, their kinds and states, and the gauges."""

from pathlib import Path

from memwall.api.memory import Memory
from memwall.catalog import Note
from memwall.catalog.filters import ORDERS, Filter, ordered
from memwall.catalog.gauges import WOKEN_WINDOW_DAYS, Gauge, Status
from memwall.catalog.loaded import LoadedFile
from memwall.catalog.weights import gauge_level, weight
from memwall.text.addresses import file_in
from memwall.vault.kinds import KINDS, LIBRARY
from memwall.vault.records import TOO_MANY_ENTRIES, Reason, Skipped

__all__ = [
    "KINDS", "LIBRARY", "ORDERS", "WOKEN_WINDOW_DAYS", "Filter", "Gauge", "LoadedFile", "Note", "Reason", "Skipped",
    "Status", "gauge_level", "ordered", "weight",
]  # fmt: skip


def skipped(memory: Memory) -> list[Skipped]:
    """The Markdown files and folders that are not read as notes."""
    return memory.catalog.skipped


def crowded(memory: Memory) -> list[str]:
    """For each file that is past the limit of entries, a sentence that says so."""
    return [f"{path} {TOO_MANY_ENTRIES}" for path in memory.catalog.crowded()]


def file_of(memory: Memory, path: str) -> Path:
    """A path that leads out of the vault is refused."""
    return memory.vault.locate(file_in(path))
