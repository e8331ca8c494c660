"""The resident process: one JSON request a connection, answered by JSON lines, of which the last is the result."""

import json
import logging
import os
import shutil
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from memwall.search.resident.address import VERSION, lock_path, log_path
from memwall.search.results import Progress
from memwall.system.errors import MemwallError, from_os_error
from memwall.system.waiting import meanwhile, waiting_for
from memwall.vault.config import user_config
from memwall.vault.root import Vault

if TYPE_CHECKING:
    from memwall.search.resident.requests import RequestHandler

IDLE_MINUTES = 15.0
_LOOK_AROUND = 2.0  # seconds between checks that there is still reason to live
_LONGEST_REQUEST = 64 << 20
_PULSE = 1.0  # seconds between signs of life to a client that waits
_CLIENT_PATIENCE = 60.0  # seconds for a client to send its request, or to take a reply

Tell = Callable[[dict[str, Any]], None]
log = logging.getLogger(__name__)


class Resident:
    def __init__(self, vault: Vault, listener: socket.socket) -> None:
        self._vault, self._listener = vault, listener
        self._log, self._lock = log_path(vault), lock_path(vault)
        self._path: str = listener.getsockname()
        self._inode = os.stat(self._path).st_ino
        self._idle_limit = 60 * user_config().value("resident_idle_minutes", IDLE_MINUTES)
        self._last_used = time.monotonic()
        self._serving: set[socket.socket] = set()
        self._handler: RequestHandler | None = None
        self._opening = threading.Lock()

    def run(self) -> NoReturn:
        signal.signal(signal.SIGTERM, lambda *_: self._leave())
        self._listener.settimeout(_LOOK_AROUND)
        while self._is_wanted():
            with suppress(TimeoutError):
                connection, _ = self._listener.accept()
                self._serving.add(connection)
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
        if not self._vault.root.exists() and not os.path.exists(self._lock):
            self._clear_away()
        self._leave()

    def _clear_away(self) -> None:
        """The vault was thrown away with its cache, as the demo's is. Work in progress may have made that again."""
        if self._handler and (cache := self._handler.searcher.indexer.index.cache):
            cache.release(self._vault.place)
        shutil.rmtree(self._vault.cache, ignore_errors=True)
        with suppress(OSError):
            self._vault.state.rmdir()

    def _is_wanted(self) -> bool:
        if not self._vault.root.is_dir() or not self._owns_socket():
            return False
        if self._handler and self._handler.searcher.indexer.busy:
            self._last_used = time.monotonic()
        return bool(self._serving) or time.monotonic() - self._last_used < self._idle_limit

    def _owns_socket(self) -> bool:
        with suppress(OSError):
            return os.stat(self._path).st_ino == self._inode
        return False

    def _leave(self) -> NoReturn:
        """At once: every store survives a kill, and a round of embedding could take seconds."""
        if self._owns_socket():
            os.unlink(self._path)
        os._exit(0)

    def _serve(self, connection: socket.socket) -> None:
        turn = threading.Lock()

        def tell(message: dict[str, Any]) -> None:
            with turn, suppress(OSError):  # the client need not wait for the answer
                connection.sendall(json.dumps(message).encode() + b"\n")

        try:
            connection.settimeout(_CLIENT_PATIENCE)
            with suppress(OSError), connection, connection.makefile("rb") as stream:
                if line := stream.readline(_LONGEST_REQUEST):
                    with meanwhile(lambda: tell({"alive": waiting_for()}), _PULSE, _PULSE):
                        tell(self._reply(line, tell))
        finally:
            self._serving.discard(connection)

    def _reply(self, line: bytes, tell: Tell) -> dict[str, Any]:
        try:
            request = json.loads(line)
            if request["do"] == "stop" or (request["version"] != VERSION and request["do"] != "progress"):
                self._leave()  # a client of another version then starts its own
            if request["do"] == "progress":
                if request["version"] != VERSION:
                    return {"result": None}
                if self._handler is None:
                    return {"result": Progress("reading") if self._opening.locked() else None}
                return {"result": self._handler.answer(request, tell)}
            result = self._open_handler(request, tell).answer(request, tell)
            self._last_used = time.monotonic()
            return {"result": result}
        except MemwallError as error:
            return _failure(error)
        except OSError as error:
            return _failure(from_os_error(error, f"use {error.filename or 'a file'}"))
        except Exception as error:  # one bad request must not leave its client, or the next, without an answer
            log.exception("a request failed")
            return _failure(
                MemwallError(f"The resident failed: {error!r}", f"See {self._log}; `memwall stop` restarts it.")
            )

    def _open_handler(self, request: dict[str, Any], tell: Tell) -> "RequestHandler":
        if self._handler is None and request["do"] in ("search", "peek", "neighbours"):
            tell({"notice": "Starting the resident and opening the index; later searches will not wait for this."})
        with self._opening:
            if self._handler is None:
                from memwall.search.resident.requests import RequestHandler

                self._handler = RequestHandler(self._vault.root, resident=True)
            return self._handler


def _failure(error: MemwallError) -> dict[str, Any]:
    return {"error": [type(error).__name__, error.cause, error.cure]}


def main(root: str) -> NoReturn:
    """The starter hands over the listening socket as stdin, and the lock as stdout."""
    listener, lock = socket.socket(fileno=os.dup(0)), os.dup(1)
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    with suppress(OSError):
        os.ftruncate(lock, 0)
        os.write(lock, f"{os.getpid()}\n".encode())
    if home := os.environ.get("MEMWALL_HOME"):
        os.environ["MEMWALL_HOME"] = os.path.abspath(os.path.expanduser(home))
    os.chdir("/")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    Resident(Vault(Path(root)), listener).run()


if __name__ == "__main__":
    main(sys.argv[-1])  # before it stands the vault's id, by which `ps` knows this process
