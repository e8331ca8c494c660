"""Bringing the catalog's rows up to the files."""

import hashlib
import json
import os
import time

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.dating import Dates
from memwall.catalog.event_table import EventTable
from memwall.catalog.origins import Arrival, Departure, origins
from memwall.catalog.recorder import Changed, ChangeRecorder
from memwall.catalog.stamps import Difference, settled_stamp
from memwall.heat.events import Event
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.vault.note import NotANote, read_note
from memwall.vault.root import Vault


class Refresh:
    """Reads the changed files into the catalog, inside one transaction."""

    def __init__(self, vault: Vault, database: Database, difference: Difference, actor: str) -> None:
        self._vault, self._db, self._difference, self._actor = vault, database, difference, actor
        self._removed = list(difference.removed)
        self.unreadable: dict[str, str] = {}

    def apply(self) -> list[Event]:
        """Returns what the ledger should be told."""
        changed = [entry for path, found in self._difference.stale.items() if (entry := self._read(path, found))]
        departed = self._remove()
        if not changed and not departed:
            return []
        known = self._known([entry.path for entry in changed])
        arrivals = [_arrival(entry) for entry in changed if entry.path not in known]
        moved = origins(self._db, arrivals, departed)
        recorder = ChangeRecorder(self._vault, self._db, self._difference, changed, self._actor)
        for entry in changed:
            self._store(entry, recorder.dates(entry, known.get(entry.path) or moved.get(entry.key)))
        EventTable(self._db).refold([*(note.key for note in arrivals), *(note.key for note in departed)])
        self._db.put("revision", max(time.time_ns() // 1000, (self._db.get("revision") or 0) + 1))
        return recorder.events()

    def _read(self, path: str, found: os.stat_result) -> Changed | None:
        try:
            data = read_if_there(self._vault.root / path)
        except MemwallError as error:
            self.unreadable[path] = error.cause
            if self._difference.afresh:  # it is still owed its reading under the new config
                self._db.rows("UPDATE files SET stamp = 0, digest = 'unread' WHERE path = ?", path)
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
        return Changed(path, found, slim, rewritten)

    def _known(self, paths: list[str]) -> dict[str, Departure]:
        columns = f"path, key, prose_hash, inode, title, {', '.join(Dates._fields)}"
        rows = self._db.rows(f"SELECT {columns} FROM notes WHERE path {AMONG}", among(paths))
        return {row[0]: Departure(row[1], row[2], row[3], row[4], Dates(*row[5:])) for row in rows}

    def _remove(self) -> list[Departure]:
        """A note's dates outlast it, since it may come back, or turn up under another name."""
        departed = list(self._known(self._removed).values())
        removed = among(self._removed)
        remembered = f"key, prose_hash, {', '.join(Dates._fields)}, private, scope"
        self._db.rows(f"REPLACE INTO gone SELECT {remembered} FROM notes WHERE path {AMONG}", removed)
        self._db.rows(f"DELETE FROM files WHERE path {AMONG}", among(self._difference.removed))
        for table in ("notes", "texts"):
            self._db.rows(f"DELETE FROM {table} WHERE path {AMONG}", removed)
        return departed

    def _store(self, entry: Changed, dates: Dates) -> None:
        r = entry.reading
        facts = (r.title, r.kind, r.tier, r.importance, r.pinned, r.private, bool(r.details.secrets), r.archived)
        row = (entry.path, entry.key, *facts, r.project, r.scope, r.summary, r.tokens, *dates, r.prose_hash)
        self._db.rows(f"REPLACE INTO notes VALUES ({'?, ' * len(row)}?)", *row, _inode(entry))
        self._db.rows("DELETE FROM gone WHERE key = ?", entry.key)


def _arrival(entry: Changed) -> Arrival:
    return Arrival(entry.key, entry.reading.prose_hash, _inode(entry), entry.reading.title)


def _inode(entry: Changed) -> int:
    return entry.found.st_ino % 2**63  # SQLite's integers are signed
