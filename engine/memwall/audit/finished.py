"""Projects and to-dos that say that they are over, while agents are still given them as current."""

import re
from collections.abc import Mapping

from memwall.audit.finding import Evidence, Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_title
from memwall.audit.open_items import is_left_unticked
from memwall.catalog import Note
from memwall.vault.links import Resolver

_OVER = (
    "historical|superseded|obsolete|outdated|abandoned|cancell?ed|已过时|已废弃|已作废|已取消|lỗi thời|đã huỷ|đã hủy"
)
# As a label, and not as a word of a sentence: `HISTORICAL - ...`, `... (abandoned)`, `... - superseded by ...`.
_LABEL = re.compile(rf"(?i)(?:^\W*|[—–(（\[【] ?| - )(?:(?:{_OVER})\s*(?:[—–:：;\])）】]|- |$)|superseded by\b)")


def finished(seen: Inspection, note: Note, blurbs: Mapping[str, Evidence]) -> Finding | None:
    """By its title, its description or its line in an index; a to-do also by a tick that is not in its box."""
    if not note.awake or note.kind not in ("project", "loop") or note.pinned:
        return None
    text = seen.texts[note.path]
    own = (seen.details[note.path].fields.get("description", ""), note.title)
    said = [quote(note.path, note.line, each) for each in own if _LABEL.search(each[:300])]
    if note.entry and is_left_unticked(first := text.body.partition("\n")[0]):
        said = [quote(note.path, text.line, first)]
    if not said and note.path not in blurbs:
        return None
    evidence = said[0] if said else blurbs[note.path]
    return finding(
        "finished",
        "medium",
        [note.path],
        f"{quote_title(note)} is said to be over, and agents are still given it.",
        evidence=[evidence],
        fixes=["archive"] * seen.editable(note),
        marks=[evidence.text],
        title=note.title,
    )


def index_lines(seen: Inspection) -> dict[str, Evidence]:
    """For each note that an index says is over, that line of the index."""
    indexes = {path: details.links for path, (note, details) in seen.files.items() if seen.is_index(note)}
    resolver, found = Resolver(seen.files if any(indexes.values()) else ()), {}
    for path, text in seen.catalog.texts(path for path in indexes if indexes[path]).items():
        lines = dict(enumerate(text.body.split("\n"), text.line))
        for link in indexes[path]:
            line = lines.get(link.line, "")
            is_about_one = re.match(r"[-*+] \**\[", line) and line.count("](") + line.count("[[") == 1
            if is_about_one and _LABEL.search(line[:400]) and (target := resolver.resolve(link.target, path)):
                found[target] = quote(path, link.line, line)
    return found
