"""The index, which lives in the resident: keeping it fresh, watching it embed, and asking it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.timer import Timer

from memwall.insight.health import IndexState
from memwall.search.resident.client import Client, NoResident
from memwall.search.results import Answer, Progress, Query
from memwall_tui.wall.language import tr

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall

POLL_SECONDS = 1.0
AT_REST = ("idle", "paused")


class Indexing:
    """Where no resident can run, the wall searches by keyword and embeds nothing: a model here would freeze it."""

    def __init__(self, wall: "Wall") -> None:
        self._wall = wall
        self.client = Client(wall.catalog.vault)  # for searches, which may fall back to this process
        self._resident = Client(wall.catalog.vault, in_process=False)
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
        self._wall.in_background("index", self._refresh, self._refreshed, self._failed)
        self._poll_soon()

    def toggle_pause(self) -> None:
        """With nothing to embed the resident reports no pause, so the wall keeps track of its own."""
        paused = not (self._paused or (self.state is not None and self.state.progress.step == "paused"))

        def done(progress: Progress) -> None:
            self._paused = paused
            self._heard(progress)
            self._wall.tell(
                tr("Embedding is paused; {key} resumes it.", key=self._wall.key_for("pause"))
                if paused
                else tr("Embedding goes on.")
            )

        self._wall.in_background("pause", lambda: self._resident.pause(paused), done, None)

    def search(self, query: Query, then: Callable[[Answer], None]) -> None:
        """A peek: nothing is warmed."""
        query = query._replace(keyword=not self.has_vectors)
        self._wall.in_background("search", lambda: self.client.search(query), then, None)

    def _refresh(self) -> Progress | None:
        from memwall.search.resident.launch import is_running

        self.started_resident |= not is_running(self._wall.catalog.vault)
        try:
            return self._resident.refresh()
        except NoResident:
            return None

    def _refreshed(self, progress: Progress | None) -> None:
        self._refreshing = False
        self._report(IndexState(progress) if progress else IndexState(resident=False))

    def _poll_soon(self) -> None:
        self._timer = self._timer or self._wall.set_timer(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._timer = None
        self._wall.in_background("progress", self._resident.progress, self._heard, self._failed)

    def _heard(self, progress: Progress | None) -> None:
        """No answer means that the resident has left. What it left undone counts as paused."""
        if self.state and not self.state.resident:
            return
        if progress:
            self._report(IndexState(progress))
        elif self._refreshing:
            self._poll_soon()
        elif self.state and self.state.progress.step not in AT_REST:
            self._report(IndexState(self.state.progress._replace(step="paused")))

    def _failed(self, error: Exception) -> None:
        self._refreshing, self._revision = False, None  # so that the next look tries again
        self._report(IndexState(Progress("idle", problem=str(error))))

    def _report(self, state: IndexState) -> None:
        changed, self.state = state != self.state, state
        if self._refreshing or state.progress.step not in AT_REST:
            self._poll_soon()
        if changed:
            self._wall.show_again()
