"""Making room in a gauge."""

from memwall.api.memory import Memory
from memwall.room import plans
from memwall.room.records import RoomPlan, Share, Step

__all__ = ["RoomPlan", "Share", "Step"]


def plan_for(memory: Memory, gauge: str, drafts: bool = True) -> RoomPlan:
    """`gauge` is a layer, or a loaded file's path. Without `drafts` it is quick, and offers no promotion."""
    return plans.plan_for(memory.catalog, gauge, drafts)


def take(memory: Memory, gauge: str, step: Step) -> None:
    plans.take(memory.catalog, gauge, step)
