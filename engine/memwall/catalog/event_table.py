"""The ledger's events in the catalog, and each note's warmth folded from them."""

import json
import os
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from memwall.catalog.database import AMONG, Database, among
from memwall.heat.events import Event, from_line
from memwall.heat.ledger import LEDGER, Ledger
from memwall.heat.moves import Move, Moves
from memwall.heat.warmth import FOLDED_TYPES, Warmth, fold
from memwall.system.errors import from_os_error
from memwall.text.addresses import file_in
from memwall.vault.root import Vault

_COLUMNS = "id, time, type, path, actor, data, day"
_UNSENT = ""  # the source of an event that is in no ledger file yet
_UPSERT = f"""INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET source = excluded.source WHERE source NOT LIKE '{LEDGER}/%'"""
_LONGEST_LINE = 4_000_000


class EventTable:
    def __init__(self, database: Database) -> None:
        self._db = database

    def is_behind(self, vault: Vault) -> bool:
        return _stamps(Ledger(vault).files()) != dict(self._db.rows("SELECT name, stamp FROM ledger_files"))

    def take_in(self, vault: Vault) -> None:
        """Read what was added to the ledger's files, and forget what a checkout took out of them."""
        stamps = _stamps(Ledger(vault).files())
        known = {name: rest for name, *rest in self._db.rows("SELECT * FROM ledger_files")}
        touched: set[str] = set()
        intact = {
            n for n in known if n in stamps and (known[n][0] == stamps[n] or _only_grew(vault.root / n, *known[n][1:]))
        }
        for name in known.keys() - intact:
            touched |= self._delete("source = ?", name)
            self._db.rows("DELETE FROM ledger_files WHERE name = ?", name)
        lost, last = len(intact) < len(known), self._last_row()
        for name, stamp in stamps.items():
            # What a ledger file lost may still be pending, so those short files are read again.
            resume = name in intact and (name.startswith(LEDGER) or not lost)
            if not resume or known[name][0] != stamp:
                self._read(vault.root / name, name, stamp, known[name][1] if resume else 0)
        self.refold(touched | self._warmed_after(last) | self._retract())

    def add_unsent(self, events: Collection[Event]) -> None:
        last = self._last_row()
        self._db.many(_UPSERT, (_row(event, _UNSENT) for event in events))
        self.refold(self._warmed_after(last))

    def unsent(self) -> list[Event]:
        return _events(self._db.rows(f"SELECT {_COLUMNS} FROM events WHERE source = ?", _UNSENT))

    def moves(self) -> Moves:
        rows = self._db.rows("SELECT time, json_extract(data, '$.was'), path FROM events WHERE type = 'move'")
        return Moves(
            (Move(*row) for row in rows if isinstance(row[1], str)),
            lambda key: bool(self._db.rows("SELECT 1 FROM notes WHERE key = ?", key)),
        )

    def refold(self, keys: Collection[str]) -> None:
        if keys:
            related = self.moves().related(keys)
            folded = self.warmth(related)
            marked = dict(
                self._db.rows(f"SELECT key, marks FROM warmth WHERE key {AMONG} AND marks != ''", among(related))
            )
            if marked != {key: warmth.marks for key, warmth in folded.items() if warmth.marks}:
                self._db.revise()
            self._db.rows(f"DELETE FROM warmth WHERE key {AMONG}", among(related))
            self._db.many("REPLACE INTO warmth VALUES (?, ?, ?, ?, ?, ?, ?)", ((key, *w) for key, w in folded.items()))

    def warmth(self, keys: Iterable[str], until: float = float("inf")) -> dict[str, Warmth]:
        """Folded afresh from the events, one group of renames at a time so that a long ledger takes little memory."""
        moves, folded, done = self.moves(), {}, set[str]()
        query = f"SELECT {_COLUMNS} FROM events WHERE path {AMONG} AND +type IN {FOLDED_TYPES} AND +time <= ?"
        for key in keys:
            if key not in done:
                done |= (related := moves.related([key]))
                by_note = defaultdict(list)
                for event in _events(self._db.rows(query, among(related), until)):
                    by_note[moves.follow(event.path, event.time)].append(event)
                folded.update({note: fold(events) for note, events in by_note.items()})
        return folded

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
        query = f"SELECT {_COLUMNS} FROM events WHERE {' AND '.join(given) or 1} ORDER BY time DESC, rowid DESC LIMIT ?"
        rows = self._db.rows(query, *given.values(), -1 if limit is None or key else limit)
        events = (event._replace(path=moves.follow(event.path, event.time)) for event in _events(rows))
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

    def _read(self, file: Path, name: str, stamp: int, offset: int) -> None:
        def rows(source: BinaryIO) -> Iterator[tuple[Any, ...]]:
            nonlocal offset
            while line := source.readline(_LONGEST_LINE):
                if line.endswith(b"\n") or len(line) == _LONGEST_LINE:  # else it may still be being written
                    offset += len(line)
                if event := from_line(line, file):
                    yield _row(event, name)

        try:
            with file.open("rb") as source:
                source.seek(offset)
                self._db.many(_UPSERT, rows(source))
                self._db.rows(
                    "REPLACE INTO ledger_files VALUES (?, ?, ?, ?)", name, stamp, offset, _checksum(source, offset)
                )
        except FileNotFoundError:
            return  # settled this instant; the next catch-up finds where it went
        except OSError as error:
            raise from_os_error(error, f"read {file}") from error

    def _last_row(self) -> int:
        return int(self._db.rows("SELECT ifnull(max(rowid), 0) FROM events")[0][0])

    def _warmed_after(self, row: int) -> set[str]:
        """The notes whose warmth the later rows can change. An event that only went to another file keeps its row."""
        query = f"SELECT DISTINCT +path FROM events WHERE rowid > ? AND +type IN {(*FOLDED_TYPES, 'move')}"
        return {path for (path,) in self._db.rows(query, row)}

    def _retract(self) -> set[str]:
        """The ledger only grows, so an undo adds an event that names those it takes back."""
        retracted = "SELECT value FROM events AS r, json_each(r.data, '$.ids') WHERE r.type = 'retract'"
        return self._delete(f"id IN ({retracted})")

    def _delete(self, condition: str, *values: object) -> set[str]:
        """Returns the events' paths. (RETURNING needs a newer SQLite than some servers have.)"""
        paths = {path for (path,) in self._db.rows(f"SELECT DISTINCT path FROM events WHERE {condition}", *values)}
        if paths:
            self._db.rows(f"DELETE FROM events WHERE {condition}", *values)
        return paths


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


def _row(event: Event, source: str) -> tuple[Any, ...]:
    woke = event.type == "use" and event.data.get("woke") is True
    try:
        data = json.dumps(event.data, allow_nan=False)
    except ValueError:
        data = "{}"
    return (*event[:5], data, event.day, source, woke)


def _events(rows: list[Any]) -> list[Event]:
    """One call to the JSON parser for all: a well-used note has thousands."""
    parsed = json.loads(f"[{','.join(row[5] for row in rows)}]")
    return [Event._make((*row[:5], data, row[6])) for row, data in zip(rows, parsed, strict=True)]
