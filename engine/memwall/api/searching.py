"""The records of a search, and looking after the index."""

from collections.abc import Callable

from memwall.api.memory import Memory
from memwall.embedding.names import NO_MODEL, ROUTE_VARIABLES
from memwall.search.results import Answer, Hit, Progress

__all__ = ["NO_MODEL", "ROUTE_VARIABLES", "Answer", "Hit", "Progress"]
_STOP_PATIENCE = 10.0


def index(memory: Memory, rebuild: bool, on_progress: Callable[[Progress], None]) -> Progress:
    """Returns when all is embedded, or embedding is paused, or `problem` says why it cannot be done."""
    return memory.client.index(rebuild, on_progress)


def pause_embedding(memory: Memory) -> Progress:
    return memory.client.pause(True)


def stop_resident(memory: Memory) -> bool:
    """Whether there was one. It has gone when this returns."""
    return memory.client.within(_STOP_PATIENCE).stop()
