"""A reflection's records, its words, and saving it."""

from memwall.api.memory import Memory
from memwall.insight.reflection import report
from memwall.insight.reflection.report import direction, verdict
from memwall.insight.reflection.themes import DAYS, Reflection, Theme

__all__ = ["DAYS", "Reflection", "Theme", "direction", "verdict"]


def save(memory: Memory, days: int) -> str:
    """Write it as a note, and return its path."""
    return report.save(memory.catalog, days)
