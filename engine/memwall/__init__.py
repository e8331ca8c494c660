"""Long-term memory for coding agents. The names here are the public API; every module below is internal."""

from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = ["Filter", "Held", "Memory", "MemwallError", "Note", "UsageError"]

if TYPE_CHECKING:
    from memwall.errors import Held, MemwallError, UsageError
    from memwall.index.catalog import Note
    from memwall.index.catalog.filters import Filter
    from memwall.memory import Memory

_HOMES = {"Filter": "index.catalog.filters", "Memory": "memory", "Note": "index.catalog"}


def __getattr__(name: str) -> object:
    """Imported on first use, so that a hook or a search pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'memwall' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module(f"memwall.{_HOMES.get(name, 'errors')}"), name)
