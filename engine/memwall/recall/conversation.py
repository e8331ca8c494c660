"""What the hooks of one conversation tell each other. It is kept on this machine, and only appended to.

It holds addresses and numbers, and never a prompt or a command's output.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from memwall.vault.root import Vault

FORMAT = 1
_KEPT = 30 * 86_400  # seconds


class Given(NamedTuple):
    path: str
    moment: str  # "session-start", "prompt", "failure" or "before"
    tokens: int
    time: float
    use: str = ""  # the id of the event that warmed it, or its rule


class Missed(NamedTuple):
    """One that was nearly given. `why` is "weak", "outranked", "project", "had", "loaded", "budget" or "room"."""

    path: str
    moment: str
    why: str
    time: float


class Conversation:
    """One without a `name` is a trial: it has had nothing, and nothing is recorded or warmed for it."""

    def __init__(self, vault: Vault, name: str, folder: str = "") -> None:
        self.name, self.folder = name, folder
        self._vault = vault
        self._file = vault.state / f"conversations-{FORMAT}" / f"{name}.jsonl"

    @classmethod
    def of(cls, vault: Vault, session_id: str, folder: str = "") -> "Conversation":
        """`folder` is where its agent is at work."""
        return cls(vault, hashlib.blake2b(session_id.encode(), digest_size=6).hexdigest(), folder)

    @property
    def is_real(self) -> bool:
        return bool(self.name)

    @property
    def shown(self) -> set[str]:
        """The memories that hooks have brought into the agent's context."""
        return self._marked("shown", "forgotten")

    @property
    def weighed(self) -> set[str]:
        """A hash for each set of triggers that has given all that it will."""
        return self._marked("weighed", "unweighed")

    @property
    def unclosed(self) -> set[str]:
        """The notes that it has written, and that no closeout has taken yet."""
        return self._marked("written", "closed")

    @property
    def spent(self) -> int:
        """The tokens of what hooks have brought into the agent's context, besides the brief."""
        shown = self.shown
        return sum({each.path: each.tokens for each in self.given() if each.path in shown}.values())

    def given(self) -> list[Given]:
        return [Given(*line[1:]) for line in self.lines("given") if len(line) == 1 + len(Given._fields)]

    def missed(self) -> list[Missed]:
        return [Missed(*line[1:]) for line in self.lines("missed") if len(line) == 1 + len(Missed._fields)]

    def record(self, given: Sequence[Given], missed: Sequence[Missed]) -> None:
        shown = (["shown", each.path] for each in given)
        self.append([*shown, *(["given", *each] for each in given), *(["missed", *each] for each in missed)])

    def mark(self, what: str, paths: Iterable[str]) -> None:
        self.append([what, path] for path in paths)

    def append(self, lines: Iterable[Sequence[object]]) -> None:
        """Each line begins with a word for what it tells."""
        text = "".join(json.dumps(line) + "\n" for line in lines)
        if text and self._vault.recording and self.is_real:
            self._file.parent.mkdir(exist_ok=True)
            with open(self._file, "ab") as file:  # in one write, since a host runs tools side by side
                file.write(text.encode())

    def lines(self, *words: str) -> Iterator[list[Any]]:
        """Those that begin with one of these words, oldest first."""
        with suppress(FileNotFoundError):
            for written in self._file.read_bytes().splitlines():
                with suppress(ValueError):
                    if isinstance(line := json.loads(written), list) and len(line) > 1 and line[0] in words:
                        yield line

    def clear_out_old_ones(self) -> None:
        with suppress(OSError):
            for entry in list(os.scandir(self._file.parent)):
                if entry.stat().st_mtime < time.time() - _KEPT:
                    os.unlink(entry)

    def _marked(self, put: str, taken: str) -> set[str]:
        latest = {str(path): what for what, path, *_ in self.lines(put, taken)}
        return {path for path, what in latest.items() if what == put}
