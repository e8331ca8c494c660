"""Bringing the catalog's rows up to the files."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from memwall.catalog import rows
from memwall.catalog.cold_privacy import as_closed_as_its_source, cold_files_to_read_again
from memwall.catalog.cue_rows import add_cues, cues_of
from memwall.catalog.cues import forget_cues
from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.dating import Dates
from memwall.catalog.entry_changes import entry_changes
from memwall.catalog.entry_refresh import EntryRefresh
from memwall.catalog.file_reading import FileReading, read_files
from memwall.catalog.origins import Arrival, Departure, origins
from memwall.catalog.recorder import Changed, ChangeRecorder
from memwall.catalog.small_edits import read_small_edit
from memwall.catalog.stamps import Difference, settled_stamp
from memwall.catalog.warmth_table import refold_renamed
from memwall.heat.events import Event
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.vault.entries import with_size_problem
from memwall.vault.root import Vault

if TYPE_CHECKING:
    from memwall.catalog.read_ahead import ReadAhead


class Refresh:
    """Reads the changed files into the catalog, inside one transaction."""

    def __init__(
        self, vault: Vault, database: Database, difference: Difference, actor: str, ahead: "ReadAhead | None"
    ) -> None:
        self._vault, self._db, self._difference, self._actor = vault, database, difference, actor
        self._ahead = ahead
        self._removed = list(difference.removed)
        self.unreadable: dict[str, str] = {}

    def apply(self) -> list[Event]:
        """Returns what the ledger should be told."""
        changed = [file for path, found in self._difference.stale.items() if (file := self._read(path, found))]
        changed += self._cold_files_of(changed)
        departed = self._remove()
        if not changed and not departed:
            return []
        known = self._known([file.path for file in changed])
        arrivals = [_arrival(file) for file in changed if file.path not in known]
        moved = origins(self._db, arrivals, departed)
        recorder = ChangeRecorder(self._vault, self._db, self._difference, changed, self._actor)
        for file in changed:
            dates = recorder.dates(file, known.get(file.path) or moved.get(file.key))
            held = file.entries.entries if file.entries else 0
            rows.put_note(self._db, file.path, file.reading, dates, _inode(file), held)
        refold_renamed(self._db, [*(note.key for note in arrivals), *(note.key for note in departed)])
        collections = [(file, file.entries) for file in changed if file.entries]
        others = [*self._removed, *(file.path for file in changed if not file.entries)]
        EntryRefresh(self._vault, self._db, recorder).apply(collections, others)
        self._db.revise()
        return recorder.events()

    def _cold_files_of(self, changed: list[Changed]) -> list[Changed]:
        """Those that have to be read again, though they are as they were."""
        known = () if self._difference.afresh else changed
        paths = {cold for file in known for cold in cold_files_to_read_again(self._db, file.path, file.reading)}
        again = []
        for path in sorted(paths.difference(self._removed, (file.path for file in changed))):
            with suppress(OSError):
                again.append(self._read(path, os.stat(self._vault.root / path), again=True))
        return list(filter(None, again))

    def _read(self, path: str, found: os.stat_result, again: bool = False) -> Changed | None:
        try:
            data = read_if_there(self._vault.root / path)
        except MemwallError as error:
            self.unreadable[path] = error.cause
            if self._difference.afresh:  # it is still owed its reading under the new config
                self._db.rows("UPDATE files SET stamp = 0, digest = 'unread' WHERE path = ?", path)
            return None
        if data is None:
            return None  # gone since the listing; the next pass will see that
        digest = rows.digest(data)
        before = [] if self._difference.first else self._db.rows("SELECT digest FROM files WHERE path = ?", path)
        rewritten = before != [(digest,)]
        if not (rewritten or again or self._difference.afresh):
            self._db.rows("UPDATE files SET stamp = ? WHERE path = ?", settled_stamp(found), path)
            return None
        config, afresh = self._vault.config, self._difference.afresh
        edit = None if afresh or b"trimmed_from" in data[:2_000] else read_small_edit(self._db, path, data, config)
        ready = FileReading(edit[0]) if edit else self._ahead and self._ahead.take(path, digest)
        reading, left_out, cues = ready or read_files({path: data}, config)[path]
        self._db.rows("REPLACE INTO files VALUES (?, ?, ?, ?)", path, settled_stamp(found), digest, left_out)
        if reading is None:
            self._removed.append(path)
            return None
        reading = as_closed_as_its_source(self._vault, reading)
        entries = edit[1] if edit else None
        if not (edit or cues):
            entries = entry_changes(self._db, path, reading, config, afresh)
        if entries:  # a collection has as many lessons as it has entries
            reading = reading._replace(lesson="", details=reading.details._replace(taught=()))
        rows.put_text(self._db, path, reading if entries else with_size_problem(path, reading, config))
        if before:
            forget_cues(self._db, [path])
        if not entries:
            add_cues(self._db, path, cues or cues_of(reading))
        slim = reading._replace(body="", details=reading.details._replace(links=(), fields={}, taught=()))
        return Changed(path, found, slim, rewritten, entries)

    def _known(self, paths: list[str]) -> dict[str, Departure]:
        columns = f"path, key, prose_hash, inode, title, {', '.join(Dates._fields)}"
        found = self._db.rows(f"SELECT {columns} FROM notes WHERE path {AMONG}", among(paths))
        return {row[0]: Departure(row[1], row[2], row[3], row[4], Dates(*row[5:])) for row in found}

    def _remove(self) -> list[Departure]:
        departed = list(self._known(self._removed).values())
        rows.remove(self._db, self._removed)
        self._db.rows(f"DELETE FROM files WHERE path {AMONG}", among(self._difference.removed))
        return departed


def _arrival(file: Changed) -> Arrival:
    return Arrival(file.key, file.reading.prose_hash, _inode(file), file.reading.title)


def _inode(file: Changed) -> int:
    return file.found.st_ino % 2**63  # SQLite's integers are signed
