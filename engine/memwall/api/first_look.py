"""The first look at a folder: whether it is new to memwall, what its parts are taken for, and correcting that."""

import os
from collections.abc import Mapping
from contextlib import suppress

from memwall.api.memory import Memory
from memwall.insight.parts import Part, parts_of
from memwall.system.errors import MemwallError
from memwall.system.files import write_atomically
from memwall.writing import layout_corrections
from memwall.writing.layout_corrections import Correction

__all__ = ["Correction", "Part"]


def parts(memory: Memory) -> list[Part]:
    return parts_of(memory.catalog)


def correct(memory: Memory, wanted: Mapping[tuple[str, ...], Correction]) -> bool:
    """Whether the config was changed."""
    return layout_corrections.correct(memory.catalog, wanted)


def mark_seen(memory: Memory) -> None:
    """In the state folder, so that a look which changes nothing leaves nothing in the vault."""
    with suppress(MemwallError, OSError):
        if not os.path.exists(mark := memory.vault.state / "seen"):
            write_atomically(mark, b"")
