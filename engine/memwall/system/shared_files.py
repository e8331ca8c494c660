"""Changing a file that an editor or an agent, who take no lock of ours, may be writing at the same moment.

Text for the end is appended in place. Any other change is written to a spare file, which then trades names with the
real one, so the name always has a whole version and the displaced file can still be looked at:

- what was appended to it is carried over;
- if it is somebody's new save, it goes back;
- if a program may still have it open, it is given the new bytes and goes back, so that later writes arrive.
"""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memwall.system.errors import MemwallError, changed_meanwhile, from_os_error
from memwall.system.exchange import exchange
from memwall.system.files import read_if_there, sync_folder, temporary_beside, written_beside
from memwall.system.openers import alone, open_for_writing, overwriter

_ONE_WRITE = 0.02  # seconds in which a program that only opens, writes and closes is usually done
_PAUSE = 0.05  # without a write, after which a file may be cut short
_PATIENCE = 0.5


def update(file: Path, old: bytes | None, new: bytes | None, spare: Path | None = None) -> None:
    """Turn `old` into `new`, where None is no file. What others append stays; any other change raises ChangedMeanwhile.

    Whoever names the `spare` calls `rescue` on it after a kill or an error.
    """
    try:
        if old is None:
            _create(file, new or b"")
        elif new is None:
            _remove(file, old, spare or temporary_beside(file))
        else:
            _require_no_overwriter(file)
            if new.startswith(old):
                _append_after(file, old, new[len(old) :])
            else:
                _replace(file, old, new, spare or temporary_beside(file))
    except OSError as error:
        if isinstance(error, FileNotFoundError) and old is not None:
            raise changed_meanwhile(file) from error
        raise from_os_error(error, f"write {file}") from error


def rescue(file: Path, spare: Path, missing: Callable[[bytes, bytes], bytes]) -> None:
    """Finish with the spare of an interrupted `update`. From its bytes and the file's, `missing` says what to add."""
    if (left := read_if_there(spare)) is None:
        return
    try:
        if (present := read_if_there(file)) is not None:
            lacking = missing(left, present)
            if open_for_writing(spare, _ONE_WRITE):
                _hand_back(file, spare, left, present + lacking)
                _retire(file, spare, present)
                return
            _append(file, lacking)
        spare.unlink()
    except OSError as error:
        raise from_os_error(error, f"write {file}") from error


def _create(file: Path, data: bytes) -> None:
    with written_beside(file, data) as temporary:
        try:
            os.link(temporary, file)  # unlike a rename, it cannot land on a file that was made this instant
        except OSError as error:
            if os.path.lexists(file):
                raise changed_meanwhile(file) from error
            os.replace(temporary, file)
    sync_folder(file.parent)


def _remove(file: Path, old: bytes, spare: Path) -> None:
    if open_for_writing(file, _PATIENCE):
        raise MemwallError(f"Another program has {file} open for writing", "Try again when it has finished.")
    file.rename(spare)
    if open_for_writing(spare) or spare.read_bytes() != old:
        if os.path.lexists(file):  # an appender has begun it anew
            _append(file, spare.read_bytes())
            spare.unlink()
        else:
            spare.rename(file)
        raise changed_meanwhile(file)
    spare.unlink()


def _require_no_overwriter(file: Path) -> None:
    """Its next write would land on whatever we had put at its position."""
    deadline = time.monotonic() + _PATIENCE
    while open_for_writing(file, _ONE_WRITE) and (process := overwriter(file)):
        if time.monotonic() > deadline:
            cause = f"Process {process} has {file} open, and would write over a change to it"
            raise MemwallError(cause, "Try again when it has finished, or have it append (`>>`).")


def _append_after(file: Path, old: bytes, addition: bytes) -> None:
    with _opened(file) as descriptor:
        with alone(descriptor):
            found = _read(descriptor)
            if not found.startswith(old) or not (found == old or found.endswith(b"\n")):
                raise changed_meanwhile(file)
            _add(descriptor, addition)
        os.fsync(descriptor)
        if not _is_at(descriptor, file) and (read_if_there(file) or b"").count(addition) <= found.count(addition):
            raise changed_meanwhile(file)  # an editor has put its own version there


