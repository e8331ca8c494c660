"""Everything that the wall shows of the vault at one moment. A thread builds it; nothing changes it afterwards."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from memwall.api.memory import Memory
from memwall.catalog import Catalog, Note
from memwall.catalog.gauges import Status, status
from memwall.catalog.loaded import loaded_files
from memwall.heat.events import Event
from memwall.insight.health import last_agent_event
from memwall.system.errors import MemwallError
from memwall.text.dates import DAY
from memwall.vault.kinds import LIBRARY

__all__ = ["Event"]
Result = TypeVar("Result")

RECENT_EVENTS = 200
SOON_DAYS = 30
STALE_SECONDS = 600
"""Heat moves too slowly for a snapshot younger than this to look out of date."""


class Snapshot(NamedTuple):
    memory: Memory  # as at `now`
    now: float
    days_away: int  # from the present: negative in the past
    notes: list[Note]
    by_path: dict[str, Note]
    status: Status
    events: list[Event]  # the most recent, newest first
    agent: Event | None  # the last thing that an agent did
    closeout: Event | None  # the last one
    falling: list[Note]  # away from the present, the notes that go to sleep between the two times
    revision: int  # changes with any note's file
    version: Hashable  # changes with the files, the ledger, the config or the day

    @property
    def clock(self) -> float:
        """Unlike `now`, it runs on while the snapshot ages, unless another time is on show."""
        return self.memory.now

    def next_to_sleep(self) -> list[Note]:
        """Those worth waking, soonest first. In the future it is all that are asleep by then, and those come first."""
        if self.days_away > 0:
            return sorted(self.falling, key=lambda note: (not _is_worth_waking(note), note.sleeps_in or 0))
        soon = (note for note in self.notes if note.sleeps_in is not None and note.sleeps_in <= SOON_DAYS)
        return sorted(filter(_is_worth_waking, soon), key=lambda note: note.sleeps_in or 0)


def catch_up(memory: Memory) -> None:
    """Take in what has changed on disk, for the functions of the API that do not."""
    memory._caught_up()


def take_snapshot(memory: Memory, days_away: int, previous: Snapshot | None) -> Snapshot:
    """`previous` itself is returned while it is still true."""
    catch_up(memory)
    now = memory.now + days_away * DAY
    view = memory.at(now if days_away else None)
    then = view.catalog
    revision, events = then.revision(), _recent_events(then)
    version = (revision, hash(tuple(event.id for event in events)), repr(then.vault.config.table), now // DAY)
    if previous and previous.version == version and abs(now - previous.now) < STALE_SECONDS:
        loaded = previous.status.loaded  # some are no notes, so the revision does not tell when they change
        if loaded_files(then, (file.path for file in loaded)) == loaded:
            return previous
    notes = then.notes()
    by_path = {note.path: note for note in notes}
    falling = _falling(memory.catalog.notes(), by_path, days_away) if days_away else []
    summary, agent = status(then, notes), last_agent_event(then)
    closeout = next(iter(then.events("closeout", limit=1)), None)
    return Snapshot(view, now, days_away, notes, by_path, summary, events, agent, closeout, falling, revision, version)


def read_steadily(memory: Memory, read: Callable[[Memory], Result]) -> Result:
    """A note can vanish between two of a long reading's queries. Then it starts again."""
    while True:
        revision = memory.catalog.revision()
        try:
            return read(memory)
        except (LookupError, MemwallError):
            if memory.catalog.revision() == revision:
                raise


def _is_worth_waking(note: Note) -> bool:
    """Daily logs are meant to fade, and a library note is in no brief, awake or not."""
    return note.tier != "daily" and note.layer != LIBRARY


def _falling(present: list[Note], other: dict[str, Note], days_away: int) -> list[Note]:
    """Each as it is at the earlier time."""
    pairs = ((note, other[note.path]) for note in present if note.path in other)
    in_order = pairs if days_away > 0 else ((then, today) for today, then in pairs)
    return [earlier for earlier, later in in_order if earlier.awake and later.state == "dormant"]


def _recent_events(catalog: Catalog) -> list[Event]:
    """A change to many notes is followed by a `seen` for each, which must not push the change itself out of sight."""
    events = catalog.events(limit=RECENT_EVENTS)
    if len(events) < RECENT_EVENTS or events[-1].type != "seen":
        return events
    known = {event.id for event in events}
    return events + [
        event for event in catalog.events("action", "promote", limit=RECENT_EVENTS) if event.id not in known
    ]
