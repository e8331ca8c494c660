"""Reading a great many files on all the cores.

Helper processes claim the files a batch at a time, and each writes what it reads to a nameless file. The catalog's own
process never waits for one: when its next batch is not there yet, it claims another and reads that. So a helper that
is slow, is killed or cannot be started costs only time. Helpers are started afresh, since a process with threads
cannot safely fork, and they need no socket, semaphore or shared memory, which a sandbox may forbid.
"""

import gc
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

import memwall
from memwall.catalog.file_reading import FileReading, read_files
from memwall.catalog.rows import digest
from memwall.catalog.stamps import recipe
from memwall.system.cores import core_count
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.vault.root import Vault

_BATCH = 32  # files
_MOST_IN_HAND = 50  # batches
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_LENGTH = 8  # bytes, before each batch in a helper's file

Batch = dict[tuple[str, str], FileReading]  # by path and digest


class ReadAhead:
    """The readings of `paths`, to be taken in that order. Any may be passed over."""

    def __init__(self, vault: Vault, paths: Sequence[str], job: IO[bytes], outputs: list[IO[bytes]]) -> None:
        self._vault, self._paths, self._job = vault, paths, job
        self._batch_of = {path: place // _BATCH for place, path in enumerate(paths)}
        self._read_to = dict.fromkeys(outputs, 0)
        self._in_hand: dict[int, Batch] = {}
        self._current = -1

    def take(self, path: str, its_digest: str) -> FileReading | None:
        """None where the caller has to read the file itself, as when it has changed since a helper did."""
        if (wanted := self._batch_of.get(path)) is None:
            return None
        if wanted != self._current:
            self._current = wanted
            self._in_hand = {number: batch for number, batch in self._in_hand.items() if number >= wanted}
            while wanted not in self._in_hand and len(self._in_hand) < _MOST_IN_HAND:
                if not (self._collect() or self._read_another()):
                    break
        return self._in_hand.get(wanted, {}).get((path, its_digest))

    def _collect(self) -> bool:
        """Takes one finished batch from each helper that has one."""
        before = dict(self._read_to)
        for output, start in before.items():
            size = int.from_bytes(os.pread(output.fileno(), _LENGTH, start))
            if size and start + _LENGTH + size <= os.fstat(output.fileno()).st_size:
                number, batch = pickle.loads(os.pread(output.fileno(), size, start + _LENGTH))
                self._in_hand[number], self._read_to[output] = batch, start + _LENGTH + size
        return self._read_to != before

    def _read_another(self) -> bool:
        for number, paths in _claims(self._job.fileno(), self._paths):
            if number >= self._current:
                self._in_hand[number] = _read_batch(self._vault, paths)
                return True
        return False


@contextmanager
def reading_ahead(vault: Vault, paths: Sequence[str], helpers: int) -> Iterator[ReadAhead | None]:
    """With up to this many helpers, which end with the block. None where the cache cannot be written."""
    with ExitStack() as stack:
        job, outputs = None, list[IO[bytes]]()
        with suppress(OSError):
            job = stack.enter_context(tempfile.TemporaryFile(buffering=0, dir=vault.cache))
            pickle.dump((vault.root, paths, _identity(vault), os.getpid()), job)
            job.seek(0)
            for _ in range(min(helpers, core_count() - 1)):
                output = stack.enter_context(tempfile.TemporaryFile(dir=vault.cache))
                # -P: the working directory may be a vault, whose files must never be importable.
                command = [sys.executable, "-P", "-m", __name__]
                helper = subprocess.Popen(command, stdin=job, stdout=output, stderr=subprocess.DEVNULL)
                stack.callback(helper.wait)
                stack.callback(helper.kill)
                outputs.append(output)
        yield ReadAhead(vault, paths, job, outputs) if job else None


def _claims(job: int, paths: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    """The batches that nobody has claimed. All share one position in the job's file, and it serves as their counter."""
    while (number := os.lseek(job, 1, os.SEEK_CUR) - 1) * _BATCH < len(paths):
        yield number, paths[number * _BATCH : (number + 1) * _BATCH]


def _read_batch(vault: Vault, paths: Sequence[str]) -> Batch:
    files = {}
    for path in paths:
        with suppress(MemwallError):  # the catalog meets it again, and tells the user
            if (data := read_if_there(vault.root / path)) is not None:
                files[path] = data
    return {(path, digest(files[path])): reading for path, reading in read_files(files, vault.config).items()}


def _identity(vault: Vault) -> tuple[str, str]:
    """A helper that finds another memwall, or another config, would read differently."""
    return os.path.realpath(memwall.__file__), recipe(vault.config)


def _help() -> None:
    root, paths, identity, parent = pickle.loads(os.pread(0, os.fstat(0).st_size, 0))
    if _identity(vault := Vault(Path(root))) != identity:
        return
    gc.freeze()  # what was imported need not be walked again and again
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for number, some in _claims(0, paths):
        data = pickle.dumps((number, _read_batch(vault, some)))
        sys.stdout.buffer.write(len(data).to_bytes(_LENGTH) + data)
        sys.stdout.buffer.flush()
        if os.getppid() != parent:
            return


if __name__ == "__main__":
    _help()
