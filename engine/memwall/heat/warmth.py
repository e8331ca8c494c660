"""What the ledger says of one note, folded from its events."""

import json
from typing import Any, NamedTuple

from memwall.heat.events import Event

FOLDED_TYPES = ("use", "create", "seen", "mark")
GONE = "-"
UNASKED = "hook"  # a use that keeps a note awake but does not lengthen its half-life
_NOTHING: Any = (None, [], None, [], [], {}, [])


class Warmth(NamedTuple):
    last_used: float | None = None
    days_used: int = 0
    seen: float | None = None  # the latest that its own dates may claim, while it has no use
    prose_hash: str = ""  # its text when last used or made, by which it is recognised under another name
    likeness: str = ""  # an entry's: by this it is recognised when reworded, unless it is GONE
    marks: str = ""  # an entry's: the keys that a note would have in its frontmatter, as JSON


class Tally:
    """A note's events, folded as they come. Their order makes no difference, so every clone gets the same result.

    Where the latest or the earliest event decides, its value is kept behind that event's time and id.
    """

    def __init__(self, stored: str = "") -> None:
        """Empty, or going on from what `stored()` gave."""
        last_used, days, seen, text, likeness, edits, marks = json.loads(stored) if stored else _NOTHING
        self._last_used: float | None = last_used
        self._days: set[str] = set(days)
        self._seen: float | None = seen
        self._text: list[Any] = text
        self._likeness: list[Any] = likeness
        self._edits: dict[str, list[Any]] = dict(edits)  # by text, the first edit that gave it, and its day if a use
        self._marks: list[list[Any]] = list(marks)

    def add(self, event: Event) -> None:
        event_id, time, event_type, _, _, data, day = event
        how, text = data.get("how"), str(data.get("hash", ""))
        if text:
            self._text = max(self._text, [time, event_id, text])
        if "like" in data:
            self._likeness = max(self._likeness, [time, event_id, str(data["like"])])
        if how == "edit" and text:  # a clone that got the text before the ledger tells of the edit again
            edit = [time, event_id, day if event_type == "use" else ""]
            self._edits[text] = min(self._edits.get(text, edit), edit)
        elif event_type == "use":
            if self._last_used is None or time > self._last_used:
                self._last_used = time
            if how != UNASKED:
                self._days.add(day)
        if event_type == "mark":
            if isinstance(changes := data.get("set"), dict):
                self._marks.append([time, event_id, changes])
        elif event_type != "use" and isinstance(since := data.get("since"), int | float) and abs(since) < 1e11:
            self._seen = float(since if self._seen is None else min(since, self._seen))

    def warmth(self) -> Warmth:
        edits = [(time, day) for time, _, day in self._edits.values() if day]
        uses = [time for time, _ in edits] + ([] if self._last_used is None else [self._last_used])
        marks: dict[str, object] = {}
        for *_, changes in sorted(self._marks, key=lambda mark: mark[:2]):
            marks |= changes
        kept = {key: value for key, value in marks.items() if value is not None}
        days_used = len(self._days.union(day for _, day in edits))
        text, likeness = (_storable(latest[2]) if latest else "" for latest in (self._text, self._likeness))
        return Warmth(max(uses, default=None), days_used, self._seen, text, likeness, json.dumps(kept) if kept else "")

    def stored(self) -> str:
        days = sorted(self._days)
        return json.dumps([self._last_used, days, self._seen, self._text, self._likeness, self._edits, self._marks])


def _storable(text: str) -> str:
    """JSON can spell half of a character."""
    return text.encode(errors="replace").decode()
