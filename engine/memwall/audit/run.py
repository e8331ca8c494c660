"""The audit: every check, less what has been answered, most urgent first."""

from collections.abc import Callable
from itertools import chain, groupby

from memwall.audit.ageing import ageing
from memwall.audit.capacity import capacity
from memwall.audit.damage import damage
from memwall.audit.deep import Clash, kept_clashes, reasoned
from memwall.audit.figures import stale_figures
from memwall.audit.finding import KINDS, Finding
from memwall.audit.imported import changed_sources
from memwall.audit.inspection import Inspection
from memwall.audit.links import broken_links
from memwall.audit.pairs import pairs
from memwall.audit.past_answers import PastAnswers
from memwall.audit.promoted import lost_rules, outdated_rules
from memwall.audit.proposed import proposed
from memwall.audit.repeated_loops import repeated_loops
from memwall.audit.trimmed import woken, written_back
from memwall.catalog import Catalog
from memwall.text.strings import digest


def audit(
    catalog: Catalog, roll_up: bool = True, deep: Callable[[Inspection], list[Clash]] = kept_clashes
) -> list[Finding]:
    """The open findings. It changes nothing, records nothing, and loads no model nor LanceDB unless `deep` does."""
    seen, answers = Inspection(catalog), PastAnswers(catalog)
    repeats = list(repeated_loops(seen))
    listed = {path: found.id for found in repeats for path in found.paths}
    alike = [found for found in pairs(seen, answers) if not _is_told(found, listed)]
    alike = list({found.id: found for found in (*reasoned(seen, deep(seen)), *alike)}.values())
    contradicted = {path for found in alike if found.kind == "contradiction" for path in found.paths}
    found = chain(
        damage(seen),
        proposed(seen),
        changed_sources(seen),
        written_back(seen),
        woken(seen),
        outdated_rules(seen),
        lost_rules(seen),
        repeats,
        alike,
        stale_figures(seen, contradicted),
        ageing(seen, answers),
        capacity(seen),
        broken_links(seen, answers),
    )
    findings = answers.still_open(found)
    return rolled_up(findings, seen.settings.roll_up) if roll_up else findings


def _is_told(pair: Finding, listed: dict[str, str]) -> bool:
    """Whether a duplicate only repeats that a to-do is listed twice."""
    first, second = map(listed.get, pair.paths)
    return pair.kind == "duplicate" and first is not None and first == second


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
