"""Keeping the user told during a wait that is usually short, and sometimes is not."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FIRST_WORD, EVERY = 4.0, 15.0  # seconds

_under_way: list[str] = []


@contextmanager
def meanwhile(call: Callable[[], None], first: float, every: float) -> Iterator[None]:
    """While the block runs, another thread calls `call`: after `first` seconds, and then `every` so many."""
    done = threading.Event()

    def repeat() -> None:
        pause = first
        while not done.wait(pause):
            call()
            pause = every

    threading.Thread(target=repeat, name="meanwhile", daemon=True).start()
    try:
        yield
    finally:
        done.set()


@contextmanager
def announced(notice: str) -> Iterator[None]:
    """If the block is slow, `notice` is logged as a warning, which goes to stderr unless a program says otherwise."""
    _under_way.append(notice)
    try:
        with meanwhile(lambda: _warn(notice), FIRST_WORD, EVERY):
            yield
    finally:
        _under_way.remove(notice)


def waiting_for() -> str:
    """The notice of the latest wait in this process that has not ended, if any."""
    return "".join(_under_way[-1:])


def _warn(notice: str) -> None:
    import logging

    logging.getLogger("memwall").warning(notice)
