"""The memory's health: four lights, and for each that is not green a concern that says why."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from memwall.catalog import Catalog
from memwall.catalog.gauges import Status
from memwall.embedding.names import NO_MODEL
from memwall.heat.events import Event
from memwall.search.results import Progress
from memwall.text.dates import DAY
from memwall.vault.root import PERSON

if TYPE_CHECKING:
    from memwall.audit.finding import Finding

LIGHTS = ("index", "git", "agents", "audit")
LEVELS = ("alert", "warning", "ok", "off")
"""Worst first. A light is `off` where its part is not in use, which is no fault."""
AGENTS_SILENT_DAYS = 7
_EVENTS_SEARCHED = (200, 20_000)
_NAMED_FINDINGS = ("secret", "sync_conflict", "proposal", "cooling_core")


class Concern(NamedTuple):
    """`name` says what is the matter and `facts` give the particulars, for a front end to word."""

    name: str
    level: str
    light: str = ""
    facts: Mapping[str, Any] = MappingProxyType({})


class Health(NamedTuple):
    level: str
    lights: dict[str, str]
    concerns: list[Concern]  # the worst first
    complete: bool  # False until git and the audit have reported


class IndexState(NamedTuple):
    progress: Progress = Progress("idle")
    resident: bool = True  # False where none can run


class GitState(NamedTuple):
    tracked: bool = False
    waiting: int = 0  # notes that are not committed as they are; a closeout commits them, or says why not
    error: str = ""
    ignored: int = 0


def git_state(catalog: Catalog) -> GitState:
    from memwall.changes.uncommitted import uncommitted
    from memwall.system.git import GitError, Repository

    repository = Repository.find(catalog.vault.root)
    if repository is None:
        return GitState()
    try:
        found = uncommitted(catalog, repository)
        is_kept = not found.ignored or len(found.ignored) < len(catalog.whole.digests())
        return GitState(is_kept, len(found.notes), str(repository.obstacle() or ""), len(found.ignored))
    except GitError as error:
        return GitState(True, error=str(error))


def last_agent_event(catalog: Catalog) -> Event | None:
    for limit in _EVENTS_SEARCHED:
        events = catalog.events(limit=limit)
        found = next((event for event in events if event.actor and event.actor not in PERSON), None)
        if found or len(events) < limit:
            return found
    return None


def health(
    status: Status,
    now: float,
    *,
    index: IndexState | None,
    git: GitState | None,
    agent: Event | None,
    closeout: Event | None,
    findings: "Sequence[Finding] | None",
) -> Health:
    """The lights and concerns. A part given as None has not reported yet: its light is off, with no concern."""
    concerns = [
        *_loaded(status),
        *_layers(status, findings or ()),
        *(_index(index) if index else ()),
        *(_git(git, closeout) if git else ()),
        *_audit(findings or ()),
        *_agents(agent, now),
    ]
    concerns.sort(key=lambda concern: LEVELS.index(concern.level))
    reported = {"index": index, "git": git, "agents": True, "audit": findings}
    lights = {
        light: next((c.level for c in concerns if c.light == light), "off" if reported[light] is None else "ok")
        for light in LIGHTS
    }
    level = concerns[0].level if concerns and concerns[0].level != "off" else "ok"
    return Health(level, lights, concerns, complete=git is not None and findings is not None)


def _loaded(status: Status) -> Iterator[Concern]:
    for file in status.loaded:
        if file.level != "green":
            name, level = "file_cut" if file.fill > 1 else "file_full", "alert" if file.level == "red" else "warning"
            yield Concern(name, level, facts=file._asdict())


def _layers(status: Status, findings: "Sequence[Finding]") -> Iterator[Concern]:
    groups = _count(findings, "promotable")
    for layer, gauge in sorted(status.layers.items(), key=lambda item: -item[1].fill):
        if gauge.level != "green":
            name = "layer_promotable" if layer == "procedural" and groups else "layer_full"
            level = "alert" if gauge.level == "red" else "warning"
            yield Concern(name, level, facts={"layer": layer, "fill": gauge.fill, "n": groups})


def _index(index: IndexState) -> Iterator[Concern]:
    progress = index.progress
    if progress.problem:
        yield Concern("index_failed", "alert", "index", {"error": progress.problem})
    elif not index.resident:
        yield Concern("no_resident", "off", "index")
    elif progress.model == NO_MODEL:
        yield Concern("keywords_only", "off", "index")
    elif progress.step == "paused" and progress.embedded < progress.passages:
        yield Concern("embedding_paused", "warning", "index", {"n": progress.passages - progress.embedded})


def _git(git: GitState, closeout: Event | None) -> Iterator[Concern]:
    if not git.tracked:
        yield Concern("no_git", "off", "git")
    elif git.error:
        yield Concern("git_blocked", "alert", "git", {"error": git.error})
    elif git.waiting and closeout and closeout.data.get("failed"):
        yield Concern("closeout_failed", "alert", "git", {"n": git.waiting})
    elif git.waiting:
        yield Concern("uncommitted", "warning", "git", {"n": git.waiting})


def _audit(findings: "Sequence[Finding]") -> Iterator[Concern]:
    """The light has the colour of the queue's worst finding. Low ones can wait for a visit to the queue."""
    pressing = [finding for finding in findings if finding.severity != "low"]
    for kind in _NAMED_FINDINGS:
        if alike := [finding for finding in pressing if finding.kind == kind]:
            yield Concern(kind, _level(alike), "audit", {"n": _count(alike, kind)})
    if rest := [finding for finding in pressing if finding.kind not in _NAMED_FINDINGS]:
        yield Concern("findings", _level(rest), "audit", {"n": len(findings)})


def _level(findings: "Sequence[Finding]") -> str:
    """A proposal comes first in the queue, but nothing is wrong while it waits."""
    return "alert" if any(each.severity == "high" and each.kind != "proposal" for each in findings) else "warning"


def _agents(agent: Event | None, now: float) -> Iterator[Concern]:
    if agent is None:
        yield Concern("no_agent", "off", "agents")
    elif now - agent.time > AGENTS_SILENT_DAYS * DAY:
        yield Concern("agents_silent", "warning", "agents", {"agent": agent.actor, "n": int((now - agent.time) / DAY)})


def _count(findings: "Sequence[Finding]", kind: str) -> int:
    return sum(len(finding.singles) for finding in findings if finding.kind == kind)
