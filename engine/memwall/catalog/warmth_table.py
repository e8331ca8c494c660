"""Each note's warmth, kept level with the catalog's events.

New events are added to a note's stored tally. A note that has lost an event, or that a rename concerns, is replayed
from all its events: a rename can hand any of them to another note.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.event_rows import SELECT, as_events, moves_in
from memwall.heat.events import Event
from memwall.heat.moves import Moves
from memwall.heat.warmth import FOLDED_TYPES, Tally, Warmth


class Folding:
    """What one change to the table of events does to warmth. Nothing is stored until `finish`."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._tallies: dict[str, Tally] = {}
        self._to_replay: set[str] = set()

    def add(self, events: Iterable[Event]) -> None:
        """These are new to the table."""
        for event in events:
            if event.type in FOLDED_TYPES:
                (self._tallies.get(event.path) or self._resume(event.path)).add(event)
            elif event.type == "move":
                self._to_replay.add(event.path)

    def replay(self, keys: Iterable[str]) -> None:
        self._to_replay.update(keys)

    def finish(self) -> None:
        if self._tallies or self._to_replay:
            moves = moves_in(self._db)
            replayed = moves.related([*self._to_replay, *(key for key in self._tallies if key in moves)])
            tallies = {key: tally for key, tally in self._tallies.items() if key not in replayed}
            _store(self._db, replayed.union(tallies), tallies | dict(_replayed(self._db, moves, replayed)))

    def _resume(self, key: str) -> Tally:
        stored = self._db.rows("SELECT tally FROM tallies WHERE key = ?", key)
        self._tallies[key] = tally = Tally(stored[0][0] if stored else "")
        return tally


def refold_renamed(database: Database, keys: Collection[str]) -> None:
    """These notes have come or gone. Where an old name is concerned, that decides whose its later events are."""
    if keys:
        moves, folding = moves_in(database), Folding(database)
        folding.replay(key for key in keys if key in moves)
        folding.finish()


def warmth_at(database: Database, keys: Iterable[str], moment: float) -> dict[str, Warmth]:
    """As it was at a past moment. A note that had no event by then is left out."""
    return {key: tally.warmth() for key, tally in _replayed(database, moves_in(database), keys, moment)}


def _replayed(
    database: Database, moves: Moves, keys: Iterable[str], until: float = float("inf")
) -> Iterator[tuple[str, Tally]]:
    """One group of renames at a time, so that a long ledger takes little memory."""
    query = f"{SELECT} WHERE path {AMONG} AND +type IN {FOLDED_TYPES} AND +time <= ?"
    done: set[str] = set()
    for key in keys:
        if key not in done:
            done |= (related := moves.related([key]))
            tallies: dict[str, Tally] = defaultdict(Tally)
            for event in as_events(database.rows(query, among(related), until)):
                tallies[moves.follow(event.path, event.time)].add(event)
            yield from tallies.items()


def _store(database: Database, keys: Collection[str], tallies: Mapping[str, Tally]) -> None:
    """Those of `keys` that have no tally have no warmth any more."""
    folded = {key: tally.warmth() for key, tally in tallies.items()}
    marked = dict(database.rows(f"SELECT key, marks FROM warmth WHERE key {AMONG} AND marks != ''", among(keys)))
    if marked != {key: warmth.marks for key, warmth in folded.items() if warmth.marks}:
        database.revise()
    if emptied := [key for key in keys if key not in tallies]:
        for table in ("warmth", "tallies"):
            database.rows(f"DELETE FROM {table} WHERE key {AMONG}", among(emptied))
    database.many("REPLACE INTO warmth VALUES (?, ?, ?, ?, ?, ?, ?)", ((key, *each) for key, each in folded.items()))
    database.many("REPLACE INTO tallies VALUES (?, ?)", ((key, tally.stored()) for key, tally in tallies.items()))
