"""The sample notes, read from `notes/*.toml`.

Each `[[note]]` has a `title`, a `body` and `days`: how many days ago it was written, then each day on which it was
used. Its other keys, and those under `[shared]`, become frontmatter. `verified_at` is in days ago too, and
`promoted_to` and `superseded_by` give the title of the note whose writing archived this one.
A `[[collection]]` has a `path`, the `days` since it was written, and a `text` in which `{12}` is the day 12 days ago.
"""

import re
import tomllib
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from memwall.api.samples import Sample, SampleConversation, compose

FOLDERS = {
    "identity": "identity",
    "rule": "rules",
    "decision": "decisions",
    "workflow": "workflows",
    "skill": "skills",
    "case": "cases",
    "project": "projects",
    "loop": "loops",
    "daily": "daily",
    "note": "library",
}


def read_samples(today: date) -> list[Sample]:
    entries, collections = [], []
    for file in sorted(Path(__file__).with_name("notes").glob("*.toml")):
        subject = tomllib.loads(file.read_text(encoding="utf-8"))
        entries += [subject["shared"] | note for note in subject.get("note", ())]
        collections += [_collection(each, today) for each in subject.get("collection", ())]
    for entry in entries:
        entry.setdefault("title", _day(today, entry["days"][0]))
    by_title = {entry["title"]: entry for entry in entries}
    return [*(_sample(entry, by_title, today) for entry in entries), *collections]


def read_conversations() -> list[SampleConversation]:
    tables = tomllib.loads(Path(__file__).with_name("conversations.toml").read_text(encoding="utf-8"))
    return [SampleConversation(**table) for table in tables["conversation"]]


def _collection(table: dict[str, Any], today: date) -> Sample:
    text = re.sub(r"\{(\d+)\}", lambda found: _day(today, int(found[1])), table["text"])
    return Sample(table["path"], table["days"], (), {table["days"]: text})


def _sample(entry: dict[str, Any], by_title: dict[str, dict[str, Any]], today: date) -> Sample:
    written, *used = entry["days"]
    body = f"# {entry['title']}\n\n{entry['body']}"
    fields = {key: value for key, value in entry.items() if key not in ("title", "body", "days")}
    fields["created"] = _day(today, written)
    if sources := [other for other in by_title.values() if other.get("promoted_to") == entry["title"]]:
        fields["sources"] = list(map(_link, sources))

    later: dict[int, dict[str, str]] = {}
    if (verified := fields.pop("verified_at", None)) is not None:
        later[verified] = {"verified_at": _day(today, verified)}
    for key in ("promoted_to", "superseded_by"):
        if successor := by_title.get(fields.pop(key, "")):
            archived = successor["days"][0]
            later[archived] = {"archived": _day(today, archived), key: _link(successor)}

    versions = {written: compose(fields, body)}
    for day in sorted(later, reverse=True):
        fields |= later[day]
        versions[day] = compose(fields, body)
    return Sample(_path(entry), written, tuple(used), versions)


def _path(entry: dict[str, Any]) -> str:
    return f"{FOLDERS[entry['kind']]}/{entry['title']}.md"


def _link(entry: dict[str, Any]) -> str:
    return f"[[{entry['title']}]]"


def _day(today: date, days_ago: int) -> str:
    return (today - timedelta(days_ago)).isoformat()
