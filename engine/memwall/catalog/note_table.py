"""The catalog's rows, as notes with heat at a given time."""

import os
import time
from collections.abc import Collection
from typing import Any

from memwall.catalog.database import Database
from memwall.catalog.event_table import EventTable
from memwall.catalog.marks import marked
from memwall.catalog.records import Note
from memwall.catalog.warmth_table import warmth_at
from memwall.heat import model
from memwall.heat.warmth import Warmth
from memwall.system.errors import MemwallError
from memwall.text.addresses import address, split_address
from memwall.text.dates import DAY, day_of
from memwall.text.strings import caseless, nfc
from memwall.vault.config import Config
from memwall.vault.kinds import KINDS
from memwall.vault.records import Details
from memwall.vault.root import Vault
from memwall.vault.walk import why_not_a_note

_SELECT = """SELECT path, title, kind, tier, importance, pinned, private, secret, archived, project, scope, summary,
    tokens, dated, born, changed, line, end, entries, lesson, last_used, days_used, seen, marks
    FROM notes LEFT JOIN warmth USING (key) LEFT JOIN lines USING (path)"""
_ARCHIVED, _LAST_USED = 8, 20
MEMORIES, FILES = "NOT entries", "line IS NULL"
ENTRIES_OF = "path IN (SELECT path FROM entries WHERE file = ?)"


def notes_at(database: Database, vault: Vault, condition: str, *values: object) -> list[Note]:
    """In order of path, and a collection's entries in the order of their file."""
    rows = database.rows(f"{_SELECT} WHERE {condition} ORDER BY path", *values)
    if vault.as_at is not None:
        rows = _before_archiving(database, _before_later_events(database, rows, vault.as_at), vault.as_at)
    now, config = vault.now(), vault.config
    notes = [_note(row, now, config) for row in rows]
    if any(note.line for note in notes):
        notes.sort(key=lambda note: (note.path.rpartition("#")[0] if note.line else note.path, note.line))
    return [_as_its_entries(note, database, vault) if note.entries else note for note in notes]


def _as_its_entries(collection: Note, database: Database, vault: Vault) -> Note:
    """A collection is as warm as its warmest entry."""
    entries = notes_at(database, vault, ENTRIES_OF, collection.path)
    warmest = max(entries, key=lambda note: (-model.STATES.index(note.state), note.heat), default=collection)
    shared = ("state", "heat", "idle_days", "half_life", "sleeps_in", "last_used")
    days_used = max(note.days_used for note in (collection, *entries))
    return collection._replace(**{name: getattr(warmest, name) for name in shared})._replace(days_used=days_used)


def written_later(database: Database, moment: float) -> set[str]:
    """The notes that did not exist yet at a past moment, going by their own dates, by git or by the ledger.

    A file's modification time tells only when it last changed, so a note with no other date is taken to be there.
    """
    if moment >= time.time():
        return set()
    created = {event.path for event in EventTable(database).select(("create",), None, moment, None, None)}
    rows = database.rows("SELECT path, key, local AND declared IS NULL FROM notes WHERE born > ?", moment)
    later = {key: path for path, key, undated in rows if not undated or key in created}
    used = warmth_at(database, later, moment)
    return {path for key, path in later.items() if key not in used}


def note_named(database: Database, vault: Vault, given: str, hidden: Collection[str], explain: bool) -> str:
    """The path of the note that a user means. With `explain`, the error may say that a file is there but is no note."""
    is_text = given.encode("utf-8", "replace").decode() == given
    if is_text and given not in hidden and database.rows("SELECT 1 FROM notes WHERE path = ?", given):
        return given
    if (parts := split_address(given))[1]:
        return _entry_named(database, vault, *parts, hidden)
    path = vault.relative(given)
    paths = _files(database, hidden)
    wanted = caseless(path).removesuffix(".md") + ".md"
    fitting = (
        [known for known in paths if nfc(known) == nfc(path)]
        or [known for known in paths if caseless(known) == wanted]
        or [known for known in paths if caseless(known).endswith("/" + wanted)]
    )
    if len(fitting) == 1:
        return str(fitting[0])
    if fitting:
        raise MemwallError(f"{given} could be {' or '.join(fitting[:5])}", "Give its whole path.")
    if (parts := split_address(".md#".join(given.rsplit("#", 1))))[1]:
        return _entry_named(database, vault, *parts, hidden)
    if explain and path in hidden:
        raise MemwallError(f"{path} had not been written by then", "Look at a later time.")
    if explain and os.path.lexists(vault.root / path):
        why = why_not_a_note(vault, path) or "left out"
        raise MemwallError(f"{path} is not a note ({why})", "`memwall status` says what is left out, and why.")
    raise _not_found(path, paths)


