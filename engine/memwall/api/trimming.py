"""Moving a collection's sleeping entries to its cold file, and back."""

from memwall.api.memory import Memory
from memwall.writing.trimming import trim as trimming
from memwall.writing.trimming import way_back
from memwall.writing.trimming.trim import Trim

__all__ = ["Trim"]


def plan(memory: Memory, path: str, fit: bool = False) -> Trim:
    return trimming.plan(memory.catalog, path, fit)


def carry_out(memory: Memory, planned: Trim) -> None:
    trimming.trim(memory.catalog, planned.path, [note.path for note in planned.moved])


def bring_back(memory: Memory, path: str) -> tuple[str, str]:
    """The memory's address as it was, and the file that it has gone back to."""
    address = memory.catalog.note(path).path
    return address, way_back.bring_back(memory.catalog, address)
