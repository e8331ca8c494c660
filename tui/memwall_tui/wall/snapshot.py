"""Everything that the wall shows of the vault at one moment. A thread builds it; nothing changes it afterwards."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from memwall.catalog import Catalog, Note
from memwall.catalog.gauges import Status, status
from memwall.heat.events import Event
from memwall.insight.health import last_agent_event
from memwall.system.errors import MemwallError
from memwall.text.dates import DAY

Result = TypeVar("Result")

RECENT_EVENTS = 200
STALE_SECONDS = 600
"""Heat moves too slowly for a snapshot younger than this to look out of date."""


class Snapshot(NamedTuple):
    catalog: Catalog  # as at `now`; for worker threads only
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
        return self.catalog.vault.now()

    def notes_of(self, paths: Iterable[str]) -> list[Note]:
        """Those that exist: a list of paths may be older than the snapshot."""
        return [self.by_path[path] for path in paths if path in self.by_path]


def take_snapshot(catalog: Catalog, days_away: int, previous: Snapshot | None) -> Snapshot:
    """`previous` itself is returned while it is still true."""
    catalog.catch_up()
    now = catalog.vault.now() + days_away * DAY
    then = catalog.at(now) if days_away else catalog
    revision, events = then.revision(), then.events(limit=RECENT_EVENTS)
    version = (revision, hash(tuple(event.id for event in events)), repr(then.vault.config.table), now // DAY)
    if previous and previous.version == version and abs(now - previous.now) < STALE_SECONDS:
        return previous
    notes = [note for note in then.notes() if days_away >= 0 or note.born <= now]
    by_path = {note.path: note for note in notes}
    falling = _falling(catalog.notes(), by_path, days_away) if days_away else []
    summary, agent = status(then, notes), last_agent_event(then)
    closeout = next(iter(then.events("closeout", limit=1)), None)
    return Snapshot(then, now, days_away, notes, by_path, summary, events, agent, closeout, falling, revision, version)


def read_steadily(catalog: Catalog, read: Callable[[Catalog], Result]) -> Result:
    """A note can vanish between two of a long reading's queries. Then it starts again."""
    while True:
        revision = catalog.revision()
        try:
            return read(catalog)
        except (LookupError, MemwallError):
            if catalog.revision() == revision:
                raise


def _falling(present: list[Note], other: dict[str, Note], days_away: int) -> list[Note]:
    """Each as it is at the earlier time."""
    pairs = ((note, other[note.path]) for note in present if note.path in other)
    in_order = pairs if days_away > 0 else ((then, today) for today, then in pairs)
    return [earlier for earlier, later in in_order if earlier.awake and later.state == "dormant"]
