"""All the workers, and the health that follows from what they report."""

import time
from typing import TYPE_CHECKING

from memwall.catalog import Catalog
from memwall.insight.health import Health, git_state, health
from memwall_tui.wall.jobs import Jobs
from memwall_tui.wall.snapshot import Snapshot
from memwall_tui.wall.workers.closing import CloseoutWorker
from memwall_tui.wall.workers.indexing import IndexWorker
from memwall_tui.wall.workers.reading import ReadingWorker
from memwall_tui.wall.workers.snapshots import SnapshotWorker
from memwall_tui.wall.workers.watcher import Watcher

if TYPE_CHECKING:
    from memwall.audit.finding import Finding
    from memwall.recall.brief import Brief


class WorkerPool:
    def __init__(self, jobs: Jobs, catalog: Catalog, quiet_minutes: float) -> None:
        self._catalog = catalog
        self.snapshots = SnapshotWorker(jobs, catalog)
        self.watcher = Watcher(jobs, catalog.vault.root, lambda: self.snapshots.scan_seconds)
        self.git = ReadingWorker(jobs, "git", git_state)
        self.brief = ReadingWorker(jobs, "brief", _brief)
        self.audit = ReadingWorker(jobs, "audit", _audit)
        self.index = IndexWorker(jobs, catalog)
        self.closeout = CloseoutWorker(
            jobs, catalog, quiet_minutes, lambda: bool(self.git.result and self.git.result.waiting)
        )

    @property
    def started(self) -> bool:
        return self.watcher.ident is not None

    @property
    def pending(self) -> bool:
        return not self.started or any(worker.pending for worker in (self.git, self.brief, self.audit))

    def follow(self, snapshot: Snapshot, at_once: bool = False) -> None:
        """Called after each look at the vault, whether or not it had changed."""
        self.git.follow(snapshot, time.monotonic(), at_once)
        self.brief.follow(snapshot, snapshot.version, at_once)
        self.audit.follow(snapshot, snapshot.version, at_once)
        self.index.follow(snapshot.revision)
        self.closeout.follow(snapshot.revision)

    def health(self, snapshot: Snapshot) -> Health:
        return health(
            snapshot.status,
            min(snapshot.now, self._catalog.vault.now()),  # agents cannot be blamed for the future
            index=self.index.state,
            git=self.git.result,
            agent=snapshot.agent,
            closeout=snapshot.closeout,
            findings=self.audit.result,
        )


def _brief(catalog: Catalog) -> "Brief":
    from memwall.recall.brief import brief

    return brief(catalog)


def _audit(catalog: Catalog) -> "list[Finding]":
    """The weekly one is noted in the ledger, but looking at a plain folder must not leave a `.memwall` in it."""
    from memwall.audit.run import audit
    from memwall.insight.weekly import audit_due, weekly_audit

    keeps_ledger = catalog.vault.recording and (catalog.vault.root / ".memwall").is_dir()
    return weekly_audit(catalog) if keeps_ledger and audit_due(catalog) else audit(catalog)
