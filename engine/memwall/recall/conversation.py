"""What the hooks of one conversation tell each other. It is kept on this machine, and only appended to.

It holds addresses, numbers and where the agent works, and never a prompt or a command's output.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from memwall.vault.root import Vault

FORMAT = 1
BRIEF = "session-start"  # its moment
_KEPT = 30 * 86_400  # seconds
_LONGEST_ID = 200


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


class Briefed(NamedTuple):
    """A brief. It is apart from what is `Given`, since it warms nothing and has a budget of its own."""

    time: float
    tokens: int
    project: str
    memories: dict[str, int]  # the tokens of each


class Sighting(NamedTuple):
    """Whose conversation it is, and where."""

    time: float
    agent: str
    folder: str
    session: str  # the host's own id for it


def conversations_folder(vault: Vault) -> Path:
    return vault.state / f"conversations-{FORMAT}"


class Conversation:
    """One without a `name` is a trial: it has had nothing, and nothing is recorded or warmed for it."""

    def __init__(self, vault: Vault, name: str, folder: str = "", session: str = "") -> None:
        self.name, self.folder = name, folder
        self._vault, self._session = vault, session[:_LONGEST_ID]
        self._file = conversations_folder(vault) / f"{name}.jsonl"

    @classmethod
    def of(cls, vault: Vault, session_id: str, folder: str = "") -> "Conversation":
        """`folder` is where its agent is at work."""
        return cls(vault, hashlib.blake2b(session_id.encode(), digest_size=6).hexdigest(), folder, session_id)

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
        lines = [*(["given", *each] for each in given), *(["missed", *each] for each in missed)]
        if lines:
            self.append([self._sighting((given or missed)[0].time), *(["shown", each.path] for each in given), *lines])

    def record_brief(self, brief: Briefed) -> None:
        self.append([self._sighting(brief.time), ["brief", *brief]])

    def appear(self) -> None:
        """Go on record, even if nothing is ever handed over."""
        if not any(self.lines("seen")):
            self.append([self._sighting(self._vault.now())])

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
        openings = tuple(f'["{word}",'.encode() for word in words)  # so that no hook parses a brief
        with suppress(FileNotFoundError):
            for written in self._file.read_bytes().splitlines():
                if written.startswith(openings):
                    with suppress(ValueError):
                        yield json.loads(written)

    def clear_out_old_ones(self) -> None:
        with suppress(OSError):
            for entry in list(os.scandir(self._file.parent)):
                if entry.stat().st_mtime < time.time() - _KEPT:
                    os.unlink(entry)

    def _sighting(self, when: float) -> list[object]:
        return ["seen", *Sighting(when, self._vault.actor, self.folder, self._session)]

    def _marked(self, put: str, taken: str) -> set[str]:
        latest = {str(path): what for what, path, *_ in self.lines(put, taken)}
        return {path for path, what in latest.items() if what == put}
