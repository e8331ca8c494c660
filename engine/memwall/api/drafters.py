"""Choosing a drafter: those that are on the machine, and the user's answer to whether cases may go to one."""

from memwall.api.memory import Memory
from memwall.promotion.drafts.drafter import choice
from memwall.promotion.drafts.drafter.choice import Drafter, configured_drafter, has_answered, installed_drafters
from memwall.promotion.drafts.drafter.request import ROOM
from memwall.vault.root import require_person

__all__ = ["ROOM", "Drafter", "configured_drafter", "has_answered", "installed_drafters"]


def save_answer(memory: Memory, drafter: Drafter | None) -> None:
    """Keep a yes to this drafter, or a no to all, in the user's own config."""
    require_person(memory.vault.actor, "can choose a drafter", "Ask them to run `memwall promote`.")
    choice.save_answer(drafter)
