"""Whether another program has a file open. Only Linux can tell: it grants a lease on a file that nobody else uses."""

import fcntl
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def alone(descriptor: int) -> Iterator[bool]:
    """Whoever opens this file meanwhile waits until the block ends. False where that cannot be had."""
    leased = bool(_lease(descriptor, fcntl.F_WRLCK))
    try:
        yield leased
    finally:
        if leased:
            _lease(descriptor, fcntl.F_UNLCK)


def open_for_writing(file: Path, patience: float = 0.0) -> bool | None:
    """Whether a program has it open for writing and keeps it so for `patience` seconds; None if nobody can tell."""
    deadline = time.monotonic() + patience
    with open(file, "rb", buffering=0) as opened:
        while (free := _lease(opened.fileno(), fcntl.F_RDLCK)) is False and time.monotonic() < deadline:
            time.sleep(0.001)
    return None if free is None else not free


def overwriter(file: Path) -> int | None:
    """The id of a process that writes to the file at a position of its own, as a shell's `>` does and `>>` does not."""
    found = file.stat()
    for process in filter(str.isdecimal, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with suppress(OSError):
            for number in os.listdir(f"/proc/{process}/fd"):
                if _overwrites(process, number, file.name, found):
                    return int(process)
    return None


def _overwrites(process: str, number: str, name: str, file: os.stat_result) -> bool:
    link = f"/proc/{process}/fd/{number}"
    with suppress(OSError):
        # The name comes first: a look at somebody's file on a network disk can hang.
        if os.path.basename(os.readlink(link)) == name and os.path.samestat(os.stat(link), file):
            flags = int(Path(f"/proc/{process}/fdinfo/{number}").read_text().partition("flags:")[2].split()[0], 8)
            return bool(flags & (os.O_WRONLY | os.O_RDWR)) and not flags & os.O_APPEND
    return False


def _lease(descriptor: int, kind: int) -> bool | None:
    """False if another opener is in the way, and None where there are no leases."""
    if sys.platform == "linux":
        try:
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # an opener would else end this process with SIGIO
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, kind)
        except OSError as error:
            return False if isinstance(error, BlockingIOError) else None
        return True
    return None
