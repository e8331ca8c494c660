"""Recognising a note that was renamed, moved, or away for a while."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.dating import Dates
from memwall.text.addresses import file_in


class Arrival(NamedTuple):
    key: str
    prose_hash: str
    inode: int
    title: str


class Departure(NamedTuple):
    key: str
    prose_hash: str
    inode: int | None = None
    title: str | None = None
    dates: Dates | None = None  # None where only the ledger remembers it


def origins(database: Database, arrivals: list[Arrival], departed: list[Departure]) -> dict[str, Departure]:
    """For each arrival that is an old note, what it was. The surest signs are tried first."""
    if not arrivals:
        return {}
    just_left = {departure.key: departure for departure in departed}
    remembered = _remembered(database, [arrival.prose_hash for arrival in arrivals if arrival.prose_hash]) | just_left
    found: dict[str, Departure] = {}
    signs: list[tuple[dict[str, Departure], Callable[[Arrival | Departure], Hashable]]] = [
        (remembered, lambda note: (note.key, note.prose_hash)),
        (just_left, lambda note: note.key),
        (remembered, lambda note: (_name(note.key), note.prose_hash)),
        (just_left, lambda note: note.prose_hash or note.key),
        (remembered, lambda note: note.prose_hash or note.key),
        (just_left, lambda note: _name(note.key)),
        (just_left, lambda note: (note.inode, note.title)),
    ]
    for candidates, sign in signs:
        taken = {departure.key for departure in found.values()}
        by_sign = defaultdict(list)
        for departure in candidates.values():
            if departure.key not in taken:
                by_sign[sign(departure)].append(departure)
        for arrival in arrivals:
            if arrival.key not in found and by_sign.get(sign(arrival)):
                found[arrival.key] = by_sign[sign(arrival)].pop()
    return found


def _remembered(database: Database, hashes: list[str]) -> dict[str, Departure]:
    """Missing notes with one of these texts: those that the catalog saw go, and those that only the ledger knows."""
    wanted = among(hashes)
    missing = f"prose_hash {AMONG} AND key NOT IN (SELECT path FROM files) AND key NOT IN (SELECT key FROM notes)"
    orphans = database.rows(f"SELECT key, prose_hash FROM warmth WHERE likeness = '' AND {missing}", wanted)
    gone = database.rows(f"SELECT * FROM gone WHERE prose_hash {AMONG}", wanted)
    return {key: Departure(key, prose_hash) for key, prose_hash in orphans} | {
        key: Departure(key, prose_hash, dates=Dates(*dates))
        for key, prose_hash, *dates, _, _ in gone
        if key == file_in(key)
    }


def _name(key: str) -> str:
    return key.rpartition("/")[2]
