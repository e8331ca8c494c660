"""Event loops that work in a sandbox without a network.

A thread wakes an asyncio loop by sending on a socket pair. Codex's sandbox refuses every send and asyncio ignores the
error, so LanceDB, the MCP server and the wall would wait for ever. There, loops are woken through a pipe.
"""

import asyncio
import os
import socket
from contextlib import suppress
from functools import cache
from typing import Any


class PipeWokenLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        super().__init__()
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        self._pipe = open(reading, "rb", 0), open(writing, "wb", 0)  # noqa: SIM115
        self.add_reader(reading, self._pipe[0].read, 4096)

    def call_soon_threadsafe(self, *args: Any, **options: Any) -> asyncio.Handle:  # type: ignore[override]
        handle = super().call_soon_threadsafe(*args, **options)
        with suppress(OSError, ValueError):  # the loop has just been closed
            self._pipe[1].write(b"\0")
        return handle

    def close(self) -> None:
        super().close()
        for end in self._pipe:
            end.close()


@cache
def make_loops_wakeable() -> None:
    """Call it before a loop is made. It changes nothing where a socket pair works."""
    try:
        one, other = socket.socketpair()
        with one, other:
            one.send(b"\0")
    except OSError:

        class Policy(asyncio.DefaultEventLoopPolicy):
            def new_event_loop(self) -> asyncio.AbstractEventLoop:
                return PipeWokenLoop()

        asyncio.set_event_loop_policy(Policy())
