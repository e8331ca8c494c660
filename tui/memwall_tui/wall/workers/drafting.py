"""Drafting rules before view 6 is opened, when the procedural gauge says that they will be wanted."""

import time
from functools import partial

from memwall.api import Memory
from memwall.api.health import IndexState
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.jobs import Jobs
from memwall_tui.wall.workers.indexing import AT_REST

REST_SECONDS = 3600.0


class DraftWorker:
    def __init__(self, jobs: Jobs, memory: Memory) -> None:
        self._jobs, self._memory = jobs, memory
        self.enabled = memory.recording  # whether this wall may turn to a drafter unbidden
        self._next = 0.0

    def follow(self, snapshot: Snapshot, index: IndexState | None) -> None:
        """It waits for the index, since groups change as their cases are embedded."""
        is_settled = index is not None and index.progress.step in AT_REST and not snapshot.days_away
        is_wanted = snapshot.status.layers["procedural"].fill >= self._memory.config.gauge.amber
        if self.enabled and is_settled and is_wanted and time.monotonic() >= self._next:
            self._next = time.monotonic() + REST_SECONDS
            # View 6 meets any failure again, and tells it where it matters.
            self._jobs.run("drafts", partial(_draft_ahead, snapshot.memory), failed=lambda _: None)


def _draft_ahead(memory: Memory) -> None:
    from memwall.api import drafters, promoting

    if (drafter := drafters.configured_drafter()) and drafter.ahead:
        promoting.draft_ahead(memory, drafter)
