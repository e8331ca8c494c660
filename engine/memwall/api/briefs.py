"""The brief's record, and what it costs."""

from memwall.api.memory import Memory
from memwall.insight import start_cost
from memwall.insight.start_cost import StartCost
from memwall.recall.brief import Brief

__all__ = ["Brief", "StartCost"]


def cost_of(memory: Memory, brief: Brief) -> StartCost:
    """The brief's tokens, beside those that a host loads by itself."""
    return start_cost.start_cost(memory.catalog, brief.tokens)
