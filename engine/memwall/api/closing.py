"""Closeout, followed by the weekly audit when that is due."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from memwall import closeout
from memwall.closeout import STEPS, Closeout
from memwall.insight.weekly import audit_due, weekly_audit
from memwall.system.errors import MemwallError
from memwall.text.strings import counted

if TYPE_CHECKING:
    from memwall.api.memory import Memory

__all__ = ["STEPS", "Closeout", "close_out"]


def close_out(
    memory: "Memory",
    paths: Iterable[str] | None = None,
    message: str | None = None,
    dry_run: bool = False,
    on_step: Callable[[str], None] = lambda step: None,
) -> Closeout:
    """With `paths`, only those notes are committed. `on_step` hears each of STEPS as it begins."""
    report = closeout.closeout(memory.catalog, paths, message, dry_run, on_step)
    if not report.dry_run and audit_due(memory.catalog):
        on_step("audit")
        try:
            if findings := weekly_audit(memory.catalog):
                report.notices.append(f"Weekly audit: {counted(len(findings), 'finding')}; see `memwall audit`.")
        except MemwallError as error:
            report.notices.append(str(error))
    return report
