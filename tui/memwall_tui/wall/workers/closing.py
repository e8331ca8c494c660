"""Closeout from the wall: on a key, or after a quiet spell if the user's config asks for that."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from textual.message import Message
from textual.timer import Timer

from memwall.api import Memory
from memwall.api.health import GitState
from memwall_tui.wall.jobs import WRITING, Jobs
from memwall_tui.wall.workers.reading import ReadingWorker

if TYPE_CHECKING:
    from memwall.api.closing import Closeout


@dataclass
class CloseoutStepped(Message):
    step: str


@dataclass
class CloseoutEnded(Message):
    report: "Closeout | None"
    problem: str


class CloseoutWorker:
    def __init__(self, jobs: Jobs, memory: Memory, quiet_minutes: float, git: ReadingWorker[GitState]) -> None:
        self._jobs, self._memory, self._quiet_minutes, self._git = jobs, memory, quiet_minutes, git
        self.step = ""  # the one that is running
        self._revision: int | None = None
        self._quiet: Timer | None = None

    def follow(self, revision: int) -> None:
        """Each change to a note starts the quiet spell again."""
        if self._quiet_minutes and revision != self._revision and self._memory.recording:
            self._revision = revision
            if self._quiet:
                self._quiet.stop()
            self._quiet = self._jobs.after(self._quiet_minutes * 60, self._run_if_needed)

    def run(self) -> None:
        if not self.step:
            self._stepped("find")
            work = partial(self._memory.closeout, on_step=self._stepped)
            self._jobs.run(WRITING, work, self._ended, partial(self._ended, None))

    def _run_if_needed(self) -> None:
        if self._git.result and self._git.result.waiting:
            self.run()

    def _stepped(self, step: str) -> None:
        self.step = step
        self._jobs.post(CloseoutStepped(step))

    def _ended(self, report: "Closeout | None", problem: str = "") -> None:
        self.step = ""
        self._jobs.post(CloseoutEnded(report, (report and report.problem) or problem))
