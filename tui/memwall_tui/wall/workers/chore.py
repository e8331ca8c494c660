"""A reading of the vault that is kept up to date without ever hogging the machine."""

import time
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Generic

from textual.timer import Timer

from memwall.catalog import Catalog
from memwall_tui.wall.shell import Result

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall

REST_FACTOR = 10
"""A chore rests this many times the processor time it last took, so that a busy vault cannot keep it running."""


class Chore(Generic[Result]):
    """A reading of the vault that is taken again when what it depends on has changed."""

    def __init__(self, wall: "Wall", lane: str, read: Callable[[Catalog], Result]) -> None:
        self._wall, self._lane, self._read = wall, lane, read
        self.result: Result | None = None
        self.error = ""
        self.running = self._hurried = False
        self._wanted: Hashable = None
        self._taken: Hashable = None
        self._rested_at = 0.0
        self._timer: Timer | None = None

    @property
    def pending(self) -> bool:
        return self.running or self._timer is not None

    def follow(self, version: Hashable, at_once: bool = False) -> None:
        """Read again if `version` is new: after the rest, or `at_once` because the person is waiting to see it."""
        self._wanted = version
        self._hurried |= at_once and version != self._taken
        if version == self._taken or self.running:
            return
        rest = self._rested_at - time.monotonic()
        if self._hurried or rest <= 0:
            self.run()
        elif self._timer is None:
            self._timer = self._wall.set_timer(rest, self.run)

    def run(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self._taken, self.running, self._hurried = None, self._wanted, True, False
        self._wall.load(self._timed, self._done, lane=self._lane, failed=self._failed)

    def _timed(self, catalog: Catalog) -> Result:
        started = time.thread_time()
        try:
            return self._read(catalog)
        finally:
            took = time.thread_time() - started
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
        self.error, self.running, self._taken = str(error), False, None  # so that the next look tries again
        self._wall.show_again()
