"""Copying in another tool's memory: a plan first, then one undoable step."""

from collections.abc import Callable

from memwall.api.memory import Memory
from memwall.recall.project import find_checkout
from memwall.writing.importing import run
from memwall.writing.importing.memories import LONG_MEMORY, SourceFile
from memwall.writing.importing.run import HELD, WRITTEN, Item

__all__ = ["HELD", "LONG_MEMORY", "WRITTEN", "Item", "SourceFile", "find_checkout"]


def plan(
    memory: Memory, source: str, files: list[SourceFile], split: bool, on_progress: Callable[[int, int], None]
) -> list[Item]:
    return run.plan_import(memory.catalog, memory.client, source, files, split, on_progress)


def carry_out(memory: Memory, source: str, items: list[Item]) -> list[Item]:
    return run.carry_out(memory.catalog, memory.client, source, items)
