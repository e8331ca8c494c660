"""Findings, their answers and their fixes."""

from memwall.api.memory import Memory
from memwall.audit.answers import ANSWERS, by_hand, chosen
from memwall.audit.finding import KINDS, SEVERITIES, Evidence, Finding
from memwall.audit.fixes import FIXES, effect
from memwall.audit.inspection import AuditSettings, audit_settings
from memwall.insight import weekly
from memwall.system.errors import MemwallError

__all__ = ["ANSWERS", "FIXES", "KINDS", "SEVERITIES", "Evidence", "Finding", "by_hand", "chosen", "effect"]


def audit_on_schedule(memory: Memory) -> list[Finding]:
    """Like `Memory.audit`, but it counts as the weekly audit if that is due."""
    return weekly.audit_on_schedule(memory.catalog)


def snooze_days(memory: Memory) -> int:
    """The default, if the config is wrong: the audit itself reports that."""
    try:
        return audit_settings(memory.catalog).snooze_days
    except MemwallError:
        return AuditSettings().snooze_days


def calls_for_promotion(finding: Finding) -> bool:
    """Whether the answer to it is to make rules."""
    return finding.kind == "promotable"


def gauge_of(finding: Finding) -> str:
    """The gauge whose plan answers it, if one does."""
    return str(finding.facts.get({"layer_full": "layer", "file_cut": "path"}.get(finding.kind, ""), ""))
