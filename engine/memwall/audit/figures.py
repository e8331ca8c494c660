"""Figures that disagree: `**Importer** - 109 tests` in one entry, and `**Importer** - 380 tests` in another.

The sentences differ in much else, so they are no contradiction. They are matched by the bold name that opens them.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from memwall.audit.contexts import are_apart, is_for_others, terms_of, without_lead
from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote
from memwall.catalog import Note
from memwall.text import markdown
from memwall.writing.reconcile.compare import weight_of
from memwall.writing.reconcile.wording import is_value

_NAMED = re.compile(r"[^\w*]{0,4}\*\*([^*]{2,80})\*\*(.*)")
_COUNT = r"\d{1,3}(?:,\d{3})+|\d{1,9}"
_FIGURE = re.compile(
    rf"(?<![A-Za-z\d.,+\-/~<>])(?:({_COUNT}) ?(?:→|->) ?)?({_COUNT})(?:/(?:{_COUNT}))?"
    r"(?: ([A-Za-z]{2,20}s)(?![A-Za-z])| ?[个条] ?([一-鿿]{2}))"
)
_MOST_COMPARED = 50


class _Figure(NamedTuple):
    note: Note
    line: int
    text: str
    name: str
    terms: frozenset[str]  # of the name, less any version
    unit: str
    values: tuple[int, ...]  # two for `34→48 tests`


def stale_figures(seen: Inspection, contradicted: Collection[str]) -> Iterator[Finding]:
    """One finding for each name and unit. History is only a witness: its own figures differ from day to day."""
    stated: dict[tuple[frozenset[str], str], list[_Figure]] = defaultdict(list)
    history: dict[tuple[str, str], list[_Figure]] = defaultdict(list)
    for figure in _figures(seen):
        if figure.note.kind == "daily":
            for term in figure.terms:
                history[term, figure.unit].append(figure)
        elif figure.note.awake and figure.note.path not in contradicted:
            stated[figure.terms, figure.unit].append(figure)
    for (terms, unit), figures in stated.items():
        first = figures[0].note
        figures = [each for each in figures[:_MOST_COMPARED] if _is_comparable(seen, first, each.note)]
        told = min((history[term, unit] for term in terms), key=len)[:_MOST_COMPARED]
        latest = _latest_count([each for each in told if terms <= each.terms and not is_for_others(first, each.note)])
        if latest and (behind := [each for each in figures if each.values[-1] < latest.values[-1]]):
            yield _finding([*behind, *(each for each in figures if each not in behind), latest])
        elif weight_of(terms) >= 2 and _disagree(figures):  # one bold word may be only a label
            yield _finding(figures)


def _figures(seen: Inspection) -> Iterator[_Figure]:
    for note in seen.layered:
        text = seen.texts[note.path]
        if not note.entry or "**" not in text.body:
            continue
        for number, line in enumerate(markdown.prose(text.body).split("\n"), text.line):
            # An indented name is a detail of its entry, and one with a colon is a field, such as `**Root cause:**`.
            named = None if line[:1].isspace() else _NAMED.match(without_lead(line[:600]))
            if not named or named[1].endswith((":", "：")) or named[2].startswith((":", "：")):
                continue
            terms = frozenset(term for term in terms_of(re.sub(r"\bv?\d\S*|[-_]", " ", named[1])) if not is_value(term))
            counts = {(found[3] or found[4]).lower(): found for found in reversed(list(_FIGURE.finditer(named[2])))}
            for unit, found in counts.items() if weight_of(terms) >= 1 else ():
                if not is_value(unit):  # a span of time is no count of things
                    values = tuple(int(count.replace(",", "")) for count in found.group(1, 2) if count)
                    yield _Figure(note, number, line, named[1], terms, unit, values)


def _is_comparable(seen: Inspection, one: Note, other: Note) -> bool:
    return not is_for_others(one, other) and not are_apart(seen, one, other)


def _latest_count(history: list[_Figure]) -> _Figure | None:
    """The highest figure of the last day, if history shows a count that grows: by an arrow, or over three days."""
    history = sorted(history, key=lambda each: (each.note.born, each.values[-1]))
    days = {each.note.born: each.values[-1] for each in history}
    is_rising = len(days) > 2 and all(earlier < later for earlier, later in pairwise(days.values()))
    counted = history if is_rising else [each for each in history if each.values[0] < each.values[-1]]
    return counted[-1] if counted else None


def _disagree(figures: list[_Figure]) -> bool:
    return len({each.values[-1] for each in figures}) > 1 and len({each.note.path for each in figures}) > 1


def _finding(figures: list[_Figure]) -> Finding:
    first = figures[0]
    values = list(dict.fromkeys(each.values[-1] for each in figures))
    *some, last = (f"{value:,}" for value in values)
    return finding(
        "stale_figure",
        "medium",
        dict.fromkeys(each.note.path for each in figures),
        f"“{first.name}” is said to have {', '.join(some)} and {last} {first.unit}.",
        about=" ".join([first.note.file, *sorted(first.terms), first.unit]),
        evidence=[quote(each.note.path, each.line, each.text) for each in figures],
        marks=[(first.unit, each.name, each.values) for each in figures if each.note.kind != "daily"],
        title=first.name,
        unit=first.unit,
        values=values,
    )
