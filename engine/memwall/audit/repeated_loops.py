"""A to-do that is listed more than once. Each listing gathers notes of its own, so only their first lines are alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from memwall.audit.contexts import are_apart, is_for_others, terms_of, without_lead
from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_title
from memwall.audit.merging import can_merge, lasting_first
from memwall.audit.open_items import items_of
from memwall.catalog import Note
from memwall.catalog.access import may_copy
from memwall.writing.reconcile.compare import overlap, weight_of
from memwall.writing.reconcile.wording import is_value

_RAREST_TERMS = 6
_MOST_HOLDERS = 12
_NAMES_ALIKE = 0.4
_ALIKE = 0.7
# In words. Two sentences that only swap one word for another ask for two things.
_ONE_WORD = 1.6
_FEWEST_DETAILS = 3
_STANDS_ALONE = 5  # so many that are shared say what it is about, whatever its heading


class _Todo(NamedTuple):
    note: Note
    line: int
    text: str
    terms: frozenset[str]
    name: frozenset[str]  # the terms before its dash


def repeated_loops(seen: Inspection) -> Iterator[Finding]:
    todos = list(_todos(seen))
    uses = Counter(term for todo in todos for term in todo.terms)
    holders: dict[str, list[int]] = defaultdict(list)
    groups: list[list[_Todo]] = []
    for todo in todos:
        rare = sorted((term for term in todo.terms if uses[term] > 1), key=lambda t: (uses[t], t))[:_RAREST_TERMS]
        near = sorted({number for term in rare for number in holders[term][-_MOST_HOLDERS:]})
        number = next((number for number in near if _is_same(seen, groups[number][0], todo)), len(groups))
        if number == len(groups):
            groups.append([])
            for term in todo.terms:
                holders[term].append(number)
        groups[number].append(todo)
    return (_finding(seen, group) for group in groups if len(group) > 1)


def _todos(seen: Inspection) -> Iterator[_Todo]:
    for note in sorted(seen.layered, key=lambda note: (note.file, note.line)):
        if note.entry and note.kind == "loop":
            text = seen.texts[note.path]
            for number, item in items_of(note, text.body, seen.details[note.path].headings)[:1]:
                said = without_lead(item[:400])
                name = re.split(r" [-–—]+ |——", said, maxsplit=1)[0]
                yield _Todo(note, text.line + number - 1, item, _words(said), _words(name))


def _words(text: str) -> frozenset[str]:
    """Its terms, with a path or a package's name taken apart: `lab/trust-engine` names the Trust Engine."""
    return terms_of(re.sub(r"(?<=[A-Za-z])[-_/](?=[A-Za-z])", " ", text))


def _is_same(seen: Inspection, one: _Todo, other: _Todo) -> bool:
    """`Renew the lease` is not `Renew the passport`, nor is `Importer - add tests` the same as `Importer - ship it`."""
    if overlap(one.name, other.name) < _NAMES_ALIKE or is_for_others(one.note, other.note):
        return False
    if any(map(is_value, one.name - other.terms)) and any(map(is_value, other.name - one.terms)):
        return False
    shared = one.terms & other.terms
    fewest, most = sorted(weight_of(todo.terms - shared) for todo in (one, other))
    if weight_of(shared) < _STANDS_ALONE and are_apart(seen, one.note, other.note):
        return False
    is_described = one.name != one.terms and other.name != other.terms
    if not fewest:  # one has every word of the other
        return is_described or overlap(one.terms, other.terms) >= _ALIKE
    details = weight_of(shared - (one.name & other.name))
    return is_described and most > _ONE_WORD and details >= max(_FEWEST_DETAILS, fewest)


def _finding(seen: Inspection, group: list[_Todo]) -> Finding:
    latest_first = sorted((todo.note for todo in group), key=lambda note: -note.changed)
    kept, *others = lasting_first(seen, latest_first, oldest=False)
    todos = {todo.note.path: todo for todo in group}
    fixes = ["merge"] * all(can_merge(seen, kept, other) for other in others)
    return finding(
        "repeated_loop",
        "medium" if sum(todo.note.awake for todo in group) > 1 else "low",
        [note.path for note in (kept, *others)],
        f"The to-do {quote_title(kept)} is listed {len(group)} times.",
        about=min(todos),
        evidence=[quote(note.path, todos[note.path].line, todos[note.path].text) for note in (kept, *others)],
        fixes=fixes + ["keep-first"] * all(may_copy(other, kept) for other in others),
        marks=[note.entry for note in (kept, *others)],
        title=kept.title,
        times=len(group),
    )
