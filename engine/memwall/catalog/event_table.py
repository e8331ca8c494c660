"""The ledger's events in the catalog: taking them in from its files, and looking them up."""

import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.event_rows import NO_USE, SELECT, as_events, insert, last_row, moves_in
from memwall.catalog.warmth_table import Folding
from memwall.heat.events import Event, from_line
from memwall.heat.ledger import LEDGER, Ledger
from memwall.heat.moves import Moves
from memwall.system.errors import from_os_error
from memwall.text.addresses import file_in
from memwall.vault.root import Vault

_UNSENT = ""  # the source of an event that is in no ledger file yet
_LONGEST_LINE = 4_000_000
_EVENTS_AT_ONCE = 500
_LONG_LEDGER = 200_000  # bytes
_FROM_OUTSIDE = "source = ? AND source NOT GLOB '*/ledger/*'"  # the index of sources leaves out the ledger's own files
_REPEATED = "rowid NOT IN (SELECT min(rowid) FROM events GROUP BY id)"
# The ledger only grows, so an undo adds an event that names those it takes back.
_RETRACTIONS = f"SELECT data FROM events WHERE type = 'retract' AND {NO_USE}"
_RETRACTED = f"id IN (SELECT value FROM ({_RETRACTIONS}), json_each(data, '$.ids'))"


class EventTable:
    def __init__(self, database: Database) -> None:
        self._db = database

    def is_behind(self, vault: Vault) -> bool:
        return _stamps(Ledger(vault).files()) != dict(self._db.rows("SELECT name, stamp FROM ledger_files"))

    def take_in(self, vault: Vault) -> None:
        """Read what was added to the ledger's files, and forget what a checkout took out of them."""
        files, folding = Ledger(vault).files(), Folding(self._db)
        stamps = _stamps(files)
        known = {name: rest for name, *rest in self._db.rows("SELECT * FROM ledger_files")}
        intact = {
            n for n in known if n in stamps and (known[n][0] == stamps[n] or _only_grew(vault.root / n, *known[n][1:]))
        }
        for name in known.keys() - intact:
            folding.replay(self._delete("source = ?" if name.startswith(LEDGER) else _FROM_OUTSIDE, name))
            self._db.rows("DELETE FROM ledger_files WHERE name = ?", name)
        is_bulk = sum(found.st_size for found in files.values()) > _LONG_LEDGER and not last_row(self._db)
        bulk_load = self._db.bulk_load("events", drop_repeats=lambda: folding.replay(self._delete(_REPEATED)))
        with bulk_load if is_bulk else nullcontext():
            for name, stamp in stamps.items():
                # What a ledger file lost may still be pending, so those short files are read again.
                resume = name in intact and (name.startswith(LEDGER) or len(intact) == len(known))
                if not resume or known[name][0] != stamp:
                    for events in self._read(vault.root / name, name, stamp, known[name][1] if resume else 0):
                        folding.add(insert(self._db, events, name, is_bulk))
        folding.replay(self._delete(_RETRACTED))
        folding.finish()

    def add_unsent(self, events: list[Event]) -> None:
        if events:
            folding = Folding(self._db)
            folding.add(insert(self._db, events, _UNSENT))
            folding.finish()

    def unsent(self) -> list[Event]:
        return as_events(self._db.rows(f"{SELECT} WHERE {_FROM_OUTSIDE}", _UNSENT))

    def moves(self) -> Moves:
        return moves_in(self._db)

    def select(
        self, types: Collection[str], key: str | None, since: float | None, until: float | None, limit: int | None
    ) -> list[Event]:
        """Newest first, each under the path that its note has now. A collection's are also its entries'."""
        moves = self.moves()
        inside = "SELECT DISTINCT path FROM events WHERE path > ?1 || '#' AND path < ?1 || '$'"
        names = [] if key is None else [key, *(path for (path,) in self._db.rows(inside, key))]
        plus = "" if key is None else "+"  # with a path, its index is the one to use
        conditions = {
            f"{plus}type {AMONG}": among(types) if len(types) > 1 else None,
            f"{plus}type = ?": next(iter(types)) if len(types) == 1 else None,
            f"path {AMONG}": None if key is None else among(moves.related(names)),
            f"{plus}time >= ?": since,
            f"{plus}time <= ?": until,
        }
        given = {condition: value for condition, value in conditions.items() if value is not None}
        where = [*given, *([NO_USE] if types and "use" not in types and key is None else [])]
        query = f"{SELECT} WHERE {' AND '.join(where) or 1} ORDER BY time DESC, rowid DESC LIMIT ?"
        rows = self._db.rows(query, *given.values(), -1 if limit is None or key else limit)
        events = (event._replace(path=moves.follow(event.path, event.time)) for event in as_events(rows))
        return [event for event in events if key in (None, event.path, file_in(event.path))][:limit]

    def has_met(self, key: str, prose_hash: str) -> bool:
        """Whether the ledger knows that this note once had this text."""
        moves = self.moves()
        query = f"""SELECT path, time FROM events WHERE path {AMONG} AND +type IN ('use', 'create')
            AND ? IN (json_extract(data, '$.hash'), json_extract(data, '$.was'))"""
        return any(moves.follow(*row) == key for row in self._db.rows(query, among(moves.related([key])), prose_hash))

    def woken(self, since: float, until: float) -> set[str]:
        moves = self.moves()
        query = "SELECT path, time FROM events INDEXED BY wakings WHERE woke AND time BETWEEN ? AND ?"
        return {moves.follow(*row) for row in self._db.rows(query, since, until)}

    def _read(self, file: Path, name: str, stamp: int, offset: int) -> Iterator[list[Event]]:
        """The events from `offset` on, some at a time. At the end, how far the file was read is stored."""

        def events_in(source: BinaryIO) -> Iterator[Event]:
            nonlocal offset
            while line := source.readline(_LONGEST_LINE):
                if line.endswith(b"\n") or len(line) == _LONGEST_LINE:  # else it may still be being written
                    offset += len(line)
                if event := from_line(line, file):
                    yield event

        try:
            with file.open("rb") as source:
                source.seek(offset)
                events = events_in(source)
                while some := list(islice(events, _EVENTS_AT_ONCE)):
                    yield some
                self._db.rows(
                    "REPLACE INTO ledger_files VALUES (?, ?, ?, ?)", name, stamp, offset, _checksum(source, offset)
                )
        except FileNotFoundError:
            return  # settled this instant; the next catch-up finds where it went
        except OSError as error:
            raise from_os_error(error, f"read {file}") from error

    def _delete(self, condition: str, *values: object) -> set[str]:
        """Returns the paths that the events named. (RETURNING needs a newer SQLite than some servers have.)"""
        paths = "path, iif(type = 'move', json_extract(data, '$.was'), NULL)"
        if named := self._db.rows(f"SELECT DISTINCT {paths} FROM events WHERE {condition}", *values):
            self._db.rows(f"DELETE FROM events WHERE {condition}", *values)
        return {path for row in named for path in row if isinstance(path, str)}


def _stamps(files: dict[str, os.stat_result]) -> dict[str, int]:
    return {name: hash((found.st_size, found.st_mtime_ns, found.st_ino)) for name, found in files.items()}


def _checksum(source: BinaryIO, offset: int) -> int:
    """Of the bytes just before `offset`; they hold random ids, so another history cannot match them."""
    start = max(0, offset - 1024)
    return zlib.crc32(os.pread(source.fileno(), offset - start, start))


def _only_grew(file: Path, offset: int, checksum: int) -> bool:
    try:
        with file.open("rb") as source:
            return _checksum(source, offset) == checksum
    except OSError:
        return False
