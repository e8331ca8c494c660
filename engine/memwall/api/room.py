"""Making room in a gauge."""

from memwall.api.memory import Memory
from memwall.room import plans
from memwall.room.records import RoomPlan, Share, Step

__all__ = ["RoomPlan", "Share", "Step"]


def plan_for(memory: Memory, gauge: str) -> RoomPlan:
    """`gauge` is a layer, or the path of a file that a host loads."""
    return plans.plan_for(memory.catalog, gauge)


def take(memory: Memory, gauge: str, step: Step) -> None:
    plans.take(memory.catalog, gauge, step)
