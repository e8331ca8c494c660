"""All the workers, and the health that follows from what they report."""

import time
from typing import TYPE_CHECKING

from memwall.api import Memory
from memwall.api.health import Health, git_state, health
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.jobs import Jobs
from memwall_tui.wall.workers.closing import CloseoutWorker
from memwall_tui.wall.workers.drafting import DraftWorker
from memwall_tui.wall.workers.following import FollowWorker
from memwall_tui.wall.workers.indexing import IndexWorker
from memwall_tui.wall.workers.reading import ReadingWorker
from memwall_tui.wall.workers.snapshots import SnapshotWorker
from memwall_tui.wall.workers.watcher import Watcher

if TYPE_CHECKING:
    from memwall.api.auditing import Finding
    from memwall.api.briefs import StartCost
    from memwall.api.recalls import Summary
    from memwall.api.trends import Trend

_TREND_SECONDS = 3600  # after so long it is worked out again, though no gauge has moved


class WorkerPool:
    def __init__(self, jobs: Jobs, memory: Memory, quiet_minutes: float) -> None:
        self.snapshots = SnapshotWorker(jobs, memory)
        self.watcher = Watcher(jobs, memory, lambda: self.snapshots.scan_seconds)
        self.git = ReadingWorker(jobs, "git", git_state)
        self.brief = ReadingWorker(jobs, "brief", _start_cost)
        self.trends = ReadingWorker(jobs, "trends", _trends)
        self.audit = ReadingWorker(jobs, "audit", _audit)
        self.conversations = ReadingWorker(jobs, "conversations", _conversations)
        self.index = IndexWorker(jobs, memory)
        self.sources = FollowWorker(jobs, memory)
        self.closeout = CloseoutWorker(jobs, memory, quiet_minutes, self.git)
        self.drafts = DraftWorker(jobs, memory)

    @property
    def started(self) -> bool:
        return self.watcher.ident is not None

    @property
    def pending(self) -> bool:
        return not self.started or any(
            worker.pending for worker in (self.git, self.brief, self.trends, self.audit, self.conversations)
        )

    def follow(self, snapshot: Snapshot, at_once: bool = False) -> None:
        """Called after each look at the vault, whether or not it had changed."""
        self.git.follow(snapshot, time.monotonic(), at_once)
        self.brief.follow(snapshot, (snapshot.version, snapshot.status.loaded), at_once)
        if not snapshot.days_away:
            self.trends.follow(snapshot, (*snapshot.status.gauges.items(), snapshot.now // _TREND_SECONDS), at_once)
        self.audit.follow(snapshot, snapshot.version, at_once)
        self.read_conversations(snapshot, at_once)
        self.index.follow(snapshot.revision)
        self.sources.follow()
        self.closeout.follow(snapshot.revision)
        self.draft_ahead(snapshot)

    def read_conversations(self, snapshot: Snapshot, at_once: bool = False) -> None:
        self.conversations.follow(snapshot, time.monotonic(), at_once)

    def draft_ahead(self, snapshot: Snapshot) -> None:
        """Not before the first audit, which the person is waiting to see."""
        if self.audit.result is not None:
            self.drafts.follow(snapshot, self.index.state)

    def health(self, snapshot: Snapshot) -> Health:
        return health(snapshot, self.index.state, self.git.result, self.audit.result)


def _start_cost(memory: Memory) -> "StartCost":
    from memwall.api.briefs import cost_of

    return cost_of(memory, memory.brief())


def _trends(memory: Memory) -> "dict[str, Trend]":
    from memwall.api.trends import trends

    return trends(memory)


def _conversations(memory: Memory) -> "list[Summary]":
    from memwall.api.recalls import recent_conversations

    return recent_conversations(memory)


def _audit(memory: Memory) -> "list[Finding]":
    from memwall.api.auditing import audit_on_schedule

    return audit_on_schedule(memory)
