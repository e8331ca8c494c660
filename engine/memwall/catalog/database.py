"""The catalog's SQLite file: its tables, and a connection that survives the file's loss or damage."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from memwall.system.errors import MemwallError
from memwall.system.waiting import announced

FORMAT = 11  # part of the file's name, so that versions of memwall never meet in one file
_PATIENCE = 300.0  # another process may be reading a large vault for the first time
_READING_KB, _WRITING_KB = 2_000, 64_000  # of page cache: a long ledger goes into its indexes in no order
_SETTINGS = "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, stamp, digest, left_out) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (
    path TEXT PRIMARY KEY, key TEXT, title, kind, tier, importance, pinned, private, secret, archived, project, scope,
    summary, tokens, dated, born, changed, declared, local, prose_hash, inode, entries, lesson
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS notes_by_key ON notes (key);
CREATE INDEX IF NOT EXISTS closed ON notes (private, secret, scope) WHERE private OR secret OR scope != '';
CREATE TABLE IF NOT EXISTS texts (path TEXT PRIMARY KEY, line, details, body);
CREATE TABLE IF NOT EXISTS entries (path TEXT PRIMARY KEY, file TEXT, stamp, digest, headings, likeness) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS entries_by_file ON entries (file, stamp);
CREATE TABLE IF NOT EXISTS lines (path TEXT PRIMARY KEY, line, end) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS gone (
    key TEXT PRIMARY KEY, prose_hash, dated, born, changed, declared, local, private, scope
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS ledger_files (name TEXT PRIMARY KEY, stamp, offset, checksum) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS events (id TEXT, time REAL, type TEXT, path TEXT, actor, data, day, source TEXT, woke);
CREATE UNIQUE INDEX IF NOT EXISTS events_by_id ON events (id);
CREATE INDEX IF NOT EXISTS events_by_path ON events (path);
CREATE INDEX IF NOT EXISTS events_by_type ON events (type, time) WHERE type != 'use';
CREATE INDEX IF NOT EXISTS events_by_time ON events (time);
CREATE INDEX IF NOT EXISTS events_by_source ON events (source) WHERE source NOT GLOB '*/ledger/*';
CREATE INDEX IF NOT EXISTS wakings ON events (time) WHERE woke;
CREATE TABLE IF NOT EXISTS warmth (
    key TEXT PRIMARY KEY, last_used, days_used, seen, prose_hash, likeness, marks
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS known_entries ON warmth (likeness, prose_hash) WHERE likeness != '';
CREATE TABLE IF NOT EXISTS tallies (key TEXT PRIMARY KEY, tally);
CREATE TABLE IF NOT EXISTS quotes (id INTEGER PRIMARY KEY, path TEXT, words, end, verbatim);
CREATE INDEX IF NOT EXISTS quotes_by_path ON quotes (path);
CREATE TABLE IF NOT EXISTS quote_keys (key TEXT, quote INTEGER, PRIMARY KEY (key, quote)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS keys_by_quote ON quote_keys (quote);
CREATE TABLE IF NOT EXISTS triggers (path TEXT, name, written, PRIMARY KEY (path, name, written)) WITHOUT ROWID;
"""
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_REFUSED = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_MISMATCH)
AMONG = "IN (SELECT value FROM json_each(?))"  # takes `among(...)`: there is no limit to how many

Result = TypeVar("Result")


def among(values: Iterable[str]) -> str:
    return json.dumps(list(values))


