"""Findings, their answers and their fixes."""

from memwall.api.memory import Memory
from memwall.audit.answers import ANSWERS, chosen
from memwall.audit.finding import KINDS, SEVERITIES, Evidence, Finding
from memwall.audit.fixes import FIXES, effect
from memwall.audit.inspection import audit_settings
from memwall.insight import weekly

__all__ = ["ANSWERS", "FIXES", "KINDS", "SEVERITIES", "Evidence", "Finding", "chosen", "effect"]


def audit_on_schedule(memory: Memory) -> list[Finding]:
    """Like `Memory.audit`, but it counts as the weekly audit if that is due."""
    return weekly.audit_on_schedule(memory.catalog)


def snooze_days(memory: Memory) -> int:
    return audit_settings(memory.catalog).snooze_days
