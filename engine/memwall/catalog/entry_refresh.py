"""Bringing the rows of entries up to their collections, and telling the ledger what became of each."""

import json
import time
from collections import Counter
from collections.abc import Sequence

from memwall.catalog import rows
from memwall.catalog.cue_rows import add_cues, cues_of
from memwall.catalog.cues import forget_cues
from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.dating import Dates
from memwall.catalog.entry_changes import EntryChanges, Fresh
from memwall.catalog.entry_dating import EntryDating
from memwall.catalog.entry_ids import ID_LENGTH, Sighting, free_id, recognise, sighting_at
from memwall.catalog.entry_table import unclaimed
from memwall.catalog.recorder import Changed, ChangeRecorder
from memwall.catalog.warmth_table import refold_renamed
from memwall.heat.warmth import GONE
from memwall.text.addresses import address
from memwall.text.strings import nfc
from memwall.vault.root import Vault

_NEIGHBOURS = 40  # unchanged entries, enough to tell what the entries of a file have in common
_MARKED_ARCHIVED = "SELECT 1 FROM warmth WHERE key = ? AND json_extract(nullif(marks, ''), '$.archived')"


class EntryRefresh:
    """The entries of all the collections that one catch-up found changed: an entry may go from one to another."""

    def __init__(self, vault: Vault, database: Database, recorder: ChangeRecorder) -> None:
        self._vault, self._db, self._recorder = vault, database, recorder

    def apply(self, files: Sequence[tuple[Changed, EntryChanges]], emptied: Sequence[str]) -> None:
        """`emptied` are files that are gone, or are no longer collections. The files' own rows are up to date."""
        orphans = self._db.rows(f"SELECT path FROM entries WHERE file {AMONG}", among(emptied))
        left = self._take_out({path: None for (path,) in orphans} | {k: v for _, f in files for k, v in f.left.items()})
        fresh = [(file, changes, entry) for file, changes in files for entry in changes.fresh]
        arrivals = [Sighting(file.key, e.reading.prose_hash, e.likeness, after=e.after) for file, _, e in fresh]
        remembered = self._remembered(arrivals) if arrivals else []
        unchanged = {file.key: self._some_of(file.path) for file, changes in files if changes.is_known}
        found = recognise(arrivals, left, remembered, unchanged)
        edits = Counter(arrivals[at].file for at, old in found.items() if old.prose_hash != arrivals[at].prose_hash)
        grown = among(file.path for file, changes in files if changes.fresh)
        taken = {nfc(path) for (path,) in self._db.rows(f"SELECT path FROM entries WHERE file {AMONG}", grown)}
        taken |= {old.key for at, old in found.items() if old.file == arrivals[at].file}
        unusable, had = {old.key for old in (*left, *remembered)}, {old.key: old for old in left}
        datings = {file.path: self._dating(file) for file, changes in files if changes.fresh}
        copies = Counter[tuple[str, str]]()  # a log can say the same thing thousands of times
        for at, (file, changes, entry) in enumerate(fresh):
            old = found.get(at)
            old = old and had.get(old.key, old)
            wanted = old.id if old else entry.reading.prose_hash[:ID_LENGTH]
            if not old:
                copies[file.key, wanted] += 1
                wanted = free_id(wanted, file.key, taken, unusable, start=copies[file.key, wanted])
            elif old.file != file.key:
                wanted = free_id(wanted, file.key, taken)
            taken.add(address(file.key, wanted))
            is_news = changes.is_known and self._recorder.is_news(file) and edits[file.key] <= self._bulk
            arrival = arrivals[at]._replace(id=wanted)
            first = old.dates if old else None
            first = first or datings[file.path].first(entry.reading.created, entry.lines, is_news and not old)
            dates = self._told(file, entry, arrival, old, first, is_news, changes.is_known)
            self._store(file, entry, wanted, dates)
        self._bury({old.key for old in left} - {old.key for old in found.values()})
        refold_renamed(self._db, self._with_warmth({*had, *(old.key for old in found.values())}))

    @property
    def _bulk(self) -> int:
        return self._vault.config.heat.bulk

    def _told(
        self, file: Changed, entry: Fresh, now: Sighting, old: Sighting | None, dates: Dates, is_news: bool, known: bool
    ) -> Dates:
        """Tell the ledger what another clone, or a new catalog, could not work out. Returns the entry's dates."""
        tell, written = self._recorder.tell, self._recorder.written(file)
        signs = rows.signs(now.prose_hash, now.likeness, entry.reading.private)
        since = round(dates.dated, 3)
        if old is None:
            if is_news:
                tell("create", now.key, written, how="edit", since=since, **signs)
            elif known:
                tell("seen", now.key, time.time(), since=since, **signs)
            return dates
        if old.key != now.key:
            self._recorder.moved(old.key, now.key)
        is_reworded = old.prose_hash != now.prose_hash
        if is_reworded and is_news and self._recorder.is_new_text(old.key, now.prose_hash):
            tell("use", now.key, written, how="edit", was=old.prose_hash, **signs)
            # Its file does not show that it was archived, so whoever corrects it there means it to count.
            if self._db.rows(_MARKED_ARCHIVED, old.key):
                tell("mark", now.key, written, set=dict.fromkeys(("archived", "promoted_to", "superseded_by")))
        elif is_reworded or old.key != now.key or old.likeness == GONE or dates.declared != entry.reading.created:
            told = self._db.rows("SELECT prose_hash, likeness FROM warmth WHERE key = ? AND seen", now.key)
            if told != [tuple(signs.values())]:
                tell("seen", now.key, time.time(), since=since, **signs)
        changed = max(written, dates.changed) if is_reworded and is_news else dates.changed
        return dates._replace(changed=changed, declared=entry.reading.created)

    def _take_out(self, left: dict[str, str | None]) -> list[Sighting]:
        """Remove these rows, each given with the id above it, and return what they were."""
        columns = f"path, key, prose_hash, likeness, {', '.join(Dates._fields)}"
        found = self._db.rows(f"SELECT {columns} FROM notes JOIN entries USING (path) WHERE path {AMONG}", among(left))
        rows.remove(self._db, left)
        order = {path: at for at, path in enumerate(left)}
        found.sort(key=lambda row: order[row[0]])
        return [sighting_at(row[1], row[2], row[3], Dates(*row[4:]))._replace(after=left[row[0]]) for row in found]

    def _remembered(self, arrivals: list[Sighting]) -> list[Sighting]:
        """The missing entries that the ledger knows, and those of an arrival's text that the catalog saw go."""
        columns = f"key, prose_hash, {', '.join(Dates._fields)}"
        hashes = among(arrival.prose_hash for arrival in arrivals)
        gone = self._db.rows(f"SELECT {columns} FROM gone WHERE prose_hash {AMONG}", hashes)
        dates = {key: Dates(*rest) for key, _, *rest in gone}
        told = [sighting_at(*row, dates.get(row[0])) for row in unclaimed(self._db)]
        seen = [sighting_at(key, text, GONE, dates[key]) for key, text, *_ in gone]
        return [old for old in (*told, *seen) if old.id]

    def _some_of(self, path: str) -> list[str]:
        return [
            like for (like,) in self._db.rows("SELECT likeness FROM entries WHERE file = ? LIMIT ?", path, _NEIGHBOURS)
        ]

    def _dating(self, file: Changed) -> EntryDating:
        query = """SELECT dated, local AND declared IS NULL, last_used, seen
            FROM notes LEFT JOIN warmth USING (key) WHERE path = ?"""
        [(dated, is_local, last_used, seen)] = self._db.rows(query, file.path)
        written = self._recorder.written(file)
        date = written if self._recorder.has_used(file) else last_used or min(dated, seen or dated)
        return EntryDating(self._vault, file.path, written, date, bool(is_local))

    def _store(self, file: Changed, entry: Fresh, entry_id: str, dates: Dates) -> None:
        path, reading = address(file.path, entry_id), entry.reading
        rows.put_text(self._db, path, reading)
        forget_cues(self._db, [path])
        add_cues(self._db, path, cues_of(reading, is_entry=True))
        rows.put_note(self._db, path, reading, dates)
        headings = " > ".join(reading.details.headings)
        digest = rows.digest(json.dumps([reading.title, reading.body, headings, reading.details.tags]).encode())
        self._db.rows(
            "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)",
            path,
            file.path,
            entry.stamp,
            digest,
            headings,
            entry.likeness,
        )
        self._db.rows("REPLACE INTO lines VALUES (?, ?, ?)", path, entry.lines[0], entry.lines[-1])

    def _bury(self, keys: set[str]) -> None:
        """So that no later entry is taken for a rewording of these."""
        for (key,) in self._db.rows(f"SELECT key FROM warmth WHERE key {AMONG} AND likeness != ?", among(keys), GONE):
            self._recorder.tell("seen", key, time.time(), like=GONE)

    def _with_warmth(self, keys: set[str]) -> list[str]:
        return [key for (key,) in self._db.rows(f"SELECT key FROM warmth WHERE key {AMONG}", among(keys))]
