"""What the catalog and the ledger know of entries, where the two have to be compared."""

import time
from collections.abc import Iterable

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.rows import signs
from memwall.heat.events import Event, new_event
from memwall.heat.warmth import GONE
from memwall.text.addresses import address, file_in
from memwall.text.strings import nfc


def unclaimed(database: Database) -> list[tuple[str, str, str]]:
    """The entries that the ledger knows and no file has: each one's address, hash and likeness."""
    query = "SELECT key, prose_hash, likeness FROM warmth WHERE likeness != '' AND key NOT IN (SELECT key FROM notes)"
    return database.rows(query)


def signs_of(database: Database, paths: Iterable[str]) -> dict[str, dict[str, str]]:
    """For each memory, what an event of it must hold for it to be known again. The ledger is told a likeness once."""
    query = f"""SELECT path, notes.prose_hash, entries.likeness, private,
        warmth.prose_hash = notes.prose_hash AND warmth.likeness NOT IN ('', '{GONE}')
        FROM notes LEFT JOIN entries USING (path) LEFT JOIN warmth USING (key) WHERE path {AMONG}"""
    return {
        path: signs(text, like, private) if like and not is_told else {"hash": text}
        for path, text, like, private, is_told in database.rows(query, among(paths))
    }


def settle_rival_ids(database: Database) -> list[Event]:
    """Two clones name one entry differently if one never saw its old wording. They agree when their ledgers meet."""
    missing = {(file_in(key), text): key for key, text, like in unclaimed(database) if like != GONE}
    query = f"SELECT path, key, prose_hash FROM entries JOIN notes USING (path) WHERE prose_hash {AMONG}"
    events = []
    for path, key, text in database.rows(query, among(text for _, text in missing)) if missing else ():
        if rival := missing.pop((file_in(key), text), None):
            from memwall.catalog.entry_ids import seniority, sighting_at

            winner, loser = sorted((sighting_at(name, text, "") for name in (key, rival)), key=seniority)
            if winner.key != key:
                _rename(database, path, address(file_in(path), winner.id))
            if database.rows("SELECT 1 FROM warmth WHERE key = ?", loser.key):
                events.append(new_event("move", winner.key, time.time(), "", {"was": loser.key}))
    return events


def _rename(database: Database, path: str, new: str) -> None:
    database.rows("UPDATE notes SET path = ?, key = ? WHERE path = ?", new, nfc(new), path)
    for table in ("texts", "entries", "lines", "quotes", "triggers"):
        database.rows(f"UPDATE {table} SET path = ? WHERE path = ?", new, path)
    database.revise()
