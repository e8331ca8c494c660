"""Answers are kept in the cache, so that none is paid for twice; and those asked for ahead of time are counted."""

import fcntl
import hashlib
import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from memwall.promotion.drafts.drafter.answer import Answer
from memwall.promotion.drafts.drafter.choice import Drafter
from memwall.system import home
from memwall.system.errors import MemwallError
from memwall.system.files import write_atomically
from memwall.system.lock import locked
from memwall.text.dates import day_of
from memwall.vault.root import Vault

FORMAT = 1
_KEPT = 200


class KeptAnswer:
    """The place in the cache for this drafter's answer to this request."""

    def __init__(self, vault: Vault, drafter: Drafter, request: str) -> None:
        self._name = drafter.name
        key = hashlib.blake2b(json.dumps([FORMAT, drafter.command, request]).encode(), digest_size=16).hexdigest()
        self._file = vault.cache / "drafts" / f"{key}.json"

    def read(self) -> Answer | None:
        with suppress(OSError, ValueError, TypeError):
            title, text, left_out = json.loads(self._file.read_bytes())
            if isinstance(title, str) and isinstance(text, str):
                return Answer(title, text, frozenset(left_out))
        return None

    def write(self, answer: Answer) -> None:
        with suppress(OSError, MemwallError):  # a draft is good without a cache
            write_atomically(self._file, json.dumps([answer.title, answer.text, sorted(answer.left_out)]).encode())
            for old in sorted(self._file.parent.iterdir(), key=lambda file: -file.stat().st_mtime)[_KEPT * 2 :]:
                old.unlink()

    @contextmanager
    def claimed(self, cancelled: Callable[[], bool]) -> Iterator[None]:
        """Wait while another thread or process is asking the same. Its own time limit bounds the wait."""
        with ExitStack() as held:
            with suppress(OSError):
                home.private_folder(self._file.parent)
                lock = held.enter_context(self._file.with_suffix(".lock").open("w"))
                while not _has_locked(lock.fileno()):
                    if cancelled():
                        raise MemwallError(f"{self._name} was stopped")
                    time.sleep(0.05)
            yield


def spent_today() -> int:
    """How often a drafter was asked ahead of time today, for any vault. Failures count too."""
    with suppress(OSError, ValueError, TypeError, LookupError):
        return int(json.loads(_tally().read_bytes())[day_of(time.time())])
    return 0


def spend(allowed: int) -> bool:
    """Count one more, if that stays within `allowed`. What cannot be counted is not allowed."""
    with suppress(OSError, MemwallError), locked(home.state_dir()):
        if (spent := spent_today()) < allowed:
            write_atomically(_tally(), json.dumps({day_of(time.time()): spent + 1}).encode())
            return True
    return False


def _tally() -> Path:
    return home.state_dir() / "drafts-ahead.json"


def _has_locked(descriptor: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