def _files(database: Database, hidden: Collection[str]) -> list[str]:
    return [path for (path,) in database.rows("SELECT path FROM files WHERE left_out IS NULL") if path not in hidden]


def _entry_named(database: Database, vault: Vault, file: str, entry: str, hidden: Collection[str]) -> str:
    """An address still leads to its entry when that has gone to another file."""
    path, entry = vault.relative(file), entry.lower()
    moved = EventTable(database).moves().follow(nfc(address(path, entry)), float("inf"))
    found = [known for (known,) in database.rows("SELECT path FROM notes WHERE key = ?", moved)]
    ending = caseless("/" + address(path, entry))
    same_id = database.rows("SELECT path FROM entries WHERE path LIKE '%#' || ?", entry)
    found += [known for (known,) in same_id if caseless(f"/{known}").endswith(ending)]
    for known in found:
        if known not in hidden:
            return str(known)
    raise MemwallError(f"There is no entry {address(path, entry)}", "`memwall list --entries` shows them all.")


def _not_found(path: str, paths: list[str]) -> MemwallError:
    import difflib

    close = difflib.get_close_matches(path, paths[:20_000], 1, 0.8)
    return MemwallError(
        f"There is no note {path}", f"Did you mean {close[0]}?" if close else "`memwall list` shows them all."
    )


def _before_later_events(database: Database, rows: list[Any], moment: float) -> list[Any]:
    marked = {event.path for event in EventTable(database).select(("mark",), None, moment, None, None)}
    later = {nfc(row[0]) for row in rows if (row[_LAST_USED] or 0) > moment or nfc(row[0]) in marked}
    if not later:
        return rows
    then = warmth_at(database, later, moment)

    def as_it_was(row: Any) -> tuple[Any, ...]:
        warmth = then.get(nfc(row[0]), Warmth())
        return *row[:_LAST_USED], warmth.last_used, warmth.days_used, warmth.seen, warmth.marks

    return [as_it_was(row) if nfc(row[0]) in later else row for row in rows]


def _before_archiving(database: Database, rows: list[Any], moment: float) -> list[Any]:
    """A note whose `archived` key names a later day was not archived yet."""
    if moment >= time.time() or not any(row[_ARCHIVED] for row in rows):
        return rows
    day = f"date(json_extract(details, '$[{Details._fields.index('fields')}].archived'))"
    query = f"SELECT path FROM notes JOIN texts USING (path) WHERE archived AND {day} > ?"
    later = {path for (path,) in database.rows(query, day_of(moment))}
    return [(*row[:_ARCHIVED], False, *row[_ARCHIVED + 1 :]) if row[0] in later else row for row in rows]


def _note(row: tuple[Any, ...], now: float, config: Config) -> Note:
    path, title, kind, tier, importance, pinned, private, secret, archived, project, scope, summary = row[:12]
    tokens, dated, born, changed, line, end, entries, lesson, last_used, days_used, seen, marks = row[12:]
    if line and marks:
        kind, tier, importance, pinned, archived, project = marked(
            marks, kind, tier, importance, pinned, archived, project
        )
    if line and seen:  # an entry's heading, its file and git's blame all change when it is moved
        dated, born, changed = seen, min(born, seen), changed if changed > dated else seen
    if seen and born < seen < born + DAY:  # the ledger is finer than a date, or a commit's whole seconds
        born, dated = seen, max(dated, seen)
    if last_used is None:
        last_used = dated if seen is None else min(dated, seen)
        if born <= now < last_used - DAY:  # looking back to before its last change
            last_used = born
    idle_days = max(now - last_used, 0) / DAY
    half_life = model.half_life(config.half_lives[tier], importance, days_used or 0, config.heat)
    heat = model.heat(idle_days, half_life)
    sleeps = model.can_sleep(kind, pinned)
    state = model.state(heat, sleeps, archived, config.heat)
    sleeps_in = (
        model.days_until(config.heat.dormant, half_life) - idle_days if sleeps and state in model.AWAKE else None
    )
    return Note(
        path, title, kind, KINDS[kind].layer, tier, state, heat, idle_days, days_used or 0, tokens, half_life,
        sleeps_in, last_used, min(born, last_used), changed, importance, bool(pinned), bool(private), bool(secret),
        project, scope, summary, line or 0, end or 0, entries, lesson or summary,
    )  # fmt: skip
