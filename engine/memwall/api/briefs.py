"""The brief's record."""

from memwall.recall.brief import Brief

__all__ = ["Brief"]
