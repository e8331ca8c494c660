"""What the ledger says of one note, folded from its events."""

from collections.abc import Iterable
from typing import NamedTuple

from memwall.heat.events import Event

FOLDED_TYPES = ("use", "seen")
UNASKED = "hook"  # a use that keeps a note awake but does not lengthen its half-life


class Warmth(NamedTuple):
    last_used: float | None = None
    days_used: int = 0
    seen: float | None = None  # the latest that its own dates may claim, while it has no use
    prose_hash: str = ""  # its text when last used, by which it is recognised under another name


def fold(events: Iterable[Event]) -> Warmth:
    """The order of the events makes no difference, so every clone comes to the same result."""
    last: tuple[float, str] | None = None
    days, seen = set(), []
    for event in events:
        if event.type == "use":
            this = (event.time, str(event.data.get("hash", "")))
            last = this if last is None else max(last, this)
            if event.data.get("how") != UNASKED:
                days.add(event.day)
        elif isinstance(since := event.data.get("since"), int | float) and abs(since) < 1e11:
            seen.append(float(since))
    return Warmth(last[0] if last else None, len(days), min(seen, default=None), last[1] if last else "")
