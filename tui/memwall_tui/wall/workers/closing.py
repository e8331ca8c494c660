"""Closeout from the wall: on a key, or after a quiet spell if the user's config asks for that."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.timer import Timer

from memwall.catalog import Catalog
from memwall.search.resident.client import Client
from memwall_tui.wall.jobs import WRITING, Jobs
from memwall_tui.wall.workers.messages import CloseoutEnded, CloseoutStepped

if TYPE_CHECKING:
    from memwall.closeout import Closeout


class CloseoutWorker:
    def __init__(self, jobs: Jobs, catalog: Catalog, quiet_minutes: float, is_needed: Callable[[], bool]) -> None:
        self._jobs, self._catalog, self._quiet_minutes, self._is_needed = jobs, catalog, quiet_minutes, is_needed
        self.step = ""  # the one that is running
        self._revision: int | None = None
        self._quiet: Timer | None = None

    def follow(self, revision: int) -> None:
        """Each change to a note starts the quiet spell again."""
        if self._quiet_minutes and revision != self._revision and self._catalog.vault.recording:
            self._revision = revision
            if self._quiet:
                self._quiet.stop()
            self._quiet = self._jobs.after(self._quiet_minutes * 60, lambda: self.run() if self._is_needed() else None)

    def run(self) -> None:
        if not self.step:
            self._stepped("find")
            self._jobs.run(WRITING, self._close_out, self._ended, lambda problem: self._ended(None, problem))

    def _close_out(self) -> "Closeout":
        from memwall.closeout import closeout

        return closeout(self._catalog, Client(self._catalog.vault), on_step=self._stepped)

    def _stepped(self, step: str) -> None:
        self.step = step
        self._jobs.post(CloseoutStepped(step))

    def _ended(self, report: "Closeout | None", problem: str = "") -> None:
        self.step = ""
        self._jobs.post(CloseoutEnded(report, (report and report.problem) or problem))
