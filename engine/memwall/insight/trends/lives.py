"""When each memory was awake, in a stretch of time that ends now.

Most never slept and woke again in it, so their present facts are enough, and the ledger is read only for the rest.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from memwall.catalog import Catalog, Note
from memwall.catalog.weights import weight
from memwall.heat import model
from memwall.insight.trends.trend import Change
from memwall.text.dates import DAY, day_of, parse_date

_MOST_USES = 50_000  # past so many, the stretch is shortened


def undated_since(catalog: Catalog, start: float) -> set[str]:
    """The memories whose age is not known, less those that the ledger has seen being written since then."""
    return catalog.undated() - {event.path for event in catalog.events("create", since=start)}


class Lives:
    def __init__(self, catalog: Catalog, notes: list[Note], start: float) -> None:
        self._config, self._now = catalog.vault.config, catalog.vault.now()
        self.start = start
        self.undated = undated_since(catalog, start)
        self._uses: dict[str, list[float]] = defaultdict(list)
        self._first_sleep: dict[str, float] = {}
        self._read_wakings(catalog, notes)
        self._archived = _archived_when(catalog, [note for note in notes if self._was_put_aside(note)], self.start)

    def span(self, note: Note) -> float:
        """The seconds for which a use keeps it awake."""
        sleeps = model.can_sleep(note.kind, note.pinned)
        return model.days_until(self._config.heat.dormant, note.half_life) * DAY if sleeps else math.inf

    def is_new(self, note: Note) -> bool:
        return note.born > self.start and note.path not in self.undated

    def changes(self, note: Note) -> Iterator[Change]:
        """What it has added to its gauge and taken from it again."""
        end = self._archived.get(note.path, self.start) if note.state == "archived" else math.inf
        if end > self._now and note.state == "archived":  # later on the day that is being looked at
            return
        for woke, slept in self._awake(note):
            if (slept := min(slept, end)) > max(woke, self.start):
                yield from [Change(woke, weight(note))] * (woke > self.start)
                yield from [Change(slept, -weight(note))] * (slept <= self._now)

    def _awake(self, note: Note) -> Iterator[tuple[float, float]]:
        woke, span = min(note.born, self._now) if self.is_new(note) else self.start, self.span(note)
        if (until := self._first_sleep.get(note.path)) is not None:
            for used in sorted([*self._uses[note.path], min(note.last_used, self._now)]):
                if used > until:
                    yield woke, until
                    woke = used
                until = max(until, used + span)
        yield woke, note.last_used + span

    def _read_wakings(self, catalog: Catalog, notes: list[Note]) -> None:
        """A recall that wakes a memory is marked in the ledger. An edit may have woken one too."""
        marked = catalog.woken(self.start)
        woken = [
            note
            for note in notes
            if (note.path in marked or note.changed > self.start)
            and note.last_used - note.born > self._unused_span(note)
        ]
        if not woken:
            return
        uses = catalog.events("use", since=self.start, limit=_MOST_USES)
        if len(uses) == _MOST_USES:
            self.start = uses[-1].time
        for use in uses:
            self._uses[use.path].append(use.time)
        self._first_sleep = {note.path: note.born + self._unused_span(note) for note in woken}
        for then in catalog.at(self.start).notes(self._first_sleep):
            self._first_sleep[then.path] = then.last_used + self.span(then)

    def _unused_span(self, note: Note) -> float:
        half_life = model.half_life(self._config.half_lives[note.tier], note.importance, 0, self._config.heat)
        return self.span(note) * half_life / note.half_life

    def _was_put_aside(self, note: Note) -> bool:
        return note.state == "archived" and note.last_used + self.span(note) > self.start


def _archived_when(catalog: Catalog, notes: list[Note], start: float) -> dict[str, float]:
    """A memory names the day on which it was archived, and the ledger has the moment of that day's last step on it."""
    steps: dict[tuple[str, str], float] = {}
    for event in catalog.events("action", since=start) if notes else ():
        for path in paths if isinstance(paths := event.data.get("paths"), list) else ():
            steps.setdefault((str(path), day_of(event.time)), event.time)
    found = {}
    for path, details in catalog.details(note.path for note in notes).items():
        with suppress(ValueError):  # `archived: true`, or a status, has no day
            day = parse_date(details.fields.get("archived", ""), catalog.vault.config.date_order)
            found[path] = steps.get((path, day_of(day)), day)
    return found
