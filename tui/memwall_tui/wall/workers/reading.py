"""A reading of the vault that is kept up to date without ever hogging the machine."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Generic

from textual.message import Message
from textual.timer import Timer

from memwall.api import Memory
from memwall.api.snapshot import Snapshot, read_steadily
from memwall_tui.wall.jobs import Jobs, Result

REST_FACTOR = 10
"""It rests this many times the processor time that it last took, so that a busy vault cannot keep it running."""


@dataclass
class WorkerReported(Message):
    """A worker has a new result, or has met a new `problem`."""

    problem: str = ""


class ReadingWorker(Generic[Result]):
    """Keeps the `result` of `read`, and reads again when what that depends on has changed."""

    def __init__(self, jobs: Jobs, name: str, read: Callable[[Memory], Result]) -> None:
        self._jobs, self._name, self._read = jobs, name, read
        self.result: Result | None = None
        self.problem = ""
        self._running = self._hurried = False
        self._snapshot: Snapshot | None = None
        self._wanted: Hashable = None
        self._taken: Hashable = None
        self._rested_at = 0.0
        self._timer: Timer | None = None

    @property
    def pending(self) -> bool:
        return self._running or self._timer is not None

    def follow(self, snapshot: Snapshot, version: Hashable, at_once: bool = False) -> None:
        """Read again if `version` is new: after the rest, or `at_once` because the person is waiting to see it."""
        self._snapshot, self._wanted = snapshot, version
        self._hurried |= at_once and version != self._taken
        self._run_when_due()

    def run(self) -> None:
        if self._timer:
            self._timer.stop()
        if self._snapshot:
            self._timer, self._taken, self._running, self._hurried = None, self._wanted, True, False
            self._jobs.run(self._name, partial(self._timed, self._snapshot), self._done, self._failed)

    def _run_when_due(self) -> None:
        if self._wanted == self._taken or self._running:
            return
        rest = self._rested_at - time.monotonic()
        if self._hurried or rest <= 0:
            self.run()
        elif self._timer is None:
            self._timer = self._jobs.after(rest, self.run)

    def _timed(self, snapshot: Snapshot) -> Result:
        started = time.thread_time()
        try:
            return read_steadily(snapshot.memory, self._read)
        finally:
            took = time.thread_time() - started
            self._rested_at = time.monotonic() + REST_FACTOR * took * (self.result is not None)

    def _done(self, result: Result) -> None:
        if (result, "") != (self.result, self.problem):
            self._jobs.post(WorkerReported())
        self.result, self.problem, self._running = result, "", False
        self._run_when_due()

    def _failed(self, problem: str) -> None:
        if problem != self.problem:
            self._jobs.post(WorkerReported(problem))
        self.problem, self._running, self._taken = problem, False, None  # so that the next look tries again
