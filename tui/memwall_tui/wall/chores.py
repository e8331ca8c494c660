"""The wall's background workers: git, audit, the brief, the index and closeout."""

import time
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Generic

from textual.timer import Timer

from memwall.index.catalog import Catalog
from memwall.upkeep.health import GitState, Health, IndexState, git_state, health
from memwall_tui.wall.shell import Result
from memwall_tui.wall.snapshot import Snapshot

if TYPE_CHECKING:
    from memwall.upkeep.audit.finding import Finding
    from memwall_tui.wall.app import Wall

REST_FACTOR = 10
"""A chore rests this many times as long as it last took, so that a busy vault cannot keep it running."""


class Chore(Generic[Result]):
    """A reading of the vault that is taken again when what it depends on has changed."""

    def __init__(self, wall: "Wall", lane: str, read: Callable[[Catalog], Result]) -> None:
        self._wall, self._lane, self._read = wall, lane, read
        self.result: Result | None = None
        self.error = ""
        self.running = False
        self._wanted: Hashable = None
        self._taken: Hashable = None
        self._rested_at = 0.0
        self._timer: Timer | None = None

    def follow(self, version: Hashable) -> None:
        self._wanted = version
        if version == self._taken or self.running or self._timer:
            return
        rest = self._rested_at - time.monotonic()
        if rest > 0:
            self._timer = self._wall.set_timer(rest, self.run)
        else:
            self.run()

    def run(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self._taken, self.running = None, self._wanted, True
        self._wall.load(self._timed, self._done, lane=self._lane, failed=self._failed)

    def _timed(self, catalog: Catalog) -> Result:
        started = time.monotonic()
        try:
            return self._read(catalog)
        finally:
            took = time.monotonic() - started
            self._rested_at = time.monotonic() + REST_FACTOR * took * (self.result is not None)

    def _done(self, result: Result) -> None:
        changed = (result, "") != (self.result, self.error)
        self.result, self.error, self.running = result, "", False
        if changed:
            self._wall.show_again()
        self.follow(self._wanted)

    def _failed(self, error: Exception) -> None:
        if str(error) != self.error:
            self._wall.report(error)
        self.error, self.running = str(error), False
        self._wall.show_again()


class Chores:
    def __init__(self, wall: "Wall") -> None:
        self._wall = wall
        self.git: Chore[GitState] = Chore(wall, "git", git_state)
        self.findings: list[Finding] | None = None
        self.index: IndexState | None = None

    def follow(self) -> None:
        if self._wall.snapshot:
            self.git.follow(time.monotonic())

    @property
    def pending(self) -> bool:
        return self._wall.snapshot is not None and self.git.result is None and not self.git.error

    def audit(self) -> None:
        self.follow()

    def health(self, snapshot: Snapshot) -> Health:
        return health(
            snapshot.status,
            snapshot.now,
            index=self.index,
            git=self.git.result,
            agent=snapshot.agent,
            findings=self.findings,
        )
