"""What the ledger says of one note, folded from its events."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from memwall.heat.events import Event

FOLDED_TYPES = ("use", "create", "seen", "mark")
GONE = "-"
UNASKED = "hook"  # a use that keeps a note awake but does not lengthen its half-life


class Warmth(NamedTuple):
    last_used: float | None = None
    days_used: int = 0
    seen: float | None = None  # the latest that its own dates may claim, while it has no use
    prose_hash: str = ""  # its text when last used or made, by which it is recognised under another name
    likeness: str = ""  # an entry's: by this it is recognised when reworded, unless it is GONE
    marks: str = ""  # an entry's: the keys that a note would have in its frontmatter, as JSON


def fold(events: Iterable[Event]) -> Warmth:
    """A note's warmth from its events. Their order makes no difference, so every clone gets the same result."""
    last_used, text, likeness = None, "", ""
    marks: dict[str, object] = {}
    days, seen, edited_to = set(), [], set()
    for event in sorted(events, key=lambda event: (event.time, event.id)):
        how, found = event.data.get("how"), str(event.data.get("hash", ""))
        text = found or text
        likeness = str(event.data.get("like", likeness))
        if event.type == "mark":
            marks |= changes if isinstance(changes := event.data.get("set"), dict) else {}
        elif event.type != "use":
            if isinstance(since := event.data.get("since"), int | float) and abs(since) < 1e11:
                seen.append(float(since))
        elif how != "edit" or found not in edited_to:  # a clone that got the text before the ledger tells of it again
            last_used = event.time
            if how != UNASKED:
                days.add(event.day)
        if how == "edit" and found:
            edited_to.add(found)
    kept = {key: value for key, value in marks.items() if value is not None}
    return Warmth(last_used, len(days), min(seen, default=None), text, likeness, json.dumps(kept) if kept else "")
