"""The brief: what an agent is told at the start of a conversation, packed into a budget of tokens."""

from memwall.recall.brief.brief import Brief, BriefSettings, Placement, brief

__all__ = ["Brief", "BriefSettings", "Placement", "brief"]
