"""Long-term memory for coding agents. The names here are the public API; every module below is internal."""

from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = ["Filter", "Held", "Memory", "MemwallError", "Note", "UsageError"]

if TYPE_CHECKING:
    from memwall.api.memory import Memory
    from memwall.catalog import Note
    from memwall.catalog.filters import Filter
    from memwall.system.errors import Held, MemwallError, UsageError

_HOMES = {"Filter": "catalog.filters", "Memory": "api.memory", "Note": "catalog"}


def __getattr__(name: str) -> object:
    """Imported on first use, so that a hook or a search pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'memwall' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module(f"memwall.{_HOMES.get(name, 'system.errors')}"), name)
