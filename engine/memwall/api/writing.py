"""The records of checking and remembering, and the edits that `Memory` has no method for."""

from collections.abc import Iterable

from memwall.api.memory import Memory
from memwall.vault.records import SecretAt
from memwall.writing import edits
from memwall.writing.reconcile.check import Match, Verdict
from memwall.writing.reconcile.difference import Piece, diff, marked
from memwall.writing.remember import Outcome

__all__ = ["Match", "Outcome", "Piece", "SecretAt", "Verdict", "diff", "marked"]


def set_kind(memory: Memory, paths: Iterable[str], kind: str) -> list[str]:
    return edits.set_kind(memory.catalog, paths, kind)


def set_importance(memory: Memory, paths: Iterable[str], importance: int) -> list[str]:
    return edits.set_importance(memory.catalog, paths, importance)


def set_folder_kind(memory: Memory, folder: str, kind: str) -> list[str]:
    return edits.set_folder_kind(memory.catalog, folder, kind)
