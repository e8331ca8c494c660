"""The index, which lives in the resident: keeping it fresh, watching it embed, and asking it."""

from collections.abc import Callable
from functools import partial

from textual.timer import Timer
from textual.widget import Widget

from memwall.api import Memory, resident
from memwall.api.health import IndexState
from memwall.api.notes import Filter
from memwall.api.resident import Answer, Progress
from memwall_tui.wall.jobs import Jobs
from memwall_tui.wall.workers.reading import WorkerReported

POLL_SECONDS = 1.0
AT_REST = ("idle", "paused")


class IndexWorker:
    """Where no resident can run, the wall searches by keyword and embeds nothing: a model here would freeze it."""

    def __init__(self, jobs: Jobs, memory: Memory) -> None:
        self._jobs, self._memory = jobs, memory
        self.state: IndexState | None = None
        self.started_resident = False
        self._revision: int | None = None
        self._refreshing = self._paused = False
        self._timer: Timer | None = None

    @property
    def has_vectors(self) -> bool:
        """Whether the model can be asked without a wait."""
        return bool(self.state and self.state.resident and self.state.progress.step in (*AT_REST, "embedding"))

    def follow(self, revision: int) -> None:
        if revision != self._revision:
            self._revision = revision
            self.refresh()
        elif self.state and self.state.resident and not self._timer:
            self._poll()

    def refresh(self) -> None:
        self._refreshing = True
        self._jobs.run("index", self._refresh, self._refreshed, self._failed)
        self._poll_soon()

    def toggle_pause(self, then: Callable[[bool], object]) -> None:
        """With nothing to embed the resident reports no pause, so the wall keeps track of its own."""
        paused = not (self._paused or (self.state is not None and self.state.progress.step == "paused"))

        def done(progress: Progress) -> None:
            self._paused = paused
            self._take_progress(progress)
            then(paused)

        self._jobs.run("pause", lambda: resident.pause(self._memory, paused), done)

    def search(self, text: str, limit: int, only: Filter, then: Callable[[Answer], None], owner: Widget) -> None:
        """A peek: nothing is warmed."""
        work = partial(resident.peek, self._memory, text, limit, only, keyword=not self.has_vectors)
        self._jobs.run("search", work, then, owner=owner)

    def _refresh(self) -> Progress | None:
        self.started_resident |= not resident.is_running(self._memory)
        return resident.refresh(self._memory)

    def _refreshed(self, progress: Progress | None) -> None:
        self._refreshing = False
        self._report(IndexState(progress) if progress else IndexState(resident=False))

    def _poll_soon(self) -> None:
        self._timer = self._timer or self._jobs.after(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._timer = None
        self._jobs.run("progress", partial(resident.progress, self._memory), self._take_progress, self._failed)

    def _take_progress(self, progress: Progress | None) -> None:
        """No answer means that the resident has left. What it left undone counts as paused."""
        if self.state and not self.state.resident:
            return
        if progress:
            self._report(IndexState(progress))
        elif self._refreshing:
            self._poll_soon()
        elif self.state and self.state.progress.step not in AT_REST:
            self._report(IndexState(self.state.progress._replace(step="paused")))

    def _failed(self, problem: str) -> None:
        self._refreshing, self._revision = False, None  # so that the next look tries again
        self._report(IndexState(Progress("idle", problem=problem)))

    def _report(self, state: IndexState) -> None:
        changed, self.state = state != self.state, state
        if self._refreshing or state.progress.step not in AT_REST:
            self._poll_soon()
        if changed:
            self._jobs.post(WorkerReported())
