"""The one door to the notes and the ledger. All that comes through it has passed the access policy."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from memwall.catalog import access
from memwall.catalog.cues import QUOTES_BY_KEY, trigger_lines
from memwall.catalog.database import AMONG, among
from memwall.catalog.entry_table import signs_of
from memwall.catalog.note_table import ENTRIES_OF, FILES, MEMORIES, note_named, notes_at, written_later
from memwall.catalog.records import Note, Text, details_from_json
from memwall.catalog.store import Result, Store
from memwall.heat.events import Event, new_event
from memwall.system.errors import MemwallError
from memwall.text.strings import nfc
from memwall.vault.records import MOST_ENTRIES, Details, Reason, Skipped
from memwall.vault.root import Vault
from memwall.vault.trigger_file import Act, Trigger, triggered_in

if TYPE_CHECKING:
    from memwall.vault.links import Resolver

_DIGESTS = """SELECT path, digest || iif(secret, (SELECT value FROM meta WHERE key = 'recipe'), '')
    FROM notes JOIN files USING (path)"""
_TEXTS = """texts JOIN notes USING (path) LEFT JOIN entries USING (path) LEFT JOIN lines USING (path)
    LEFT JOIN warmth USING (key)"""


class Catalog:
    """A vault as its actor may see it, at its time.

    Any thread may use it. It catches up before its first answer; after that, whenever `catch_up` is called.
    """

    def __init__(self, vault: Vault, store: Store | None = None) -> None:
        self.vault = vault
        self.reader = access.reader_of(vault)
        self._store = store or Store(vault)
        self._db = self._store.database
        self._left_out: frozenset[str] = frozenset()
        self._travels = True

    def at(self, when: float | None) -> "Catalog":
        """The same catalog, read as at another time."""
        return Catalog(self.vault.at(when), self._store)

    def tried_by(self, agent: str) -> "Catalog":
        """The same catalog as an agent would open it, except that nothing can be recorded."""
        return Catalog(Vault(self.vault.root, self.vault.as_at, agent, read_only=True), self._store)

    def seen_by(self, reader: str) -> "Catalog":
        """The same catalog as one of the access policy's readers may see it."""
        other = Catalog(self.vault, self._store)
        other.reader = reader
        return other

    @property
    def whole(self) -> "Catalog":
        """Every note on disk, whoever asks. It is for work that hands nothing over, such as indexing or committing."""
        other = self.seen_by(access.OWNER)
        other._travels = False
        return other

    def publishable(self) -> "Catalog":
        """What may go into a file that is committed and that any agent can read."""
        other = self.seen_by(access.EVERY_AGENT)
        other._left_out = frozenset(
            access.git_ignored(self.vault, {*self.whole.digests(), *self.whole.memory_digests()})
        )
        return other

    def catch_up(self, actor: str = "") -> None:
        """Take in what changed in the config, the ledger and the notes. `actor` made the changes, if that is known."""
        self._store.catch_up(actor)
        if self.vault.recording:
            self.add_events(self._read(self._store.events.unsent))

    def trust(self) -> None:
        """Answer without a walk of the vault first, as when another process has just caught the catalog up."""
        self._store.trust()

    def close(self) -> None:
        self._db.close()

    def take_warnings(self) -> list[str]:
        """What the user should be told and has not been yet."""
        return list(map(self.censor, self._store.take_warnings()))

    def hidden(self) -> set[str]:
        """The notes on disk that do not exist in this view."""
        return self._closed() | self._unwritten()

    def names(self) -> access.Names:
        return self._read(lambda: access.Names(self._db, self.vault, self.reader))

    def censor(self, text: str) -> str:
        """Free text without the names that this reader may not hear."""
        return self.names().censor(text, (skipped.path for skipped in self._store.skipped or ()))

    def kept_out_of_git(self, events: list[Event]) -> set[str]:
        return self._read(lambda: access.kept_out_of_git(self._db, self.vault, events))

    @property
    def skipped(self) -> list[Skipped]:
        """Markdown files, and folders, that are not read as notes."""
        refused, names = self._rows("SELECT path, left_out FROM files WHERE left_out IS NOT NULL"), self.names()
        found = [*(self._store.skipped or ()), *(_skipped(*row) for row in refused)]
        return sorted(skipped for skipped in found if names.knows(skipped.path))

    def count_skipped(self) -> Counter[str]:
        """By reason. A count names nothing, so it is the same for every reader."""
        return Counter(skipped.reason for skipped in self.whole.skipped)

    def revision(self) -> int:
        """Changes whenever a note does."""
        return self._read(lambda: self._db.get("revision")) or 0

    def notes(self, paths: Iterable[str] | None = None) -> list[Note]:
        """The memories, with a collection's entries in its place; or else whatever these paths and addresses name."""
        return self._notes(MEMORIES) if paths is None else self._notes(f"path {AMONG}", among(paths))

    def files(self) -> list[Note]:
        """A note for each file, collections too."""
        return self._notes(FILES)

    def crowded(self) -> list[str]:
        """The files that have too many entries, and so are read as one note each."""
        long = [note.path for note in self._notes("tokens > ? AND NOT entries", MOST_ENTRIES)]
        return [path for path, of in self.details(long).items() if any(each.kind == "entries" for each in of.problems)]

    def entries_of(self, file: str) -> list[Note]:
        return self._notes(ENTRIES_OF, file)

    def note(self, path: str) -> Note:
        """The note that a user means: by any form of its path, or by a name that only one note has."""
        hidden, is_owner = self.hidden(), self.reader == access.OWNER
        for note in self.notes([self._read(lambda: note_named(self._db, self.vault, path, hidden, is_owner))]):
            return note
        raise MemwallError(f"{path} has just been moved or deleted", "`memwall list` shows the notes that there are.")

    def undated(self) -> set[str]:
        """The memories whose age is not known.

        It comes from a file's time, or from a commit that brought many, or it is the date on a project's or a loop's
        entry, which agents move forward whenever they revise it.
        """
        bulk = "SELECT born FROM notes WHERE declared IS NULL GROUP BY born HAVING count(*) > ?"
        revised = "kind IN ('project', 'loop') AND path IN (SELECT path FROM entries)"
        query = f"SELECT path FROM notes WHERE iif(declared IS NULL, local OR born IN ({bulk}), {revised})"
        return {path for (path,) in self._open_rows(query, self.vault.config.heat.bulk)}

    def path_now(self, path: str, time: float) -> str:
        """Where the note is now that had this path at this time."""
        return self.paths_now([(path, time)]).get((path, time), path)

    def paths_now(self, then: Iterable[tuple[str, float]]) -> dict[tuple[str, float], str]:
        """`path_now` for many, without those whose names this reader may not hear."""
        moves, names = self._read(self._store.events.moves), self.names()
        keys = {(path, time): moves.follow(nfc(path), time, late=False) for path, time in then}
        real = dict(self._rows(f"SELECT key, path FROM notes WHERE key {AMONG}", among(set(keys.values()))))
        return {pair: now for pair, key in keys.items() if names.knows(now := real.get(key, pair[0]))}

    def texts(self, paths: Iterable[str] | None = None) -> dict[str, Text]:
        found = self._of_texts("body, ifnull(lines.line, texts.line), ifnull(headings, '')", paths)
        return {path: Text(*rest) for path, *rest in found}

    def details(self, paths: Iterable[str] | None = None) -> dict[str, Details]:
        wanted = None if paths is None else list(paths)
        columns = "details, ifnull(lines.line - texts.line, 0), iif(lines.line, marks, '')"
        return self._read(lambda: {path: details_from_json(*rest) for path, *rest in self._of_texts(columns, wanted)})

    def digests(self) -> dict[str, str]:
        """For each file, a value that changes when its file does, or what is masked in it."""
        return dict(self._open_rows(_DIGESTS))

    def memory_digests(self) -> dict[str, str]:
        """The same for each memory. An entry's does not change with its neighbours."""
        return dict(self._open_rows(f"{_DIGESTS} WHERE NOT entries UNION ALL SELECT path, digest FROM entries"))

    def quotes(self, keys: Iterable[str]) -> list[tuple[str, str, int, bool]]:
        """The quoted errors that are filed under these runs of words: the memory, then the fields of a `Quote`."""
        return self._open_rows(QUOTES_BY_KEY, among(keys))

    def triggered(self, act: Act) -> list[Trigger]:
        """The globs that match an act, and the mentions of the files that it changes."""
        lines, closed = self._read(lambda: trigger_lines(self._db)), self._closed()
        return [trigger for trigger in triggered_in(lines, act) if trigger.path not in closed]

    def resolver(self) -> "Resolver":
        from memwall.vault.links import Resolver

        aliases: dict[str, list[str]] = {}
        for path, alias in self._open_rows("SELECT texts.path, value FROM texts, json_each(details, '$[1]')"):
            aliases.setdefault(path, []).append(alias)
        return Resolver((path for (path,) in self._open_rows("SELECT path FROM notes")), aliases)

    def events(
        self, *types: str, path: str | None = None, since: float | None = None, limit: int | None = None
    ) -> list[Event]:
        """Newest first, up to the vault's time, each under the path that its note has now."""
        key, names = None if path is None else nfc(path), self.names()

        def heard(most: int | None) -> list[Event]:
            found = self._store.events.select(types, key, since, self.vault.as_at, most)
            told = list(filter(names.hears_of, found))[:limit]
            return heard(4 * most) if most and len(found) == most and len(told) != limit else told

        events = self._read(lambda: heard(limit))
        real = dict(self._rows("SELECT key, path FROM notes WHERE key != path")) if events else {}
        return [event._replace(path=real[event.path]) if event.path in real else event for event in events]

    def woken(self, since: float) -> set[str]:
        """The notes that a use has woken from dormancy since then."""
        return set(filter(self.names().knows, self._read(lambda: self._store.events.woken(since, self.vault.now()))))

    def uses(self, paths: Iterable[str], how: str) -> list[Event]:
        """The events that a use of these notes makes. Nothing is recorded. A whole collection is a use of none."""
        notes = [note for note in self.notes(paths) if not note.entries]
        signs = self.signs(note.path for note in notes)
        return [self.event("use", note.path, how=how, **signs.get(note.path, {}), **_woke(note)) for note in notes]

    def signs(self, paths: Iterable[str]) -> dict[str, dict[str, str]]:
        """What an event of each memory must hold, for the memory to be known again when it is renamed or reworded."""
        wanted = list(paths)
        return self._read(lambda: signs_of(self._db, wanted))

    def dates_held(self, paths: Iterable[str]) -> list[Event]:
        """The events that keep these memories' dates as they are, wherever they go. Nothing is recorded."""
        dates = dict(
            self._rows(
                f"SELECT path, ifnull(seen, dated) FROM notes LEFT JOIN warmth USING (key) WHERE path {AMONG}",
                among(paths),
            )
        )
        return [
            self.event("seen", path, since=round(dates[path], 3), **signs) for path, signs in self.signs(dates).items()
        ]

    def use(self, paths: Iterable[str], how: str) -> None:
        """Warm these notes. `how` is search, show, read, wake, duplicate, or hook (which adds no day of use)."""
        if self.vault.recording:
            self.add_events(self.uses(paths, how))

    def hold_dates(self) -> None:
        """Put the dates that only this catalog knows into the ledger, or a clone would date those notes by a commit.

        An entry's date is always among them, since its lines get a new commit whenever they are moved.
        """
        untold = "SELECT path FROM notes LEFT JOIN warmth USING (key) WHERE ifnull(last_used, seen) IS NULL"
        rows = self._rows(f"{untold} AND (local OR path IN (SELECT path FROM entries))")
        self.add_events(self.dates_held(path for (path,) in rows))

    def event(self, event_type: str, path: str = "", /, **data: object) -> Event:
        """An event by this vault's actor, now. Nothing is recorded."""
        return new_event(event_type, path, self.vault.now(), self.vault.actor, data)

    def record(self, event_type: str, path: str = "", /, **data: object) -> None:
        self.add_events([self.event(event_type, path, **data)])

    def add_events(self, events: list[Event]) -> None:
        """Does nothing when looking at another time. Events that the vault cannot take yet wait in the catalog."""
        if events and self.vault.recording:
            self._read(lambda: self._store.send(events))

    def _read(self, work: Callable[[], Result]) -> Result:
        if self._store.skipped is None:
            self.catch_up()
        return self._store.read(work)

    def _notes(self, condition: str, *values: object) -> list[Note]:
        found = self._read(lambda: notes_at(self._db, self.vault, condition, *values))
        hidden = self._left_out | self._unwritten()
        return [note for note in found if note.path not in hidden and not access.refusal(note, self.reader)]

    def _rows(self, sql: str, *values: object) -> list[Any]:
        return self._read(lambda: self._db.rows(sql, *values))

    def _closed(self) -> set[str]:
        return self._read(lambda: access.closed_notes(self._db, self.reader)) | self._left_out

    def _unwritten(self) -> set[str]:
        then = self.vault.as_at
        return self._read(lambda: written_later(self._db, then)) if then is not None and self._travels else set()

    def _open_rows(self, sql: str, *values: object) -> list[Any]:
        """Rows that begin with a path, less those of closed notes."""
        rows, closed = self._rows(sql, *values), self._closed()
        return [row for row in rows if row[0] not in closed] if closed else rows

    def _of_texts(self, columns: str, paths: Iterable[str] | None) -> list[Any]:
        if paths is None:
            return self._open_rows(f"SELECT path, {columns} FROM {_TEXTS} WHERE NOT notes.entries ORDER BY path")
        return self._open_rows(f"SELECT path, {columns} FROM {_TEXTS} WHERE path {AMONG} ORDER BY path", among(paths))


def _skipped(path: str, reason: str) -> Skipped:
    if reason == Reason.SECRET_NAME:
        from memwall.vault.secrets import mask

        path = mask(path[:-3]) + path[-3:]
    return Skipped(path, reason)


def _woke(note: Note) -> dict[str, bool]:
    return {"woke": True} if note.state == "dormant" else {}
