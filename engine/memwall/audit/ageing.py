"""Findings that come with time: reviews that are due, loops left open, and core memories that cool."""

from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.finished import finished, index_lines
from memwall.audit.inspection import Inspection, quote, quote_summary, quote_title
from memwall.audit.open_items import items_of
from memwall.audit.past_answers import PastAnswers
from memwall.catalog import Note
from memwall.text.dates import day_of
from memwall.text.strings import counted


def ageing(seen: Inspection, answers: PastAnswers) -> Iterator[Finding]:
    blurbs = index_lines(seen)
    for note in seen.layered:
        # An old loop says more than a review that is due, and one answer settles both.
        over = next(filter(answers.is_open, filter(None, [finished(seen, note, blurbs)])), None)
        stale = over or _open_loop(seen, note, answers) or _review_due(seen, note)
        for found in filter(None, [stale, _cooling_core(note)]):
            if found.kind == "open_loop" or not answers.answered_for_files(found.kind, note):
                yield found


def _review_due(seen: Inspection, note: Note) -> Finding | None:
    details = seen.details[note.path]
    own = details.review_after_days
    after = seen.catalog.vault.config.review_after_days[note.kind] if own is None else own
    checked = max(details.verified or 0, note.changed)
    days = seen.days_since(checked)
    if not after or days <= after:
        return None
    return finding(
        "review_due",
        "medium" if note.awake else "low",
        [note.path],
        f"{quote_title(note)} is past its review date: last checked {counted(days, 'day')} ago, due after {after}.",
        evidence=[quote_summary(note)],
        fixes=("verify", "archive") if seen.editable(note) else (),
        marks=[day_of(checked)],
        title=note.title,
        days=days,
        after=after,
    )


def _open_loop(seen: Inspection, note: Note, answers: PastAnswers) -> Finding | None:
    text = seen.texts[note.path]
    items = items_of(note, text.body, seen.details[note.path].headings)
    if not items:
        return None
    # Nothing is recorded of when an item was written, so in a living note it is only as old as the last edit.
    opened = note.born if note.kind in ("loop", "daily") else note.changed
    is_one = bool(note.entry) and len(items) == 1
    verified = seen.details[note.path].verified or 0
    days = seen.days_since(max(opened, verified))
    fixes = ("verify", "archive") if note.awake else ("archive", "verify")
    found = finding(
        "open_loop",
        "medium" if note.awake else "low",
        [note.path],
        f"{quote_title(note)} has {'been' if is_one else counted(len(items), 'item')} left open.",
        evidence=[quote(note.path, text.line + number - 1, item) for number, item in items],
        fixes=fixes if seen.editable(note) else (),
        marks=[item for _, item in items],
        title=note.title,
        items=len(items),
    )
    if days <= seen.settings.loop_days:
        overdue_at = answers.first_answered(found, after=verified)
        if overdue_at is None:
            return None
        days = seen.days_since(overdue_at) + seen.settings.loop_days
    message = f"{found.message[:-1]}, for {counted(days, 'day')} or more."
    return found._replace(message=message, facts={**found.facts, "days": days})


def _cooling_core(note: Note) -> Finding | None:
    if note.tier != "core" or note.state == "hot":
        return None
    days = int(note.idle_days)
    return finding(
        "cooling_core",
        "medium",
        [note.path],
        f"The core memory {quote_title(note)} is {note.state}: not used for {counted(days, 'day')}.",
        evidence=[quote_summary(note)],
        fixes=["wake"],
        marks=[(day_of(note.last_used), note.state)],
        title=note.title,
        days=days,
        heat=round(note.heat, 2),
    )
