"""How much attention each note had, in a period and in the one before it."""

from collections import defaultdict
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.text.dates import DAY, day_of


class Attention(NamedTuple):
    """The days on which a note was written and recalled. Counting days keeps one busy afternoon from ruling."""

    note: Note
    written: frozenset[int]  # days ago, from 0
    recalled: frozenset[int]

    def during(self, first: int, last: int) -> int:
        """How many of those days lie from `first` days ago until just before `last` days ago."""
        return sum(first <= day < last for days in (self.written, self.recalled) for day in days)


def attention(catalog: Catalog, days: int, notes: list[Note]) -> list[Attention]:
    """The attention of each note that had any in the last `days`, less identity notes and reflections."""
    now = catalog.vault.now()
    since = now - days * DAY
    written: dict[str, dict[str, float]] = defaultdict(dict)
    recalled: dict[str, dict[str, float]] = defaultdict(dict)
    for event in catalog.events("use", "create", since=since):
        wrote = event.type == "create" or event.data.get("how") == "edit"
        (written if wrote else recalled)[event.path][event.day] = event.time
    for note in notes:
        # The ledger does not know what was written before memwall came, nor a bulk import.
        for moment in (note.born, note.changed):
            if since < moment <= now:
                written[note.path].setdefault(day_of(moment), moment)
    seen = [note for note in notes if note.kind != "identity" and (note.path in written or note.path in recalled)]
    details = catalog.details([note.path for note in seen])
    return [
        Attention(note, _days_ago(written[note.path], now), _days_ago(recalled[note.path], now))
        for note in seen
        if note.path in details and not details[note.path].is_reflection
    ]


def _days_ago(moments: dict[str, float], now: float) -> frozenset[int]:
    return frozenset(max(0, int((now - moment) // DAY)) for moment in moments.values())