class Database:
    """One connection, which threads take turns at."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._file = folder / f"catalog-{FORMAT}.sqlite"
        self._warn = warn
        self._turn = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self.in_memory = self._may_copy = self._file.exists() and not os.access(folder, os.W_OK)
        self._inode = 0

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._turn:
            return self._connected().execute(sql, values).fetchall()

    def many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._turn:
            self._connected().executemany(sql, rows)

    def get(self, key: str) -> Any:
        return next((value for (value,) in self.rows("SELECT value FROM meta WHERE key = ?", key)), None)

    def put(self, key: str, value: object) -> None:
        self.rows("REPLACE INTO meta VALUES (?, ?)", key, value)

    def revise(self) -> None:
        """Note that a memory has changed."""
        self.put("revision", max(time.time_ns() // 1000, (self.get("revision") or 0) + 1))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._turn, self._connected() as connection:
            with announced(f"Waiting for another memwall to finish with {self._file}."):
                connection.execute("BEGIN IMMEDIATE")
            connection.execute(f"PRAGMA cache_size = -{_WRITING_KB}")
            yield
            connection.execute(f"PRAGMA cache_size = -{_READING_KB}")

    @contextmanager
    def bulk_load(self, table: str, drop_repeats: Callable[[], None]) -> Iterator[None]:
        """Within a transaction: the table's indexes are built after the block, at far less cost than row by row.

        Meanwhile nothing keeps its rows unique, so `drop_repeats` is called if they turn out not to be.
        """
        indexes = self.rows("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ?", table)
        for name, _ in indexes:
            self.rows(f"DROP INDEX {name}")
        yield
        for _, sql in indexes:
            try:
                self.rows(sql)
            except sqlite3.IntegrityError:
                drop_repeats()
                self.rows(sql)

    def with_recovery(self, work: Callable[[], Result], refill: Callable[[], None]) -> Result:
        """Do `work`. A damaged file is replaced, and one that cannot be written gives way to memory."""
        with self._turn:
            for attempt in range(3):
                try:
                    if self._reconnect_if_replaced() or attempt:
                        refill()
                    return work()
                except (sqlite3.DatabaseError, UnicodeDecodeError, json.JSONDecodeError) as error:
                    failure = error
                    if self._connection and self._connection.in_transaction:
                        raise  # to the call that began the transaction
                    if _code(error) in _REFUSED and self._is_sound():
                        cure = "This is a bug in memwall; please report it. The catalog was left as it is."
                        raise MemwallError(f"The catalog refused a query: {error}", cure) from error
                    self._start_over(error, give_up_on_file=attempt > 0)
            raise MemwallError(f"The catalog cannot be built: {failure}", f"Check the disk that holds {self._file}.")

    def wipe_log(self) -> None:
        """Deleted rows are overwritten in the file, but their old pages would stay in the write-ahead log."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._turn:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            where = ":memory:" if self.in_memory else self._file
            self._connection = sqlite3.connect(where, _PATIENCE, isolation_level=None, check_same_thread=False)
            self._inode = self._current_inode()
            if self._may_copy:
                self._copy_file_into(self._connection)
            self._connection.executescript(_SETTINGS)
            if not self._connection.execute("PRAGMA user_version").fetchone()[0]:
                self._create_tables(self._connection)
        return self._connection

    def _copy_file_into(self, connection: sqlite3.Connection) -> None:
        """Where the file may only be read, as in a sandbox, a copy of it spares reading every note."""
        for how in ("mode=ro", "immutable=1"):  # the first needs the log that a running writer keeps
            with suppress(sqlite3.Error), closing(sqlite3.connect(f"{self._file.as_uri()}?{how}", 1, uri=True)) as file:
                file.execute("BEGIN")
                file.execute("SELECT 1 FROM meta")  # `backup` itself would wait for a lock without end
                file.backup(connection)
                return

    def _create_tables(self, connection: sqlite3.Connection) -> None:
        with suppress(sqlite3.OperationalError):  # of two processes that race here, one is enough
            connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} PRAGMA user_version = {FORMAT}; COMMIT;")

    def _current_inode(self) -> int:
        try:
            return os.stat(self._file).st_ino
        except OSError:
            return 0

    def _reconnect_if_replaced(self) -> bool:
        if not self._connection or self.in_memory or self._connection.in_transaction:
            return False
        if self._current_inode() == self._inode:
            return False
        self.close()
        with suppress(OSError):
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return True

    def _is_sound(self) -> bool:
        """Damage can also show as an ordinary SQL error, such as a table that is missing."""
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(sqlite3.connect(":memory:")) as new:
            new.executescript(_SCHEMA)
            schema = "SELECT sql FROM sqlite_master ORDER BY name"
            return self.rows(schema) == new.execute(schema).fetchall() and self.rows("PRAGMA quick_check") == [("ok",)]
        return False

    def _start_over(self, error: Exception, give_up_on_file: bool) -> None:
        self.close()
        self._may_copy = False
        if _code(error) in (*_DAMAGED, *_REFUSED) and not give_up_on_file:
            for suffix in ("-wal", "-shm", ""):
                with suppress(OSError):
                    os.unlink(f"{self._file}{suffix}")
        else:
            self.in_memory = True
            cure = "Make it writable, or free some disk space."
            self._warn(f"{self._file} cannot be used ({error}), so every note is read afresh. {cure}")


def _code(error: Exception) -> int:
    """Text that does not decode is damage. An error of Python's own driver is a wrong query."""
    unknown = sqlite3.SQLITE_ERROR if isinstance(error, sqlite3.Error) else sqlite3.SQLITE_CORRUPT
    return sqlite3.SQLITE_CORRUPT if "decode" in str(error) else getattr(error, "sqlite_errorcode", unknown) & 0xFF
