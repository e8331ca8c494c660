"""Notices changes in the vault and in the record of its conversations, from any process."""

import os
import threading
import time
from collections.abc import Callable

from textual.message import Message

from memwall.api import Memory
from memwall_tui.wall.jobs import Jobs

RESCAN_SECONDS = 20.0
POLL_SECONDS = 1.0
RESCAN_SHARE = 0.003
"""Of one core, the most that looking for changes nobody announced may take."""
GIT_STATE = ("HEAD", "index", "index.lock", "MERGE_HEAD", "rebase-merge", "rebase-apply")


class VaultChanged(Message):
    """Something may have changed on disk."""


class ConversationsChanged(Message):
    """A hook has added to a conversation's record, which is no reason to walk the vault."""


class Watcher(threading.Thread):
    def __init__(self, jobs: Jobs, memory: Memory, scan_seconds: Callable[[], float]) -> None:
        super().__init__(name="memwall-watch", daemon=True)
        self._jobs, self._memory, self._scan_seconds = jobs, memory, scan_seconds
        self._stopping = threading.Event()

    def run(self) -> None:
        try:
            self._listen()
        except Exception:  # noqa: BLE001 - the system has no watches left, or the vault is gone
            while not self._stopping.wait(max(POLL_SECONDS, 10 * self._scan_seconds())):
                self._jobs.post(VaultChanged())

    def stop(self) -> None:
        """It runs native code, which must not still be running when the interpreter shuts down."""
        self._stopping.set()
        if self.is_alive():
            self.join(1)

    def _listen(self) -> None:
        """Any event only means "look again". The first quiet moment does too: it covers the time before the watch."""
        from watchfiles import watch

        from memwall.api.recalls import folder_to_watch

        due, conversations = 0.0, folder_to_watch(self._memory)
        for changes in watch(
            *filter(None, (self._memory.root, conversations)),
            watch_filter=lambda _, path: _matters(path),
            debounce=400,
            step=100,
            stop_event=self._stopping,
            rust_timeout=1000,
            yield_on_timeout=True,
            raise_interrupt=False,
            ignore_permission_denied=True,
        ):
            recorded = {change for change in changes if os.path.dirname(change[1]) == str(conversations)}
            if recorded:
                self._jobs.post(ConversationsChanged())
            if changes - recorded or time.monotonic() > due:
                due = time.monotonic() + max(RESCAN_SECONDS, self._scan_seconds() / RESCAN_SHARE)
                self._jobs.post(VaultChanged())


def _matters(path: str) -> bool:
    _, in_git, name = path.partition("/.git/")
    return name in GIT_STATE if in_git else "/.obsidian/workspace" not in path
