"""Takes the wall's snapshots, of the present or of the time that it has travelled to."""

import time
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from textual.message import Message

from memwall.api import Memory
from memwall.api.snapshot import Snapshot, take_snapshot
from memwall_tui.wall.jobs import Jobs
from memwall_tui.wall.workers.reading import WorkerReported

_AHEAD = (1, 7, 14, 30, 60, 90, 180, 365, 730)
STOPS = (*(-days for days in reversed(_AHEAD)), 0, *_AHEAD)
"""The days from now at which time travel stops."""
FIRST_PATIENCE = 0.1  # seconds


@dataclass
class SnapshotTaken(Message):
    snapshot: Snapshot  # the one before, if that is still true
    awaited: bool  # the person has just asked for it


class SnapshotWorker:
    def __init__(self, jobs: Jobs, memory: Memory) -> None:
        self._jobs, self._memory = jobs, memory
        self.days_away = 0
        self.problem = ""
        self.scan_seconds = 0.0  # the processor time that it takes to find that nothing has changed
        self._latest: Snapshot | None = None
        self._awaited = False

    def begin(self) -> Snapshot | None:
        """Start on the first snapshot. It is returned if it comes quickly, which saves drawing an empty frame."""
        ready = SimpleQueue[Snapshot]()

        def take() -> Snapshot:
            ready.put(snapshot := self._take())
            return snapshot

        self._jobs.run("snapshot", take, self._taken, self._set_problem)
        with suppress(Empty):
            return ready.get(timeout=FIRST_PATIENCE)
        return None

    def refresh(self, awaited: bool = False) -> None:
        """If the person is waiting for the outcome, the other workers follow without their usual rest."""
        self._awaited |= awaited
        self._jobs.run("snapshot", self._take, self._taken, self._set_problem)

    def travel(self, direction: int) -> None:
        """One stop back or on; 0 returns to the present."""
        place = max(0, min(STOPS.index(self.days_away) + direction, len(STOPS) - 1))
        self.days_away = STOPS[place] if direction else 0
        self.refresh(awaited=True)

    def _take(self) -> Snapshot:
        started, previous = time.thread_time(), self._latest
        snapshot = take_snapshot(self._memory, self.days_away, previous)
        if snapshot is previous:
            self.scan_seconds = time.thread_time() - started
        return snapshot

    def _taken(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        self._jobs.post(SnapshotTaken(snapshot, self._awaited))
        self._awaited &= self._jobs.queues["snapshot"].unfinished_tasks > 0
        self._set_problem("")

    def _set_problem(self, problem: str) -> None:
        problem = problem.replace(f"{self._memory.root}/", "")  # or a long path would fill the line
        if problem != self.problem:
            self.problem = problem
            self._jobs.post(WorkerReported(problem))
