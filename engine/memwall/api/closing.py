"""Closeout, followed by the weekly audit when that is due."""

from collections.abc import Callable, Iterable

from memwall.api.following import keep_level
from memwall.api.memory import Memory
from memwall.audit.inspection import audit_due
from memwall.closeout import STEPS, Closeout, closeout
from memwall.system.errors import MemwallError
from memwall.text.strings import counted

__all__ = ["STEPS", "Closeout"]


def close_out(
    memory: Memory,
    paths: Iterable[str] | None,
    message: str | None = None,
    dry_run: bool = False,
    on_step: Callable[[str], None] | None = None,
) -> Closeout:
    """What `Memory.closeout` does. With no `paths` at all, rather than None, only memwall's own files are committed."""
    catalog = memory.catalog
    notices, problems = keep_level(memory) if paths is None and not dry_run else ([], [])
    report = closeout(catalog, memory.client, paths, message, dry_run, on_step)
    report.notices.extend([*notices, *problems])
    if not report.dry_run and audit_due(catalog):
        from memwall.insight.weekly import weekly_audit  # slow, and needed once a week

        if on_step:
            on_step("audit")
        try:
            if findings := weekly_audit(catalog):
                report.notices.append(f"Weekly audit: {counted(len(findings), 'finding')}; see `memwall audit`.")
        except MemwallError as error:
            report.notices.append(catalog.censor(str(error)))
    return report
