"""What the entailment model is asked, and when it is believed.

It was trained on plain sentences about one scene, and calls two descriptions of different things a contradiction. So it
is asked only about a plain claim and a clear neighbour, and has to be surer the less they have in common.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from memwall.catalog import Note
from memwall.search.results import Neighbour
from memwall.writing.reconcile.announcing import shares_subject
from memwall.writing.reconcile.compare import Statements, as_text
from memwall.writing.reconcile.nearest import is_replaceable, quotation
from memwall.writing.reconcile.statements import readable

Judge = Callable[[Iterable[tuple[str, str]]], list[float]]
"""For each premise and claim, the probability that they contradict each other."""

AGREES = 0.1  # below this, the model sees no contradiction at all
_LIKELY, _PROBABLE, _SURE = 0.3, 0.7, 0.9
_CLOSE, _COVERAGE_WEIGHT = 0.6, 0.6  # similarity and coverage, added as for a strong hit
_ALIKE, _COVERED = 0.4, 0.5  # one of the two has to be fair by itself
_ONE_CLAIM = 400  # characters
_MOST_STATEMENTS = 3
_ONE_FACT = 120  # tokens; of a longer note, the model reads a line out of its context
_LISTING = r"(?:\[.\] |\*\*[^*]{1,60}\*\*[:：]$|[^.,，。]{1,60}? (?:—|–|--?) )"  # a task, or a name and its description


class Question(NamedTuple):
    premise: str  # what the note says at `line`
    claim: str
    line: int
    bar: float


def claim_of(text: Statements) -> Statements:
    """The sentences of a text that makes one plain claim, else none."""
    prose = [each for each in text if each.role == "prose"]
    said = prose or [each for each in text if each.role == "title"]
    is_plain = all(each.role != "code" and not re.match(_LISTING, each.text) for each in text)
    return said if is_plain and len(said) <= _MOST_STATEMENTS and len(as_text(said)) <= _ONE_CLAIM else []


def question(claim: Statements, note: Note, near: Neighbour) -> Question | None:
    """What to ask about a claim and one neighbour, if an answer would be worth anything."""
    is_clear = near.strong and ((near.similarity or 0) >= _ALIKE or near.coverage >= _COVERED)
    if not claim or not is_clear or not is_replaceable(note):
        return None
    line, quoted = quotation(claim, near)
    premise, claimed = readable(quoted), readable(as_text(claim))
    if note.tokens > _ONE_FACT:
        return Question(premise, claimed, line, _SURE) if shares_subject(claimed, premise) else None
    is_close = (near.similarity or 0) + _COVERAGE_WEIGHT * near.coverage >= _CLOSE
    return Question(premise, claimed, line, _LIKELY if is_close else _PROBABLE)
