"""The audit: every check, less what has been answered, most urgent first."""

from itertools import chain, groupby

from memwall.audit.ageing import ageing
from memwall.audit.capacity import capacity
from memwall.audit.damage import damage
from memwall.audit.decisions import Decisions
from memwall.audit.finding import KINDS, Finding
from memwall.audit.imported import changed_sources
from memwall.audit.inspection import Inspection
from memwall.audit.links import broken_links
from memwall.audit.pairs import pairs
from memwall.audit.proposed import proposed
from memwall.audit.woken import woken
from memwall.catalog import Catalog
from memwall.text.strings import digest


def audit(catalog: Catalog, roll_up: bool = True) -> list[Finding]:
    """The open findings. It changes nothing, records nothing, and loads neither the model nor LanceDB."""
    seen, decisions = Inspection(catalog), Decisions(catalog)
    found = (damage(seen), proposed(seen), pairs(seen), ageing(seen, decisions), capacity(seen), broken_links(seen))
    findings = decisions.still_open(chain(*found, changed_sources(seen), woken(seen)))
    return rolled_up(findings, seen.settings.roll_up) if roll_up else findings


def rolled_up(findings: list[Finding], most: int) -> list[Finding]:
    """Replace many findings of one kind and severity by one that has them as members. Proposals stay single."""
    queue: list[Finding] = []
    for (kind, severity), alike in groupby(findings, key=lambda found: (found.kind, found.severity)):
        members = tuple(alike)
        if len(members) <= max(most // 2 if severity == "low" else most, 1) or kind == "proposal":
            queue += members
            continue
        paths = tuple(dict.fromkeys(path for member in members for path in member.paths))
        fixes = tuple(dict.fromkeys(fix for member in members for fix in member.fixes))
        message, facts = f"{len(members):,} {KINDS[kind]}.", {"count": len(members)}
        queue.append(
            Finding(digest(kind, severity, "all"), kind, severity, paths, message, facts, (), fixes, (), members)
        )
    return queue
