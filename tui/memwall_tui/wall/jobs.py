"""Work off the UI thread. The threads are daemons, because Textual's own workers would make quitting wait."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, Queue
from typing import Any, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump
from textual.timer import Timer
from textual.widget import Widget

Result = TypeVar("Result")
Then = Callable[[Result], object] | None
Failed = Callable[[str], object] | None
JobQueue = Queue[Callable[[], None] | None]  # None ends its thread

WRITING = "writing"
"""The one queue in which every job runs, in order. In any other, a new job replaces one that has not started."""


@dataclass
class JobFinished(Message):
    result: Any
    error: Exception | None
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
        return any(queue.unfinished_tasks for queue in self.queues.values())

    def run(
        self,
        queue: str,
        work: Callable[[], Result],
        then: Then[Result] = None,
        failed: Failed = None,
        owner: Widget | None = None,
    ) -> None:
        """Run `work` on the queue's thread, and `then` or `failed` on the UI's, unless `owner` is gone by then."""

        def job() -> None:
            try:
                self.post(JobFinished(work(), None, then, failed, owner))
            except Exception as error:  # noqa: BLE001 - it is reported on the UI thread
                self.post(JobFinished(None, error, then, failed, owner))

        if queue not in self.queues:
            self.queues[queue] = Queue()
            threading.Thread(target=_serve, args=[self.queues[queue]], name=f"memwall-{queue}", daemon=True).start()
        if queue != WRITING:
            _drop_waiting(self.queues[queue])
        self.queues[queue].put(job)

    def post(self, message: Message) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the event loop has closed
            self.listener.post_message(message)

    def after(self, seconds: float, call: Callable[[], object]) -> Timer:
        return self.listener.set_timer(seconds, call)

    def finish(self, timeout: float) -> bool:
        """Drop the readings, wait for the changes already given, and say whether they ended in time."""
        for name in self.queues.keys() - {WRITING}:
            _drop_waiting(self.queues[name])
        written = threading.Event()
        self.run(WRITING, written.set)
        return written.wait(timeout)

    def close(self) -> None:
        for queue in self.queues.values():
            _drop_waiting(queue)
            queue.put(None)


def _serve(queue: JobQueue) -> None:
    while job := queue.get():
        job()
        del job  # or it would keep an old snapshot alive
        queue.task_done()


def _drop_waiting(queue: JobQueue) -> None:
    with suppress(Empty):
        while True:
            queue.get_nowait()
            queue.task_done()
