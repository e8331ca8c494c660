"""What the entailment model is asked, and when it is believed.

It calls any two statements about different things a contradiction, so it is asked only about a clear neighbour.
"""

from collections.abc import Callable, Iterable

from memwall.search.results import Neighbour
from memwall.writing.reconcile.compare import Statements, as_text, overlap
from memwall.writing.reconcile.statements import readable, statements

Judge = Callable[[Iterable[tuple[str, str]]], list[float]]
"""For each premise and claim, the probability of a contradiction."""

ONE_CLAIM = 400  # characters
_CLOSE = 0.6
_COVERAGE_WEIGHT = 0.6
_LIKELY, _SURE = 0.3, 0.7


def bar(near: Neighbour) -> float:
    return _LIKELY if (near.similarity or 0) + _COVERAGE_WEIGHT * near.coverage >= _CLOSE else _SURE
