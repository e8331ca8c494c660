"""Work off the UI thread. The threads are daemons, because Textual's own workers would make quitting wait."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump
from textual.timer import Timer
from textual.widget import Widget

Result = TypeVar("Result")
Then = Callable[[Result], object] | None
Failed = Callable[[str], object] | None
Job = tuple[Callable[[], Any], "Future[Any]"]

WRITING = "writing"
"""The one queue in which every job runs, in order."""


@dataclass
class JobFinished(Message):
    outcome: "Future[Any]"
    then: Then[Any]
    failed: Failed
    owner: Widget | None


class Jobs:
    """A queue for each name, each with its own thread. The `listener` hears how every job ended."""

    def __init__(self, listener: MessagePump) -> None:
        self.listener = listener
        self.queues: dict[str, JobQueue] = {}

    @property
    def busy(self) -> bool:
        return any(queue.busy for queue in self.queues.values())

    def run(
        self,
        queue: str,
        work: Callable[[], Result],
        then: Then[Result] = None,
        failed: Failed = None,
        owner: Widget | None = None,
    ) -> None:
        """Run `work` on the queue's thread, and `then` or `failed` on the UI's, unless `owner` is gone by then."""
        if queue not in self.queues:
            self.queues[queue] = JobQueue(queue, coalesces=queue != WRITING)
        self.queues[queue].submit(work, lambda outcome: self.post(JobFinished(outcome, then, failed, owner)))

    def post(self, message: Message) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the event loop has closed
            self.listener.post_message(message)

    def after(self, seconds: float, call: Callable[[], object]) -> Timer:
        return self.listener.set_timer(seconds, call)

    def finish(self, timeout: float) -> bool:
        """Drop the readings, wait for the changes already given, and say whether they ended in time."""
        for name, queue in self.queues.items():
            if name != WRITING:
                queue.close()
        return WRITING not in self.queues or self.queues[WRITING].finish(timeout)


class JobQueue:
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
        """`done` is called on the queue's thread, with the outcome of `work`."""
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
            except Exception as error:  # noqa: BLE001 - it is reported on the UI thread
                outcome.set_exception(error)
            del job, work, outcome

    def _next(self) -> Job | None:
        with self._changed:
            self._running = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._running = not self._closed
            return self._waiting.popleft() if self._running else None
