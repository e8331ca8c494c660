"""The sample vault's past: each writing and each use of a note, as the ledger would have recorded it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from random import Random
from typing import NamedTuple

from memwall.heat import model
from memwall.heat.events import Event, new_event
from memwall.text.dates import DAY
from memwall.vault.config import Config
from memwall.vault.note import read_note

_HOUR = 3600
_ACTORS = ("claude", "claude", "claude", "codex", "codex", "openclaw", "cli")
_WAYS = ("search", "search", "search", "read", "show")


class Sample(NamedTuple):
    path: str
    written: int  # days ago, as are the rest
    used: tuple[int, ...]
    versions: dict[int, str]  # the file's text from each day on, oldest first

    @property
    def text(self) -> str:
        return self.versions[min(self.versions)]


def moment(now: float, days_ago: int, share: float) -> float:
    """A time that is `share` of the way through the work of that day. Today's work ends just before `now`."""
    midnight = datetime.combine(datetime.fromtimestamp(now).date() - timedelta(days_ago), time()).timestamp()
    if days_ago:
        return midnight + (9 + 9 * share) * _HOUR
    return now - min(now - midnight, 3 * _HOUR) * (1 - 0.98 * share)


def ledger(samples: Sequence[Sample], config: Config, now: float) -> list[Event]:
    """Oldest first. Each day on which notes were written ends with a closeout."""
    events = [event for sample in samples for event in _life(sample, config, now)]
    written = Counter(days_ago for sample in samples for days_ago in sample.versions)
    for days_ago, notes in written.items():
        events.append(new_event("closeout", "", moment(now, days_ago, 1), "claude", {"notes": notes}))
    return sorted(events, key=lambda event: event.time)


def _life(sample: Sample, config: Config, now: float) -> Iterator[Event]:
    random = Random(sample.path)
    note = read_note(sample.path, sample.text.encode(), config)
    last = moment(now, sample.written, random.random())
    writer = "cli" if note.kind == "identity" or note.private else random.choice(_ACTORS)
    yield new_event("create", sample.path, last, writer, {"how": "edit", "hash": note.prose_hash})
    for days_used, days_ago in enumerate(sample.used):
        when = moment(now, days_ago, random.random())
        half_life = model.half_life(config.half_lives[note.tier], note.importance, days_used)
        state = model.state(model.heat((when - last) / DAY, half_life), model.can_sleep(note.kind, note.pinned))
        data = {"how": random.choice(_WAYS), "hash": note.prose_hash} | ({"woke": True} if state == "dormant" else {})
        yield new_event("use", sample.path, when, random.choice(_ACTORS), data)
        last = when
