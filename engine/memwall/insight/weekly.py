"""The weekly audit, with its reflection."""

from memwall.audit.finding import Finding
from memwall.audit.inspection import audit_due
from memwall.audit.run import audit
from memwall.catalog import Catalog
from memwall.insight.reflection import report


def weekly_audit(catalog: Catalog) -> list[Finding]:
    """Audit and reflect, and note both in the ledger, so that neither is due for another week."""
    findings = audit(catalog.whole)
    catalog.record("audit", open=len(findings))
    report.record(catalog)
    return findings


def audit_on_schedule(catalog: Catalog) -> list[Finding]:
    """Run the audit, as the weekly one if that is due. A plain folder is given no ledger for it."""
    keeps_ledger = catalog.vault.recording and (catalog.vault.root / ".memwall").is_dir()
    return weekly_audit(catalog) if keeps_ledger and audit_due(catalog) else audit(catalog)
