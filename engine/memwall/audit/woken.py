"""Memories that were trimmed into a cold file, and are in use again."""

from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote_summary, quote_title
from memwall.writing.trimming import way_back


def woken(seen: Inspection) -> Iterator[Finding]:
    for note, source in way_back.woken(seen.catalog):
        yield finding(
            "woken",
            "low",
            [note.path],
            f"{quote_title(note)} was trimmed from {source}, and has been used since.",
            evidence=[quote_summary(note)],
            fixes=["back"],
            marks=range(note.days_used.bit_length() + 1),  # a dismissal holds until its days of use have doubled
            title=note.title,
            source=source,
        )
