"""The records of what changed, and undoing a chosen step."""

from memwall.api.memory import Memory
from memwall.changes import undo
from memwall.changes.history import HistoryRow
from memwall.changes.journal import Step

__all__ = ["HistoryRow", "Step"]
_EVENTS_SEARCHED = 5_000


def undo_step(memory: Memory, step: str | None, skip: bool) -> Step:
    """Take back a step, or the latest. With `skip`, leave it standing so that the next undo goes past it."""
    return undo.undo(memory.catalog, step, skip)


def last_seen(memory: Memory, agent: str) -> float | None:
    """When an agent last used the memory, if that is among the recent events."""
    return next((e.time for e in memory.catalog.whole.events(limit=_EVENTS_SEARCHED) if e.actor == agent), None)
