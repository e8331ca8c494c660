"""Bringing the catalog up to the files: read what changed, and tell edits, moves and bulk changes apart."""

import hashlib
import json
import os
import time
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from memwall.errors import MemwallError
from memwall.heat.events import Event, new_event
from memwall.index.catalog.database import AMONG, Database, among
from memwall.index.catalog.dating import Dates, Dating
from memwall.index.catalog.event_table import EventTable
from memwall.index.catalog.origins import Arrival, Departure, origins
from memwall.index.catalog.stamps import Difference, settled_stamp
from memwall.vault.dates import DAY
from memwall.vault.files import read_if_there
from memwall.vault.note import NotANote, Reading, read_note
from memwall.vault.root import Vault
from memwall.vault.text import nfc

_AT_ONCE = 30.0  # seconds: files written this close together are one change


class _Changed(NamedTuple):
    path: str
    found: os.stat_result
    reading: Reading  # without its body, which is stored by then
    rewritten: bool  # False where only the config asked for a new reading


class Changes:
    """One pass, inside one transaction."""

    def __init__(self, vault: Vault, database: Database, difference: Difference, actor: str) -> None:
        self._vault, self._db, self._difference, self._actor = vault, database, difference, actor
        self._table = EventTable(database)
        self._now = time.time()
        self._events: list[Event] = []
        self._removed = list(difference.removed)
        self.unreadable: dict[str, str] = {}

    def apply(self) -> list[Event]:
        """Returns what the ledger should be told."""
        changed = [entry for path, found in self._difference.stale.items() if (entry := self._read(path, found))]
        departed = self._remove()
        if not changed and not departed:
            return []
        known = self._known([entry.path for entry in changed])
        arrivals = [entry for entry in changed if entry.path not in known]
        moved = origins(
            self._db,
            [Arrival(nfc(e.path), e.reading.prose_hash, e.found.st_ino, e.reading.title) for e in arrivals],
            departed,
        )
        dating = Dating(self._vault, self._db, whole_history=self._difference.afresh)
        moments = sorted(entry.found.st_ctime for entry in changed if entry.rewritten)
        for entry in changed:
            near = bisect_right(moments, entry.found.st_ctime + _AT_ONCE) - bisect_left(
                moments, entry.found.st_ctime - _AT_ONCE
            )
            before = known.get(entry.path) or moved.get(nfc(entry.path))
            self._store(entry, self._dates(entry, before, dating, bulk=near > self._vault.config.heat.bulk))
        self._table.refold([*(nfc(entry.path) for entry in arrivals), *(departure.key for departure in departed)])
        self._db.put("revision", max(time.time_ns() // 1000, (self._db.get("revision") or 0) + 1))
        return self._events

    def _read(self, path: str, found: os.stat_result) -> _Changed | None:
        try:
            data = read_if_there(self._vault.root / path)
        except MemwallError as error:
            self.unreadable[path] = error.cause
            return None
        if data is None:
            return None  # gone since the listing; the next pass will see that
        digest = hashlib.blake2b(data, digest_size=12).hexdigest()
        rewritten = self._db.rows("SELECT digest FROM files WHERE path = ?", path) != [(digest,)]
        if not rewritten and not self._difference.afresh:
            self._db.rows("UPDATE files SET stamp = ? WHERE path = ?", settled_stamp(found), path)
            return None
        try:
            reading, left_out = read_note(path, data, self._vault.config), None
        except NotANote as refusal:
            reading, left_out = None, str(refusal)
        self._db.rows("REPLACE INTO files VALUES (?, ?, ?, ?)", path, settled_stamp(found), digest, left_out)
        if reading is None:
            self._removed.append(path)
            return None
        details = json.dumps(reading.details)
        self._db.rows("REPLACE INTO texts VALUES (?, ?, ?, ?)", path, reading.body_line, details, reading.body)
        slim = reading._replace(body="", details=reading.details._replace(links=(), fields={}))
        return _Changed(path, found, slim, rewritten)

    def _known(self, paths: list[str]) -> dict[str, Departure]:
        columns = "path, key, prose_hash, inode, title, dated, born, changed, declared"
        rows = self._db.rows(f"SELECT {columns} FROM notes WHERE path {AMONG}", among(paths))
        return {row[0]: Departure(row[1], row[2], row[3], row[4], Dates(*row[5:])) for row in rows}

    def _remove(self) -> list[Departure]:
        """A note's dates outlast it, since it may come back, or turn up under another name."""
        departed = list(self._known(self._removed).values())
        self._db.many(
            "REPLACE INTO gone VALUES (?, ?, ?, ?, ?, ?)", ((d.key, d.prose_hash, *(d.dates or ())) for d in departed)
        )
        self._db.rows(f"DELETE FROM files WHERE path {AMONG}", among(self._difference.removed))
        for table in ("notes", "texts"):
            self._db.rows(f"DELETE FROM {table} WHERE path {AMONG}", among(self._removed))
        return departed

    def _dates(self, entry: _Changed, before: Departure | None, dating: Dating, bulk: bool) -> Dates:
        """A note's dates after this change, and the events that the change calls for."""
        key, reading = nfc(entry.path), entry.reading
        written = min(entry.found.st_mtime, self._now)
        is_news = entry.rewritten and not bulk and not self._difference.first
        if before and before.key != key:
            self._note_move(before.key, key)
        if before is None or before.dates is None:
            dates = dating.first(entry.path, reading, written)
            if is_news and self._is_new_text(key, reading.prose_hash):
                # A new text at a path with a past must not inherit the old one's chill.
                used_before = self._db.rows("SELECT 1 FROM warmth WHERE key = ?", key)
                self._note("use" if used_before else "create", key, written, how="edit", hash=reading.prose_hash)
        else:
            dates = before.dates.after_reading(reading)
            edited = entry.rewritten and reading.prose_hash != before.prose_hash
            if edited and is_news:
                dates = dates._replace(changed=max(written, dates.changed))
                if self._is_new_text(before.key, reading.prose_hash):
                    self._note("use", key, written, how="edit", hash=reading.prose_hash, was=before.prose_hash)
            elif entry.rewritten and (dates.dated > before.dates.dated or reading.updated is None):
                self._hold_date(before.key, key, before.dates.dated)
        if dates.dated > self._now + DAY:
            self._hold_date(key, key, self._now)
        return dates

    def _is_new_text(self, key: str, prose_hash: str) -> bool:
        """A text that the ledger has met came by a pull, a checkout or an undo, and is no second use."""
        events = self._table.select(("use", "create"), key, None, None, None)
        return not any(prose_hash in (event.data.get("hash"), event.data.get("was")) for event in events)

    def _note_move(self, was: str, key: str) -> None:
        self._db.rows("DELETE FROM gone WHERE key = ?", was)
        recorded = self._db.rows(
            "SELECT json_extract(data, '$.was'), path FROM events WHERE +type = 'move' AND path IN (?, ?)"
            " ORDER BY +time DESC LIMIT 1",
            was,
            key,
        )
        if recorded != [(was, key)]:  # else the clone that made the move has told us
            self._note("move", key, self._now, was=was)

    def _hold_date(self, was: str, key: str, since: float) -> None:
        """Keep a new date, mtime or commit from warming a note that nobody used, here and on every clone."""
        if not self._db.rows("SELECT 1 FROM warmth WHERE key IN (?, ?)", was, key):
            self._note("seen", key, self._now, since=round(since, 3))

    def _note(self, event_type: str, key: str, when: float, **data: object) -> None:
        self._events.append(new_event(event_type, key, when, self._actor, data))

    def _store(self, entry: _Changed, dates: Dates) -> None:
        r = entry.reading
        facts = (r.title, r.kind, r.tier, r.importance, r.pinned, r.private, bool(r.details.secrets), r.archived)
        row = (entry.path, nfc(entry.path), *facts, r.project, r.scope, r.summary, r.tokens, *dates, r.prose_hash)
        self._db.rows(f"REPLACE INTO notes VALUES ({'?, ' * len(row)}?)", *row, entry.found.st_ino % 2**63)
        self._db.rows("DELETE FROM gone WHERE key = ?", nfc(entry.path))
