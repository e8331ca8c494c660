"""What has happened to trimmed entries since: some are in use again, and some have been written back."""

from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote_name, quote_summary, quote_title
from memwall.text.strings import counted
from memwall.writing.trimming import way_back

_MOST_SHOWN = 8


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


def written_back(seen: Inspection) -> Iterator[Finding]:
    for source, cold, notes in seen.written_back:
        count = counted(len(notes), "entry", "entries")
        yield finding(
            "written_back",
            "medium",
            [source],
            f"{source} again holds {count} that a trim moved to {cold}, so each counts twice.",
            evidence=map(quote_name, notes[:_MOST_SHOWN]),
            fixes=["trim-again"],
            marks=[note.entry for note in notes],
            path=source,
            cold=cold,
            count=len(notes),
        )
