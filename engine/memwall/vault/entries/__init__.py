"""Collections: the files that hold many memories, cut into their entries."""

from memwall.vault.entries.collections import pieces_of
from memwall.vault.entries.cutting import Piece
from memwall.vault.entries.reading import read_entry

__all__ = ["Piece", "pieces_of", "read_entry"]
