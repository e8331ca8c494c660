"""Trying a prompt or an error, to see what an agent would be handed."""

from memwall.api.memory import Memory
from memwall.api.user import agent_name
from memwall.recall.handover import Handover
from memwall.recall.trial import Trial, try_out

__all__ = ["Handover", "Trial"]


def trial(memory: Memory, text: str, agent: str = "", folder: str = "", use_model: bool = True) -> Trial:
    """It is never the person's own view. An agent gets its own, whichever it names."""
    agent = agent_name(agent if memory.by_person else memory.vault.actor)
    return try_out(memory.catalog, text, agent, folder, keyword=not use_model)
