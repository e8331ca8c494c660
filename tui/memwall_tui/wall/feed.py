"""Keeps the wall's snapshot current: after any change in the vault, by the clock, and when travelling in time."""

import threading
import time
from importlib import import_module
from typing import TYPE_CHECKING

from memwall_tui.wall.snapshot import Snapshot, take_snapshot

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall

_AHEAD = (1, 7, 14, 30, 60, 90, 180, 365, 730)
STOPS = (*(-days for days in reversed(_AHEAD)), 0, *_AHEAD)
"""The days from now at which time travel stops."""
RESCAN_SECONDS = 20.0
POLL_SECONDS = 1.0
RESCAN_SHARE = 0.003
"""Of one core, the most that looking for changes nobody announced may take."""
GIT_STATE = ("HEAD", "index", "index.lock", "MERGE_HEAD", "rebase-merge", "rebase-apply")


class Feed:
    def __init__(self, wall: "Wall") -> None:
        self._wall = wall
        self.days_away = 0
        self.error = ""
        self._expected = False
        self._scan_seconds = 0.0
        self._stopped = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="memwall-watch", daemon=True)

    def refresh(self, expected: bool = False) -> None:
        """If the person is `expected` to be waiting for the outcome, the workers follow without their usual rest."""
        self._expected |= expected
        self._wall.in_background("snapshot", self._take, self._arrived, self._failed)

    def travel(self, direction: int) -> None:
        """One stop back or on; 0 returns to the present."""
        place = max(0, min(STOPS.index(self.days_away) + direction, len(STOPS) - 1))
        self.days_away = STOPS[place] if direction else 0
        self.refresh(expected=True)

    def stop(self) -> None:
        self._stopped.set()

    def join(self) -> None:
        """The watcher runs native code, which must not still be running when the interpreter shuts down."""
        if self._watcher.is_alive():
            self._watcher.join(1)

    def _take(self) -> Snapshot:
        started, previous = time.thread_time(), self._wall.snapshot
        snapshot = take_snapshot(self._wall.catalog, self.days_away, previous)
        if snapshot is previous:
            self._scan_seconds = time.thread_time() - started
        return snapshot

    def _arrived(self, snapshot: Snapshot) -> None:
        first, recovered, self.error = self._wall.snapshot is None, bool(self.error), ""
        if snapshot is not self._wall.snapshot or recovered:
            self._wall.show(snapshot)
        if warnings := self._wall.catalog.take_warnings():
            self._wall.tell(" ".join(warnings), "warning")
        if first:
            self._wall.call_after_refresh(self._start)
        else:
            self._wall.chores.follow(self._expected)
            self._expected &= self._wall.lanes["snapshot"].busy

    def _failed(self, error: Exception) -> None:
        cause = str(error).replace(f"{self._wall.catalog.vault.root}/", "")  # or a long path would fill the line
        if cause != self.error:
            self.error = cause
            self._wall.tell(cause, "alert")
            self._wall.show_again()
        self._start()

    def _start(self) -> None:
        """Left until a frame is on the screen, since imports on another thread slow this one."""
        if self._watcher.ident is None:
            import_module("memwall_tui.wall.menus")  # now, or the first `?` would compete with the workers
            self._watcher.start()
        self._wall.chores.follow()

    def _watch(self) -> None:
        try:
            self._listen()
        except (OSError, RuntimeError):  # the system has no watches left, or the vault is gone
            while not self._stopped.wait(max(POLL_SECONDS, 10 * self._scan_seconds)):
                self._wall.hand_over(self.refresh)

    def _listen(self) -> None:
        """Any event only means "look again". The first quiet moment does too: it covers the time before the watch."""
        from watchfiles import watch

        due = 0.0
        for changes in watch(
            self._wall.catalog.vault.root,
            watch_filter=lambda _, path: _matters(path),
            debounce=400,
            step=100,
            stop_event=self._stopped,
            rust_timeout=1000,
            yield_on_timeout=True,
            raise_interrupt=False,
            ignore_permission_denied=True,
        ):
            if changes or time.monotonic() > due:
                due = time.monotonic() + max(RESCAN_SECONDS, self._scan_seconds / RESCAN_SHARE)
                self._wall.hand_over(self.refresh)


def _matters(path: str) -> bool:
    _, in_git, name = path.partition("/.git/")
    return name in GIT_STATE if in_git else "/.obsidian/workspace" not in path
