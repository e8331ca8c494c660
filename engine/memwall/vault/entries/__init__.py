"""Collections: the files that hold many memories, cut into their entries."""

from memwall.vault.entries.collection import (
    as_library_if_empty,
    may_be_collection,
    needs_several,
    pieces_of,
    with_size_problem,
)
from memwall.vault.entries.cutting import Piece
from memwall.vault.entries.reading import read_entry

__all__ = [
    "Piece",
    "as_library_if_empty",
    "may_be_collection",
    "needs_several",
    "pieces_of",
    "read_entry",
    "with_size_problem",
]
