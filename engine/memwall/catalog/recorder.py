"""What a changed file means for its note's heat: its dates from now on, and what the ledger is told."""

import os
import time
from typing import NamedTuple

from memwall.catalog.bursts import Burst
from memwall.catalog.database import Database
from memwall.catalog.dating import Dates, Dating
from memwall.catalog.entry_changes import EntryChanges
from memwall.catalog.event_table import EventTable
from memwall.catalog.origins import Departure
from memwall.catalog.stamps import Difference
from memwall.heat.events import Event, new_event
from memwall.text.dates import DAY
from memwall.text.strings import nfc
from memwall.vault.note import Reading
from memwall.vault.root import Vault


class Changed(NamedTuple):
    path: str
    found: os.stat_result
    reading: Reading  # without its body, which is stored by then
    rewritten: bool  # False where only the config asked for a new reading
    entries: EntryChanges | None = None  # of a collection

    @property
    def key(self) -> str:
        return nfc(self.path)


class ChangeRecorder:
    """Works out the dates and the ledger events for the files that one catch-up found changed."""

    def __init__(self, vault: Vault, database: Database, difference: Difference, changed: list[Changed], actor: str):
        self._db, self._actor, self._first = database, actor, difference.first
        self._dating = Dating(vault, database, whole_history=difference.afresh)
        written = {file.path: file.found.st_ctime for file in changed if file.rewritten and not self._first}
        self._burst = Burst(database, written, vault.config.heat.bulk)
        # The present is no earlier than a file's last change: a clock set back must not age notes for good.
        self._now = max([time.time(), *(file.found.st_ctime for file in changed)])
        self._events: list[Event] = []
        has_ledger = self._first and database.rows("SELECT 1 FROM warmth LIMIT 1")
        self._committed = self._dating.uncommitted_edits() if has_ledger else {}

    def dates(self, file: Changed, before: Departure | None) -> Dates:
        """`before` is what the note was, under this name or another."""
        if before and before.key != file.key:
            self.moved(before.key, file.key)
        dates = self._reread(file, before, before.dates) if before and before.dates else self._arrived(file)
        if dates.dated > self._now + DAY:
            self._hold_date(file.key, file.key, self._now)
        return dates

    def events(self) -> list[Event]:
        """Call it once, at the end."""
        if mistaken := self._burst.close([event.id for event in self._events if event.type == "use"]):
            self.tell("retract", "", time.time(), ids=mistaken)
        return self._events

    def written(self, file: Changed) -> float:
        return min(file.found.st_mtime, self._now)

    def has_used(self, file: Changed) -> bool:
        """Whether this pass has found the file used."""
        return any(event.type == "use" and event.path == file.key for event in self._events)

    def _arrived(self, file: Changed) -> Dates:
        written, text = self.written(file), file.reading.prose_hash
        dates = self._dating.first(file.path, file.reading, written)
        if self.is_news(file) and self.is_new_text(file.key, text):
            past = "SELECT 1 FROM warmth WHERE key = ?1 UNION SELECT 1 FROM gone WHERE key = ?1"
            if self._was_collection(file):
                return dates
            if self._db.rows(past, file.key):  # an editor replaced the file, or a new note took an old one's name
                self.tell("use", file.key, written, how="edit", hash=text)
            else:
                since = round(min(dates.dated, self._now), 3)
                self.tell("create", file.key, written, how="edit", hash=text, since=since)
        elif (
            (was := self._committed.get(file.path, text)) != text
            and not file.entries
            and self.is_new_text(file.key, text)
        ):
            self.tell("use", file.key, written, how="edit", hash=text, was=was)
        return dates

    def _reread(self, file: Changed, before: Departure, old: Dates) -> Dates:
        written, text = self.written(file), file.reading.prose_hash
        dates = old.after_reading(file.reading)
        if file.rewritten and (dates.dated > old.dated or file.reading.updated is None):
            self._hold_date(before.key, file.key, old.dated)
        if text == before.prose_hash or not self.is_news(file):
            return dates
        if not self._was_collection(file) and self.is_new_text(before.key, text):
            self.tell("use", file.key, written, how="edit", hash=text, was=before.prose_hash)
        return dates._replace(changed=max(written, dates.changed))

    def is_news(self, file: Changed) -> bool:
        return file.rewritten and not self._first and not self._burst.is_bulk(file.found.st_ctime)

    def is_new_text(self, key: str, prose_hash: str) -> bool:
        """A text that the ledger has met came by a pull, a checkout or an undo, and is no second use."""
        return not EventTable(self._db).has_met(key, prose_hash)

    def moved(self, was: str, key: str) -> None:
        self._db.rows("DELETE FROM gone WHERE key = ?", was)
        latest = "SELECT json_extract(data, '$.was'), path FROM events WHERE +type = 'move' AND path IN (?, ?)"
        if self._db.rows(f"{latest} ORDER BY +time DESC LIMIT 1", was, key) != [(was, key)]:  # else a clone told us
            self.tell("move", key, time.time(), was=was)

    def _was_collection(self, file: Changed) -> bool:
        """Then an edit is a use of the entries concerned, and not of the file; even one that leaves it empty."""
        if file.entries:
            return file.entries.is_known
        return bool(self._db.rows("SELECT 1 FROM entries WHERE file = ? LIMIT 1", file.path))

    def _hold_date(self, was: str, key: str, since: float) -> None:
        """Keep a new date, mtime or commit from warming a note that nobody used, here and on every clone."""
        settled = "SELECT 1 FROM warmth WHERE key IN (?, ?) AND (last_used IS NOT NULL OR seen <= ?)"
        if not self._db.rows(settled, was, key, since := round(since, 3)):
            self.tell("seen", key, time.time(), since=since)

    def tell(self, event_type: str, key: str, when: float, **data: object) -> None:
        self._events.append(new_event(event_type, key, when, self._actor, data))
