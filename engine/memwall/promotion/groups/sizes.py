"""How big a group and its rule may be."""

from collections.abc import Sequence
from typing import NamedTuple

from memwall.catalog import Note
from memwall.catalog.weights import load, recalled
from memwall.system.errors import MemwallError
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config

SMALLEST = 3
_MOST_SOURCES = 200  # their links have to fit in the rule's frontmatter
_LINE, _FULL_LINES = 100, 15  # tokens for a line of a checklist, and how many cases are sure of one
_RULE_SHARE = 0.15


class GroupSettings(NamedTuple):
    largest: int = 15  # more cases than this make a rule that nobody reads


def largest_group(config: Config) -> int:
    largest = config.section("groups", GroupSettings).largest
    if not SMALLEST <= largest <= _MOST_SOURCES:
        raise config.wrong("groups.largest", largest, f"from {SMALLEST} to {_MOST_SOURCES}")
    return largest


def rule_budget(cases: Sequence[Note]) -> int:
    """The most tokens that a draft may take: a share of its cases', but enough for each to give its cure."""
    return max(int(_RULE_SHARE * sum(case.tokens for case in cases)), _LINE * min(len(cases), _FULL_LINES))


def tokens_freed(cases: Sequence[Note]) -> int:
    """What the procedural gauge loses if a checklist of their lessons stands in for these cases."""
    lines = sum(min(case.tokens, estimate_tokens(f"- {case.title}. {case.lesson}")) for case in cases)
    return load(cases) - recalled(min(lines, rule_budget(cases)))


def check_size(cases: int) -> None:
    if cases > _MOST_SOURCES:
        raise MemwallError(f"A rule can hold {_MOST_SOURCES} cases at most", "Promote them in smaller groups.")
