"""Writing a file so that a crash or a full disk cannot damage it."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memwall.system.errors import from_os_error

_TEMPORARY = ".memwall-*.tmp"


def write_atomically(path: Path, data: bytes, check: Callable[[], object] | None = None) -> None:
    """Replace `path` whole, keeping its permissions. `check` runs at the last moment, and may raise to call it off."""
    try:
        with written_beside(path, data) as temporary:
            if check:
                check()
            os.replace(temporary, path)
        sync_folder(path.parent)
    except OSError as error:
        raise from_os_error(error, f"write {path}") from error


@contextmanager
def written_beside(path: Path, data: bytes) -> Iterator[Path]:
    """A temporary file that holds `data`, safely on disk and with the permissions of `path`."""
    temporary = temporary_beside(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(temporary, "xb") as file:
            _copy_permissions(path, file.fileno())
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def temporary_beside(path: Path) -> Path:
    return path.with_name(_TEMPORARY.replace("*", os.urandom(6).hex()))


def remove_leftovers(folder: Path) -> None:
    """The temporary files of writers that were killed. Call it under the lock that writers in this folder take."""
    with suppress(OSError):
        for leftover in folder.glob(_TEMPORARY):
            leftover.unlink()


def read_if_there(path: Path) -> bytes | None:
    """A file's bytes, or None where there is none. It never waits on a pipe."""
    try:
        with open(_open_to_read(path), "rb", buffering=0) as file:
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise OSError(0, "it is not a regular file")
            return file.read()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise from_os_error(error, f"read {path}") from error


def sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut, on file systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _open_to_read(path: Path) -> int:
    try:
        return os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    except BlockingIOError:  # no pipe, but a file that a writer has leased for a moment
        return os.open(path, os.O_RDONLY)


def _copy_permissions(source: Path, descriptor: int) -> None:
    with suppress(OSError):
        old = source.stat()
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
        os.fchown(descriptor, old.st_uid, old.st_gid)
