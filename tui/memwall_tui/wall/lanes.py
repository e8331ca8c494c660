"""Work off the UI thread. The threads are daemons, because Textual's own workers would make quitting wait."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

Job = tuple[Callable[[], Any], "Future[Any]"]


class Lane:
    """Runs jobs one at a time. If it `coalesces`, a new job replaces any that has not started."""

    def __init__(self, name: str, coalesces: bool) -> None:
        self._waiting: deque[Job] = deque(maxlen=1 if coalesces else None)
        self._changed = threading.Condition()
        self._running = self._closed = False
        threading.Thread(target=self._serve, name=f"memwall-{name}", daemon=True).start()

    @property
    def busy(self) -> bool:
        with self._changed:
            return self._running or bool(self._waiting)

    def submit(self, work: Callable[[], Any], done: Callable[["Future[Any]"], object]) -> None:
        """`done` is called on the lane's thread, with the outcome of `work`."""
        outcome: Future[Any] = Future()
        outcome.add_done_callback(done)
        with self._changed:
            self._waiting.append((work, outcome))
            self._changed.notify_all()

    def finish(self, timeout: float) -> bool:
        """Wait for the jobs already given, and say whether they ended in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self.busy, timeout)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._waiting.clear()
            self._changed.notify_all()

    def _serve(self) -> None:
        while job := self._next():
            work, outcome = job
            try:
                outcome.set_result(work())
            except Exception as error:  # noqa: BLE001 - raised again on the UI thread, by `outcome.result()`
                outcome.set_exception(error)
            del job, work, outcome

    def _next(self) -> Job | None:
        with self._changed:
            self._running = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._running = not self._closed
            return self._waiting.popleft() if self._running else None
