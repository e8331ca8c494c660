"""How big a group and its rule may be."""

SMALLEST = 3
LARGEST = 30  # more cases than this make a rule that nobody reads
_RULE_SHARE = 0.15


def rule_budget(tokens: int) -> int:
    """What a drafted rule may cost, for cases that cost `tokens`."""
    return int(_RULE_SHARE * tokens)
