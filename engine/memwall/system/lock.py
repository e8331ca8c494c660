"""Cross-process locks. They are the kernel's, so none outlives its holder."""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memwall.system import home
from memwall.system.errors import MemwallError
from memwall.system.waiting import announced

PATIENCE = 60.0
_held: set[tuple[int, Path]] = set()


@contextmanager
def locked(folder: Path, patience: float = PATIENCE) -> Iterator[None]:
    """Lock a folder itself, which needs no file and binds users with different homes. A thread may nest it."""
    holder = (threading.get_ident(), folder)
    if holder in _held:
        yield
        return
    try:
        descriptor = _acquire(folder, os.O_RDONLY, patience)
    except OSError:  # NFS locks only what is open for writing
        stand_in = home.state_dir() / f"{folder.stat().st_ino}.lock"
        descriptor = _acquire(stand_in, os.O_RDWR | os.O_CREAT, patience)
    _held.add(holder)
    try:
        yield
    finally:
        _held.discard(holder)
        os.close(descriptor)


def _acquire(path: Path, flags: int, patience: float) -> int:
    descriptor = os.open(path, flags, 0o600)
    deadline = time.monotonic() + patience
    try:
        if _try(descriptor):
            return descriptor
        with announced(f"Waiting for another memwall to finish with {path}."):
            while not _try(descriptor):
                if time.monotonic() > deadline:
                    raise MemwallError(
                        f"Another memwall has been writing to {path} for over {patience:.0f} s",
                        "Let it finish (a git hook may be slow), then try again.",
                    )
                time.sleep(0.005)
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


def _try(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