def _replace(file: Path, old: bytes, new: bytes, spare: Path) -> None:
    with written_beside(file, new) as temporary:
        if len(new) < len(old) and open_for_writing(file) is not False:
            _await_pause(file)
        temporary.rename(spare)
    # Whoever opens the new file waits until it is complete, so that appended lines keep their order.
    with _opened(spare) as ours, open(file, "rb") as before, alone(ours) as others_wait:
        if not _goes_on_from(old, file.read_bytes()):
            spare.unlink()
            raise changed_meanwhile(file)
        if not exchange(spare, file):
            _add(ours, before.read()[len(old) :])
            return
        is_open = open_for_writing(spare, _ONE_WRITE)
        in_spare = found = spare.read_bytes()
        saved = not _goes_on_from(old, found)
        if saved and _is_at(ours, file):
            exchange(spare, file)
            in_spare = new
            if others_wait:  # they will get the spare, and should see that save too
                _refill(ours, new, in_spare := found, may_cut=True)
        elif is_open is not False and _is_at(ours, file):
            _hand_back(file, spare, old, in_spare := new)
        elif not saved:
            _add(ours, found[len(old) :], durable=True)
    if not _retire(file, spare, in_spare) or saved:
        raise changed_meanwhile(file)


def _hand_back(file: Path, spare: Path, old: bytes, new: bytes) -> None:
    sync_folder(file.parent)  # a power cut must not find the half-written file under the real name
    with _opened(spare) as theirs:
        _refill(theirs, old, new, may_cut=_has_paused(spare))
        os.fsync(theirs)
    exchange(spare, file)


def _refill(descriptor: int, old: bytes, new: bytes, may_cut: bool) -> None:
    """Put `new` for `old` at the start of a file to which another program may be appending.

    Room is claimed by appending, which the kernel orders with their writes. Cutting cannot be so ordered: while they
    are busy, the room that is left over becomes blank lines.
    """
    room = max(len(new) - len(old), 0)
    end = _add(descriptor, b"\n" * room) if room else os.fstat(descriptor).st_size
    data = new + _read(descriptor)[len(old) : end - room]
    fcntl.fcntl(descriptor, fcntl.F_SETFL, 0)
    with open(descriptor, "wb", closefd=False) as out:
        out.seek(0)
        out.write(data.ljust(end, b"\n"))
    if may_cut and len(data) < end == os.fstat(descriptor).st_size:
        os.ftruncate(descriptor, len(data))


def _retire(file: Path, spare: Path, expected: bytes) -> bool:
    """Remove the spare, once those who opened it under the real name are done. False if one of them saved over it."""
    sync_folder(file.parent)
    open_for_writing(spare, _PATIENCE)
    found = spare.read_bytes()
    if not found.startswith(expected):
        spare.replace(file)
        return False
    _append(file, found[len(expected) :])
    spare.unlink()
    return True


def _goes_on_from(old: bytes, found: bytes) -> bool:
    """An empty file that has grown was caught in the middle of an editor's save."""
    return found.startswith(old) if old else not found


def _await_pause(file: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not _has_paused(file) and time.monotonic() < deadline:
        time.sleep(0.005)


def _has_paused(file: Path) -> bool:
    return abs(time.time() - file.stat().st_mtime) > _PAUSE


def _append(file: Path, data: bytes) -> None:
    if data:
        with _opened(file) as descriptor:
            _add(descriptor, data, durable=True)


def _add(descriptor: int, data: bytes, durable: bool = False) -> int:
    """Append all of `data` or, on a full disk, none. Returns where it ends."""
    done = 0
    try:
        while done < len(data):
            done += os.write(descriptor, data[done:])
    except OSError:
        if done and (end := os.lseek(descriptor, 0, os.SEEK_CUR)) == os.fstat(descriptor).st_size:
            os.ftruncate(descriptor, end - done)
        raise
    if data and durable:
        os.fsync(descriptor)
    return os.lseek(descriptor, 0, os.SEEK_CUR)


def _read(descriptor: int) -> bytes:
    return os.pread(descriptor, os.fstat(descriptor).st_size, 0)


def _is_at(descriptor: int, file: Path) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.fstat(descriptor), file.stat())
    return False


@contextmanager
def _opened(file: Path) -> Iterator[int]:
    descriptor = os.open(file, os.O_RDWR | os.O_APPEND)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
