"""The ledger's files: events wait in `.memwall/pending/`, then join this clone's file in `.memwall/ledger/`."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memwall.heat.events import Event, from_line, to_line
from memwall.system import home
from memwall.system.errors import from_os_error
from memwall.system.lock import locked
from memwall.vault.root import Vault

LEDGER = ".memwall/ledger"
PENDING = ".memwall/pending"
_KEPT = f"{PENDING}/kept.jsonl"  # events that may not be committed, and stay on this machine


class Ledger:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    @property
    def own_file(self) -> str:
        """This clone's file. Each has its own, so that clones merge through git without a conflict."""
        return f"{LEDGER}/{self._clone()}.jsonl"

    def files(self) -> dict[str, os.stat_result]:
        return self._files(LEDGER) | self._files(PENDING)

    def has_pending(self) -> bool:
        return any(found.st_size for name, found in self._files(PENDING).items() if name != _KEPT)

    def append(self, events: Iterable[Event]) -> None:
        """Add events to those pending. git ignores them, so this never dirties the work tree."""
        try:
            folder = self._pending_folder()
            with locked(folder):
                _append(folder / f"{self._clone()}.jsonl", "".join(map(to_line, events)).encode())
        except OSError as error:
            raise from_os_error(error, f"add to the ledger in {self._vault.root / PENDING}") from error

    @contextmanager
    def settling(self, keep_back: Callable[[list[Event]], set[str]]) -> Iterator[None]:
        """Move what is pending into this clone's file, to be committed inside the block; an error puts it back.

        `keep_back` gives the ids of the events that must stay out of it.
        Call it under the vault's lock. A crash leaves events in both places, which is harmless: they count once.
        """
        try:
            waiting = self._set_aside()
            own = self._vault.locate(self.own_file)
            size = own.stat().st_size if own.exists() else 0
            events = _read_lines(waiting)
            kept = keep_back(list(events.values()))
            try:
                if lines := _unsettled([line for line, event in events.items() if event.id not in kept], own):
                    own.parent.mkdir(exist_ok=True)
                    _append(own, b"".join(lines), durable=True)
                yield
            except BaseException:
                _cut_back(own, size)
                raise
            if kept:
                lines = [line for line, event in events.items() if event.id in kept]
                _append(self._vault.locate(_KEPT), b"".join(lines), durable=True)
            for file in waiting:
                file.unlink(missing_ok=True)
        except OSError as error:
            raise from_os_error(error, "move pending events into the ledger") from error

    def _clone(self) -> str:
        return f"{home.machine_id()}-{self._vault.place[:8]}"

    def _files(self, folder: str) -> dict[str, os.stat_result]:
        found = {}
        try:
            with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self._vault.locate(folder)) as entries:
                for entry in entries:
                    if entry.name.endswith(".jsonl") and entry.is_file(follow_symlinks=False):
                        with suppress(FileNotFoundError):  # settled this instant
                            found[f"{folder}/{entry.name}"] = entry.stat()
        except OSError as error:
            raise from_os_error(error, f"read {self._vault.root / folder}") from error
        return found

    def _pending_folder(self) -> Path:
        folder = self._vault.locate(PENDING)
        ignore = self._vault.locate(f"{PENDING}/.gitignore")
        if not ignore.exists() or not ignore.stat().st_size:
            self._vault.locate(".memwall").mkdir(exist_ok=True)  # never the root: a vault that is gone stays gone
            folder.mkdir(exist_ok=True)
            _append(folder / ".gitignore", b"*\n")
        return folder

    def _set_aside(self) -> list[Path]:
        """Rename the pending files, so that searches can go on recording while a slow commit runs."""
        folder = self._pending_folder()
        with locked(folder):
            for name in self._files(PENDING):
                if not name.endswith(".settling.jsonl"):
                    self._vault.locate(name).rename(folder / f"{time.time_ns()}-{os.urandom(2).hex()}.settling.jsonl")
            return [self._vault.locate(name) for name in sorted(self._files(PENDING))]


def _read_lines(files: list[Path]) -> dict[bytes, Event]:
    lines = ((line, file) for file in files for line in file.read_bytes().split(b"\n"))
    return {line + b"\n": event for line, file in lines if (event := from_line(line, file))}


def _unsettled(lines: list[bytes], own: Path) -> list[bytes]:
    if not own.is_file():
        return lines
    with own.open("rb") as file:
        file.seek(max(0, own.stat().st_size - 2 * sum(map(len, lines))))
        settled = set(file)
    return [line for line in lines if line not in settled]


def _append(file: Path, data: bytes, durable: bool = False) -> None:
    with open(os.open(file, os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW, 0o666), "ab") as out:
        size = os.fstat(out.fileno()).st_size
        cut_short = size > 0 and os.pread(out.fileno(), 1, size - 1) != b"\n"
        out.write(b"\n" + data if cut_short else data)
        if durable:
            out.flush()
            os.fsync(out.fileno())


def _cut_back(file: Path, size: int) -> None:
    if size:
        os.truncate(file, size)
    else:
        file.unlink(missing_ok=True)
