"""All the workers, and the health that follows from what they report."""

import time
from typing import TYPE_CHECKING

from memwall.catalog import Catalog
from memwall.insight.health import Health, git_state, health
from memwall_tui.wall.snapshot import Snapshot
from memwall_tui.wall.workers.chore import Chore
from memwall_tui.wall.workers.closing import Closing
from memwall_tui.wall.workers.indexing import Indexing

if TYPE_CHECKING:
    from memwall.audit.finding import Finding
    from memwall.recall.brief import Brief
    from memwall_tui.wall.app import Wall


class Chores:
    def __init__(self, wall: "Wall") -> None:
        self._wall = wall
        self.git = Chore(wall, "git", git_state)
        self.brief = Chore(wall, "brief", _brief)
        self.auditing = Chore(wall, "audit", _audit)
        self.indexing = Indexing(wall)
        self.closing = Closing(wall)
        self._started = False

    @property
    def findings(self) -> "list[Finding] | None":
        return self.auditing.result

    @property
    def pending(self) -> bool:
        unstarted = self._wall.snapshot is not None and not self._started
        return unstarted or any(chore.pending for chore in (self.git, self.brief, self.auditing))

    def follow(self, at_once: bool = False) -> None:
        """Called after each look at the vault, whether or not it had changed."""
        if snapshot := self._wall.snapshot:
            self._started = True
            self.git.follow(time.monotonic(), at_once)
            self.brief.follow(snapshot.version, at_once)
            self.auditing.follow(snapshot.version, at_once)
            self.indexing.follow(snapshot.revision)
            self.closing.follow(snapshot.revision)

    def health(self, snapshot: Snapshot) -> Health:
        return health(
            snapshot.status,
            min(snapshot.now, self._wall.catalog.vault.now()),  # agents cannot be blamed for the future
            index=self.indexing.state,
            git=self.git.result,
            agent=snapshot.agent,
            closeout=snapshot.closeout,
            findings=self.findings,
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
