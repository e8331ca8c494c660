"""What a memory is about beyond its own words, which decides whether it can be compared with another."""

import re
from functools import lru_cache

from memwall.audit.inspection import Inspection
from memwall.catalog import Note
from memwall.text.strings import caseless, nfc
from memwall.vault.entries.headings import read_heading
from memwall.writing.reconcile.statements import readable, without_stamp
from memwall.writing.reconcile.wording import keys, topic

_LEAD = r"(?:#+ |(?:[-*+]|\d{1,3}[.)]) +(?:\[.\] +)?)?"


def is_for_others(one: Note, other: Note) -> bool:
    """Whether two memories are for different projects or different agents."""
    apart = [(caseless(one.project), caseless(other.project)), (one.scope, other.scope)]
    return any(mine and theirs and mine != theirs for mine, theirs in apart)


def are_apart(seen: Inspection, one: Note, other: Note) -> bool:
    """Whether each stands under a heading whose subject the other lacks, as under `Staging` and `Production`."""

    def has_its_own(mine: Note, theirs: Note) -> bool:
        own = _subjects(seen.details[mine.path].headings) - _subjects(seen.details[theirs.path].headings)
        return bool(own and own - terms_of(seen.texts[theirs.path].body[:2_000]))

    return has_its_own(one, other) and has_its_own(other, one)


def said_in(note: Note, body: str) -> str:
    """A memory's text, line for line; an entry's without the date on its first line, which is no part of its fact."""
    if not note.entry:
        return body
    first, line_end, rest = body.partition("\n")
    lead = _lead(first)
    return lead + without_stamp(first[len(lead) :]) + line_end + rest


def without_lead(line: str) -> str:
    """A line less its heading's marks, or its bullet and box, and less its date."""
    line = line.strip()
    return without_stamp(line[len(_lead(line)) :])


def terms_of(text: str) -> frozenset[str]:
    return topic(keys(nfc(readable(text))))


def _lead(line: str) -> str:
    found = re.match(_LEAD, line)
    return found[0] if found else ""


@lru_cache(maxsize=1024)
def _subjects(headings: tuple[str, ...]) -> frozenset[str]:
    return terms_of(" ".join(read_heading(heading).subject for heading in headings))
