"""Starting a resident.

The starter takes the lock and binds the socket, and the child inherits both. So racing starters yield one process,
and a request can be sent at once: it waits in the socket's queue while the child is still importing.
"""

import _socket
import _thread
import fcntl
import os
import sys
from contextlib import suppress

from memwall.search.resident.address import lock_path, log_path, socket_path
from memwall.vault.root import Vault

_LONGEST_LOG = 1_000_000
# By default each thread hoards the memory that it has freed, and idle BLAS threads spin.
_THRIFT = {"MALLOC_ARENA_MAX": "2", "ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}


def launch(vault: Vault) -> bool:
    """False if a resident holds the lock already. Raises OSError where none can be started."""
    lock = os.open(lock_path(vault), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if free := _take(lock):
            _spawn(vault, lock)
        return free
    finally:
        os.close(lock)


def is_running(vault: Vault) -> bool:
    try:
        lock = os.open(lock_path(vault), os.O_RDWR)
    except OSError:
        return False
    try:
        return not _take(lock)
    finally:
        os.close(lock)


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _spawn(vault: Vault, lock: int) -> None:
    path = socket_path(vault)
    with suppress(FileNotFoundError):
        os.unlink(path)  # left by one that was killed
    listener = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
    try:
        listener.bind(path)
        os.chmod(path, 0o600)
        listener.listen(128)
        files = [
            (os.POSIX_SPAWN_DUP2, listener.fileno(), 0),
            (os.POSIX_SPAWN_DUP2, lock, 1),
            (os.POSIX_SPAWN_OPEN, 2, log_path(vault), os.O_WRONLY | os.O_CREAT | _log_mode(vault), 0o600),
        ]
        # -P: the working directory may be a vault, whose files must never be importable.
        command = [sys.executable, "-P", "-m", "memwall.search.resident.server", os.fspath(vault.root)]
        child = os.posix_spawn(sys.executable, command, _THRIFT | dict(os.environ), file_actions=files, setsid=True)
    except NotImplementedError as error:
        raise OSError(str(error)) from error
    finally:
        listener.close()
    _thread.start_new_thread(_reap, (child,))


def _log_mode(vault: Vault) -> int:
    with suppress(OSError):
        if os.path.getsize(log_path(vault)) > _LONGEST_LOG:
            return os.O_TRUNC | os.O_APPEND
    return os.O_APPEND


def _reap(child: int) -> None:
    with suppress(ChildProcessError):
        os.waitpid(child, 0)
