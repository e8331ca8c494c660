"""How big a group and its rule may be."""

from collections.abc import Sequence

from memwall.catalog import Note
from memwall.catalog.weights import load, recalled
from memwall.system.errors import MemwallError

SMALLEST = 3
LARGEST = 30  # more cases than this make a rule that nobody reads
_MOST_SOURCES = 200  # their links have to fit in the rule's frontmatter
_RULE_SHARE = 0.15


def rule_budget(tokens: int) -> int:
    """What a drafted rule may cost, for cases that cost `tokens`."""
    return int(_RULE_SHARE * tokens)


def tokens_freed(cases: Sequence[Note]) -> int:
    """What the procedural gauge loses if a rule that takes its whole budget stands in for these cases."""
    return load(cases) - recalled(rule_budget(sum(case.tokens for case in cases if case.awake)))


def check_size(cases: int) -> None:
    if cases > _MOST_SOURCES:
        raise MemwallError(f"A rule can hold {_MOST_SOURCES} cases at most", "Promote them in smaller groups.")
