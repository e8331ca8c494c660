"""The passage table and its lexicon, kept level with the catalog, compact, and rebuilt if damaged."""

import logging
import os
import shutil
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import groupby
from typing import TypeVar

from memwall.catalog import Catalog
from memwall.embedding.vector_cache import VectorCache
from memwall.search.store.lexicon import Lexicon
from memwall.search.store.rows import Row, rows
from memwall.search.store.table import FAILURES, NAME, PassageTable
from memwall.system.errors import SANDBOX_CURE, MemwallError
from memwall.system.heap import trim_heap
from memwall.system.home import private_folder
from memwall.system.lock import locked
from memwall.vault.root import Vault

FORMAT = 4  # of the rows, their terms and their passages
COMPACT_AFTER = 16  # writes
ROWS_A_WRITE = 10_000
UNINDEXED_ROWS = 300  # rows outside the full-text index are read one by one at every search
_MASK = " redact "  # what a masked secret leaves among the terms

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class PassageIndex:
    """Writers take the folder's lock, which binds other processes too, and then `reading`. Readers take `reading`."""

    def __init__(self, vault: Vault) -> None:
        self._home = private_folder(vault.cache / f"passages-v{FORMAT}")
        self._holder = vault.place
        self._on_disk = os.access(self._home, os.W_OK)
        self._may_copy = not self._on_disk
        self._table: PassageTable | None = None
        self._version: tuple[int, int] | None = None
        self._revision: object = None
        self._stamps: dict[str, str] = {}
        self._writers = threading.RLock()
        self._busy = False
        self._writes = self._unindexed_rows = 0
        self.reading = threading.RLock()
        self.lexicon = Lexicon()
        self.cache: VectorCache | None = None

    @property
    def table(self) -> PassageTable:
        if (table := self._table) is None:
            raise LookupError("another thread is rebuilding the table")
        return table

    @property
    def embedded(self) -> int:
        return self.lexicon.passages.total() - self.lexicon.waiting

    @property
    def untidy(self) -> bool:
        return self._writes >= COMPACT_AFTER or self._unindexed_rows >= UNINDEXED_ROWS

    def with_recovery(self, catalog: Catalog, work: Callable[[], Result]) -> Result:
        """Come level with the catalog, then do `work`. On a failure: reopen, then rebuild, then do without the disk."""
        for remedy in (self._close, self.discard, self._leave_disk, None):
            try:
                self._catch_up(catalog)
                return work()
            except FAILURES as error:
                log.info("the search index failed", exc_info=True)
                if remedy is None:
                    cure = f"Check the free space and the permissions of {self._home}, then run `memwall index`."
                    raise MemwallError(
                        f"The search index cannot be built: {error}", f"{cure} {SANDBOX_CURE}"
                    ) from error
                (self._leave_disk if "No space left" in str(error) else remedy)()
        raise AssertionError

    def use_model(self, catalog: Catalog, model_id: str, width: int) -> None:
        """Hold this model's vectors from now on, starting with those that are cached."""
        if self.table.model_id == model_id:
            return
        with self._writing():
            if self.table.model_id != model_id:  # another thread may have been here first
                cache = self._switch_to(model_id, width)
                cached = cache.keys()
                self.rewrite(catalog, {path for path, key, _ in self.table.scan("path", "key") if key in cached})

    def rewrite(self, catalog: Catalog, paths: Collection[str]) -> None:
        """Store these notes again, with the vectors that the cache now has for them."""
        with self._writing():
            self._write(catalog, [path for path in paths if path in self._stamps])

    def tidy(self, thoroughly: bool = False) -> None:
        """Compact if enough has been written to slow searches or fill the disk."""
        due = self.untidy or (thoroughly and self._writes > 0)
        if due:
            with self._writing():
                self.table.compact(0 if self.lexicon.waiting else self.embedded)
                with self.reading:
                    self.table.drop_old_versions()
                self._writes = self._unindexed_rows = 0
        if due or thoroughly:
            self._sync_cache()
            trim_heap()

    def discard(self) -> None:
        with self._locked(), self.reading:
            self._close()
            if self._on_disk:
                shutil.rmtree(self._home / "lance", ignore_errors=True)

    def _close(self) -> None:
        with self._writers, self.reading:
            self._table = self._version = self._revision = None

    def _leave_disk(self) -> None:
        self._close()
        self._on_disk = False

    def _catch_up(self, catalog: Catalog) -> None:
        revision = catalog.revision()
        if revision == self._revision and (self._busy or self._version == self._latest()):
            return
        with self._writing():
            revision, self._stamps = catalog.revision(), catalog.whole.memory_digests()
            known = self.lexicon.notes
            changed = [path for path, stamp in self._stamps.items() if path not in known or known[path].stamp != stamp]
            self._write(catalog, changed + [path for path in known if path not in self._stamps])
            self._revision = revision

    def _write(self, catalog: Catalog, paths: Sequence[str]) -> None:
        left = set(paths)
        stamps = {path: self._stamps[path] for path in paths if path in self._stamps}
        for batch in _batches(rows(catalog.whole, stamps)):
            if exposed := self._newly_secret(batch):
                self._purge(catalog, exposed, batch)
                return
            self._replace({row.path for row in batch}, batch)
            left -= {row.path for row in batch}
        if left & self.lexicon.notes.keys():
            self._replace(left, [])

    def _replace(self, paths: set[str], batch: list[Row]) -> None:
        vectors = self.cache.get(row.key for row in batch) if self.cache else {}
        with self.reading:
            was_empty = not self.lexicon.notes
            self.table.replace(paths & self.lexicon.notes.keys(), batch, vectors)
            for path in paths:
                self.lexicon.remove(path)
            self.lexicon.add((r.path, r.position, r.stamp, r.language, r.terms, r.key in vectors) for r in batch)
        self._writes += 1
        self._unindexed_rows += 0 if was_empty else len(batch)

    def _newly_secret(self, batch: list[Row]) -> set[str]:
        """Notes in which words that were stored in the clear have given way to a mask."""
        exposed = set()
        for path, some in groupby(batch, key=lambda row: row.path):
            if (indexed := self.lexicon.notes.get(path)) and _MASK in (now := "".join(row.terms for row in some)):
                before = "".join(indexed.terms)
                if now.count(_MASK) > before.count(_MASK) and set(before.split()) - set(now.split()):
                    exposed.add(path)
        return exposed

    def _purge(self, catalog: Catalog, exposed: set[str], batch: list[Row]) -> None:
        """Start a new table without the exposed text, since deleted rows linger in LanceDB's files."""
        with self.reading:
            model_id, width = self.table.model_id, self.table.width
            if self.cache:
                stored = {key for path, key, _ in self.table.scan("path", "key") if path in exposed}
                self.cache.forget(stored - {row.key for row in batch})
            self.discard()
            self._open()
            if model_id:
                self._switch_to(model_id, width)
            self._write(catalog, list(self._stamps))

    def _switch_to(self, model_id: str, width: int) -> VectorCache:
        with self.reading:
            self.table.use_model(model_id, width)
            self.lexicon.lose_vectors()
            self.cache = VectorCache(model_id)
            return self.cache

    def _sync_cache(self) -> None:
        """Tell the cache which vectors are in use, and give it back any that it has lost."""
        with self._writing():
            if self.cache is None:
                return
            stored = dict(self.table.scan("key"))
            self.cache.hold(self._holder, set(stored))
            if lost := {key for key, embedded in stored.items() if embedded} - self.cache.keys():
                for keys, vectors in self.table.vectors("key"):
                    self.cache.put(self._holder, {key: v for key, v in zip(keys, vectors, strict=True) if key in lost})

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._writers, locked(private_folder(self._home)) if self._on_disk else nullcontext():
            yield

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._locked():
            if self._busy:
                yield
                return
            if self._version is None or self._version != self._latest():  # another process has written
                with self.reading:
                    self._open()
                    self._revision = None
            self._busy = True
            try:
                yield
                self._version = self._latest()
            finally:
                self._busy = False

    def _latest(self) -> tuple[int, int] | None:
        """The table's version, with its folder's age: a rebuilt table repeats the old one's numbers."""
        try:
            born = (self._home / "lance").stat().st_mtime_ns if self._on_disk else 0
        except OSError:
            return None
        table = self._table
        return (born, table.latest_version()) if table else None

    def _open(self) -> None:
        self._table = PassageTable(self._home / "lance") if self._on_disk else self._in_memory()
        self._writes = self.table.versions() - 1
        lexicon = Lexicon()
        lexicon.add(self.table.scan("path", "position", "stamp", "language", "terms"))
        self.lexicon = lexicon
        self.cache = VectorCache(self.table.model_id) if self.table.model_id else None

    def _in_memory(self) -> PassageTable:
        """A table in memory: a copy of the stored one, where that can be read but not written (a sandbox)."""
        may_copy, self._may_copy = self._may_copy, False  # once: whatever fails later may be the copy's fault
        with suppress(*FAILURES):
            if may_copy and (self._home / "lance" / f"{NAME}.lance").exists():
                table = PassageTable(None)
                table.copy_from(PassageTable(self._home / "lance"))
                return table
        return PassageTable(None)


def _batches(all_rows: Iterator[Row]) -> Iterator[list[Row]]:
    """The rows in batches of about ROWS_A_WRITE, none of which splits a note."""
    batch: list[Row] = []
    for row in all_rows:
        if row.position == 0 and len(batch) >= ROWS_A_WRITE:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
