"""An entry's marks: what a note says in its frontmatter, an entry keeps in the ledger."""

import json
from contextlib import suppress
from typing import Any

from memwall.text.dates import parse_date
from memwall.text.strings import one_line
from memwall.vault.kinds import KINDS
from memwall.vault.records import Details


def marked(
    stored: str, kind: str, tier: str, importance: int, pinned: bool, archived: bool, project: str
) -> tuple[str, str, int, bool, bool, str]:
    """These facts of an entry, with its marks laid over them. One that makes no sense is passed over."""
    marks: dict[str, Any] = json.loads(stored)
    if str(marks.get("kind")) in KINDS:
        kind, tier = marks["kind"], KINDS[marks["kind"]].tier
    if marks.get("importance") in range(1, 6):
        importance = int(marks["importance"])
    pinned, archived = bool(marks.get("pinned", pinned)), bool(marks.get("archived", archived))
    return kind, tier, importance, pinned, archived, one_line(str(marks.get("project", project)), 200)


def marked_details(stored: str, details: Details) -> Details:
    marks = {
        key: [*map(str, value)] if isinstance(value, list) else [str(value)]
        for key, value in json.loads(stored).items()
    }
    fields = {key: ", ".join(values) for key, values in marks.items()}
    verified = details.verified
    with suppress(ValueError):
        verified = parse_date(fields.get("verified_at", ""))
    return details._replace(
        tags=tuple(dict.fromkeys([*details.tags, *marks.get("tags", ())])),
        sources=tuple(marks.get("sources", details.sources)),
        promoted_to=fields.get("promoted_to", details.promoted_to),
        superseded_by=fields.get("superseded_by", details.superseded_by),
        verified=verified,
        fields=details.fields | fields,
        why=("set", "") if "kind" in marks else details.why,
    )
