"""The audit: every check, less what has been answered, most urgent first."""

from collections.abc import Iterable
from itertools import chain, groupby

from memwall.audit.ageing import ageing
from memwall.audit.capacity import capacity
from memwall.audit.damage import damage
from memwall.audit.decisions import Decisions
from memwall.audit.finding import KINDS, Finding, urgency
from memwall.audit.inspection import Inspection
from memwall.audit.links import broken_links
from memwall.audit.pairs import pairs
from memwall.audit.proposed import proposed
from memwall.catalog import Catalog
from memwall.search.resident.client import Client
from memwall.text.strings import digest
from memwall.vault.kinds import LIBRARY

_NEIGHBOURS = 8
_ASKED = 2_000


def audit(catalog: Catalog, roll_up: bool = True) -> list[Finding]:
    """The open findings. It changes nothing, records nothing, and loads neither the model nor LanceDB."""
    seen, decisions = Inspection(catalog), Decisions(catalog)
    found = (damage(seen), proposed(seen), pairs(seen), ageing(seen, decisions), capacity(seen), broken_links(seen))
    findings = _open(decisions, chain(*found))
    return rolled_up(findings, seen.settings.roll_up) if roll_up else findings


def reconcile_changed(catalog: Catalog, client: Client, paths: Iterable[str]) -> list[Finding]:
    """The open duplicates and contradictions that these notes are part of. Only their neighbours are read."""
    changed = [note.path for note in catalog.notes(paths) if note.layer != LIBRARY and note.kind != "daily"]
    if not changed:
        return []

    near = None
    if len(changed) <= catalog.vault.config.heat.bulk:
        texts = catalog.texts(changed).values()
        asked = (
            client.neighbours(text.body[:_ASKED], _NEIGHBOURS, keyword=True) for text in texts if text.body.strip()
        )
        near = sorted({*changed, *(neighbour.path for found in asked for neighbour in found)})
    seen = Inspection(catalog, near)
    return _open(Decisions(catalog), pairs(seen, set(changed)))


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


def _open(decisions: Decisions, found: Iterable[Finding]) -> list[Finding]:
    return sorted(filter(decisions.is_open, found), key=urgency)
