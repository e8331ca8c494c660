"""How many threads or processes are worth running at once."""

import os

_MOST = 8


def core_count() -> int:
    """The cores that this process may use, but no more than memwall ever needs."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST)
