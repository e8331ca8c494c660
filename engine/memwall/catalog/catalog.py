"""The one door to the notes and the ledger."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.event_table import EventTable
from memwall.catalog.note_table import note_named, notes_at
from memwall.catalog.records import Note, Text, details_from_json
from memwall.catalog.stamps import difference, recipe
from memwall.heat.events import Event, new_event
from memwall.heat.ledger import Ledger
from memwall.system.errors import MemwallError
from memwall.text.strings import nfc
from memwall.vault.records import Details, Reason, Skipped
from memwall.vault.root import Vault
from memwall.vault.walk import Listing, walk

if TYPE_CHECKING:
    from memwall.vault.links import Resolver

Result = TypeVar("Result")


class Catalog:
    """Any thread may use it. It catches up before its first answer; after that, whenever `catch_up` is called."""

    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self._warnings: dict[str, bool] = {}  # whether each has been taken
        self._db = Database(vault.cache, self._warn)
        self._table = EventTable(self._db)
        self._skipped: list[Skipped] | None = None

    def at(self, when: float | None) -> "Catalog":
        """The same catalog, read as at another time."""
        other = Catalog(self.vault.at(when))
        other._db, other._table, other._skipped = self._db, self._table, self._skipped
        return other

    def catch_up(self, actor: str = "") -> None:
        """Take in what changed in the config, the ledger and the notes. `actor` made the changes, if that is known."""
        self._db.with_recovery(lambda: self._catch_up(actor), refill=lambda: None)

    def trust(self) -> None:
        """Another process has just caught the catalog up, so the first answer needs no walk of the vault."""
        if self._skipped is None and self._db.with_recovery(lambda: self._db.get("recipe"), refill=lambda: None):
            self._skipped = []

    def close(self) -> None:
        self._db.close()

    def take_warnings(self) -> list[str]:
        """What the user should be told and has not been yet."""
        fresh = [warning for warning, taken in self._warnings.items() if not taken]
        self._warnings.update(dict.fromkeys(fresh, True))
        return fresh

    @property
    def skipped(self) -> list[Skipped]:
        """Markdown files, and folders, that are not read as notes."""
        refused = self._rows("SELECT path, left_out FROM files WHERE left_out IS NOT NULL")
        return sorted([*(self._skipped or ()), *(_skipped(*row) for row in refused)])

    def revision(self) -> int:
        """Changes whenever a note does."""
        return self._read(lambda: self._db.get("revision")) or 0

    def notes(self, paths: Iterable[str] | None = None) -> list[Note]:
        """In order of path, as at the vault's time. Paths that are no notes are passed over."""
        wanted = None if paths is None else list(paths)
        return self._read(lambda: notes_at(self._db, self.vault, wanted))

    def existing(self) -> list[Note]:
        """All the notes; but looking back, not those that the ledger saw being written later."""
        notes, then = self.notes(), self.vault.as_at
        if then is None:
            return notes
        later = {event.path for event in self._read(lambda: self._table.select(("create",), None, then, None, None))}
        return [note for note in notes if note.born <= then or nfc(note.path) not in later]

    def note(self, path: str) -> Note:
        """The note that a user means: by any form of its path, or by a name that only one note has."""
        for note in self.notes([self._read(lambda: note_named(self._db, self.vault, path))]):
            return note
        raise MemwallError(f"{path} has just been moved or deleted", "`memwall list` shows the notes that there are.")

    def path_now(self, path: str, time: float) -> str:
        """Where the note is now that had this path at this time."""
        key = self._read(lambda: self._table.moves().follow(nfc(path), time, late=False))
        return next((found for (found,) in self._rows("SELECT path FROM notes WHERE key = ?", key)), path)

    def texts(self, paths: Iterable[str] | None = None) -> dict[str, Text]:
        return {path: Text(body, line) for path, body, line in self._of_texts("body, line", paths)}

    def details(self, paths: Iterable[str] | None = None) -> dict[str, Details]:
        wanted = None if paths is None else list(paths)
        return self._read(lambda: {path: details_from_json(found) for path, found in self._of_texts("details", wanted)})

    def digests(self) -> dict[str, str]:
        """For each note, a value that changes when its file does, or what is masked in it."""
        masking = "iif(secret, (SELECT value FROM meta WHERE key = 'recipe'), '')"
        return dict(self._rows(f"SELECT path, digest || {masking} FROM notes JOIN files USING (path)"))

    def resolver(self) -> "Resolver":
        from memwall.vault.links import Resolver

        aliases: dict[str, list[str]] = {}
        for path, alias in self._rows("SELECT texts.path, value FROM texts, json_each(details, '$[1]')"):
            aliases.setdefault(path, []).append(alias)
        return Resolver((path for (path,) in self._rows("SELECT path FROM notes")), aliases)

    def events(
        self, *types: str, path: str | None = None, since: float | None = None, limit: int | None = None
    ) -> list[Event]:
        """Newest first, up to the vault's time, each under the path that its note has now."""
        key = None if path is None else nfc(path)
        events = self._read(lambda: self._table.select(types, key, since, self.vault.as_at, limit))
        real = dict(self._rows("SELECT key, path FROM notes WHERE key != path")) if events else {}
        return [event._replace(path=real[event.path]) if event.path in real else event for event in events]

    def woken(self, since: float) -> set[str]:
        """The notes that a use has woken from dormancy since then."""
        return self._read(lambda: self._table.woken(since, self.vault.now()))

    def uses(self, paths: Iterable[str], how: str) -> list[Event]:
        """The events that a use of these notes makes. Nothing is recorded."""
        notes = self.notes(paths)
        hashes = dict(
            self._rows(f"SELECT path, prose_hash FROM notes WHERE path {AMONG}", among(n.path for n in notes))
        )
        return [self.event("use", note.path, how=how, hash=hashes.get(note.path, ""), **_woke(note)) for note in notes]

    def use(self, paths: Iterable[str], how: str) -> None:
        """Warm these notes. `how` is search, show, read, wake, duplicate, or hook (which adds no day of use)."""
        if self.vault.recording:
            self.add_events(self.uses(paths, how))

    def hold_dates(self, leave_out: Collection[str] = ()) -> None:
        """Put the dates that only this catalog knows into the ledger, or a clone would date those notes by a commit."""
        rows = self._rows(
            "SELECT path, dated FROM notes LEFT JOIN warmth USING (key) WHERE local AND ifnull(last_used, seen) IS NULL"
        )
        self.add_events([self.event("seen", path, since=round(at, 3)) for path, at in rows if path not in leave_out])

    def event(self, event_type: str, path: str = "", /, **data: object) -> Event:
        """An event by this vault's actor, now. Nothing is recorded."""
        return new_event(event_type, path, self.vault.now(), self.vault.actor, data)

    def record(self, event_type: str, path: str = "", /, **data: object) -> None:
        self.add_events([self.event(event_type, path, **data)])

    def add_events(self, events: list[Event]) -> None:
        """Does nothing when looking at another time. Events that the vault cannot take yet wait in the catalog."""
        if events and self.vault.recording:
            self._read(lambda: self._send(events))

    def _read(self, work: Callable[[], Result]) -> Result:
        if self._skipped is None:
            self.catch_up()
        return self._db.with_recovery(work, refill=lambda: self._catch_up(""))

    def _rows(self, sql: str, *values: object) -> list[Any]:
        return self._read(lambda: self._db.rows(sql, *values))

    def _of_texts(self, columns: str, paths: Iterable[str] | None) -> list[Any]:
        if paths is None:
            return self._rows(f"SELECT path, {columns} FROM texts ORDER BY path")
        return self._rows(f"SELECT path, {columns} FROM texts WHERE path {AMONG} ORDER BY path", among(paths))

    def _catch_up(self, actor: str) -> None:
        if self._skipped is not None:
            self.vault.reload_config()
        listing = walk(self.vault)
        found = difference(self._db, listing, self.vault.config)
        if any(found) or self._table.is_behind(self.vault):
            with self._db.transaction():
                listing = self._take_in(actor)
            if found.afresh and not found.first:  # what was allowed may be a secret now
                self._db.wipe_log()
        self._skipped = listing.skipped
        if self.vault.recording and (unsent := self._table.unsent()):
            self._send(unsent)

    def _take_in(self, actor: str) -> Listing:
        """Looks again, since another process may have done the work while this one waited for its turn."""
        listing = walk(self.vault)
        self._table.take_in(self.vault)
        found = difference(self._db, listing, self.vault.config)
        if found.stale or found.removed:
            from memwall.catalog.refresh import Refresh

            changes = Refresh(self.vault, self._db, found, actor)
            self._table.add_unsent(changes.apply())
            listing.skipped.extend(Skipped(path, Reason.UNREADABLE) for path in changes.unreadable)
            if causes := list(changes.unreadable.values()):
                more = f" (and {len(causes) - 1} more)" if len(causes) > 1 else ""
                self._warn(f"{causes[0]}{more}. Its last known text is kept; make it readable to refresh it.")
        self._db.put("recipe", recipe(self.vault.config))
        return listing

    def _send(self, events: list[Event]) -> None:
        with self._db.transaction():
            try:
                Ledger(self.vault).append(events)
            except MemwallError as error:
                self._warn(f"{error} Until then, uses are {'not kept' if self._db.in_memory else 'kept in the cache'}.")
                self._table.add_unsent(events)
            self._table.take_in(self.vault)

    def _warn(self, warning: str) -> None:
        self._warnings.setdefault(warning, False)


def _skipped(path: str, reason: str) -> Skipped:
    if reason == Reason.SECRET_NAME:
        from memwall.vault.secrets import mask

        path = mask(path[:-3]) + path[-3:]
    return Skipped(path, reason)


def _woke(note: Note) -> dict[str, bool]:
    return {"woke": True} if note.state == "dormant" else {}
