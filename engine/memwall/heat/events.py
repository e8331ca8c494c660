"""One line of the ledger."""

import json
import os
from datetime import datetime
from typing import Any, NamedTuple

from memwall.system.errors import newer_format
from memwall.text.dates import timestamp
from memwall.text.strings import nfc

FORMAT = 1
_ENVELOPE = ("v", "id", "time", "type", "path", "actor")
_AROUND = "\ufeff \t\r\n"
_parse = json.JSONDecoder().raw_decode  # twice as quick as `json.loads` on a short line


class Event(NamedTuple):
    id: str
    time: float
    type: str
    path: str
    actor: str  # "cli", "wall", an agent's name, or empty where a change was only noticed
    data: dict[str, Any]
    day: str  # on the clock of whoever recorded it, so that all clones count the same days


def new_event(event_type: str, path: str, when: float, actor: str, data: dict[str, Any] | None = None) -> Event:
    return Event(os.urandom(8).hex(), round(when, 3), event_type, nfc(path), actor, data or {}, timestamp(when)[:10])


def to_line(event: Event) -> str:
    moment = datetime.fromtimestamp(event.time).astimezone().isoformat(timespec="milliseconds")
    head = dict(zip(_ENVELOPE, (FORMAT, event.id, moment, event.type, event.path, event.actor), strict=True))
    line = {key: value for key, value in head.items() if value} | ({"data": event.data} if event.data else {})
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace").decode() + "\n"


def from_line(line: str | bytes, source: object = "The ledger") -> Event | None:
    """The event on a line, or None if the line is damaged or is no event: the rest of the ledger still counts."""
    try:
        text = (line if isinstance(line, str) else line.decode()).strip(_AROUND)
        found, end = _parse(text)
        if end < len(text):
            return None
        if found["v"] > FORMAT:
            raise newer_format(source, found["v"])
        when, data = found["time"], found.get("data", {})
        event_id, event_type, path, actor = found["id"], found["type"], found.get("path", ""), found.get("actor", "")
        "".join((event_id, event_type, path, actor, when)).encode()  # all are text, and valid
        moment = datetime.fromisoformat(when).timestamp()
    except (ValueError, TypeError, KeyError, OverflowError, OSError, RecursionError):
        return None
    return Event(event_id, moment, event_type, nfc(path), actor, data, when[:10]) if type(data) is dict else None
