"""Keeps the vault level with the sources that it follows, which the watcher does not see."""

import time

from memwall.api import Memory
from memwall.api.following import follows_any, is_behind, keep_level
from memwall_tui.wall.jobs import WRITING, Jobs
from memwall_tui.wall.workers.reading import WorkerReported

REST_SECONDS = 10.0


class FollowWorker:
    def __init__(self, jobs: Jobs, memory: Memory) -> None:
        self._jobs, self._memory = jobs, memory
        self._due = 0.0
        self._problems: list[str] = []

    def follow(self) -> None:
        """What it writes comes to the wall as any other change does."""
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + REST_SECONDS
            if follows_any(self._memory):
                self._jobs.run("sources", lambda: is_behind(self._memory), self._import)

    def _import(self, is_due: bool) -> None:
        if is_due:
            self._jobs.run(WRITING, lambda: keep_level(self._memory)[1], self._report)

    def _report(self, problems: list[str]) -> None:
        if problems and problems != self._problems:
            self._jobs.post(WorkerReported(" ".join(problems)))
        self._problems = problems
