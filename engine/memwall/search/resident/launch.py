"""Starting a resident, and ending one that no longer answers.

The starter takes the lock and binds the socket, and the child inherits both. So racing starters yield one process,
and a request can be sent at once: it waits in the socket's queue while the child is still importing.
"""

import _socket
import _thread
import fcntl
import os
import signal
import subprocess
import sys
from contextlib import suppress

from memwall.search.resident.address import lock_path, log_path, socket_path
from memwall.vault.root import Vault

_MODULE = "memwall.search.resident.server"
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
        lock = os.open(lock_path(vault), os.O_RDONLY)
    except OSError:
        return False
    try:
        return not _take(lock, fcntl.LOCK_SH)
    finally:
        os.close(lock)


def kill(vault: Vault) -> bool:
    """Whether it could. An id written inside a sandbox may be another process's out here, so `ps` is asked first."""
    with suppress(OSError, ValueError, subprocess.SubprocessError), open(lock_path(vault), "rb") as lock:
        pid = int(lock.read())
        asked = subprocess.run(["ps", "-ww", "-o", "args=", "-p", str(pid)], capture_output=True, timeout=5)
        if f"{_MODULE} {vault.place} ".encode() in asked.stdout:
            os.kill(pid, signal.SIGKILL)
            return True
    return False


def _take(lock: int, how: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(lock, how | fcntl.LOCK_NB)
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
        # -P: the working directory may be a vault, whose files must never be importable.
        command = [sys.executable, "-P", "-m", _MODULE, vault.place, os.fspath(vault.root)]
        environment = _THRIFT | dict(os.environ)
        with open(os.open(log_path(vault), os.O_WRONLY | os.O_CREAT | _log_mode(vault), 0o600), "ab") as log:
            child = subprocess.Popen(
                command, stdin=listener.fileno(), stdout=lock, stderr=log, env=environment, start_new_session=True
            )
    finally:
        listener.close()
    _thread.start_new_thread(child.wait, ())


def _log_mode(vault: Vault) -> int:
    with suppress(OSError):
        if os.path.getsize(log_path(vault)) > _LONGEST_LOG:
            return os.O_TRUNC | os.O_APPEND
    return os.O_APPEND
