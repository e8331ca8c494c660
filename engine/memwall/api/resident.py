"""The resident process, for a front end that must never load a model itself, nor wait for one."""

from memwall.api.memory import Memory
from memwall.catalog.filters import Filter
from memwall.search.resident.client import Client, NoResident, Reminder
from memwall.search.results import Answer, Progress, Query

__all__ = ["Answer", "Progress", "Reminder"]


def is_running(memory: Memory) -> bool:
    from memwall.search.resident import launch

    return launch.is_running(memory.vault)


def refresh(memory: Memory) -> Progress | None:
    """Have it take in what changed, starting it if need be. None where no resident can run."""
    try:
        return _client(memory).refresh()
    except NoResident:
        return None


def progress(memory: Memory) -> Progress | None:
    """None if it is not running."""
    return _client(memory).progress()


def pause(memory: Memory, paused: bool) -> Progress:
    return _client(memory).pause(paused)


def peek(memory: Memory, text: str, limit: int, only: Filter, keyword: bool) -> Answer:
    """Search what is indexed so far, and warm nothing."""
    return memory.client.search(Query(text, limit, keyword, wait=False, filter=only))


def _client(memory: Memory) -> Client:
    return Client(memory.vault, in_process=False)
