"""What the hooks of one conversation tell each other. It is kept on this machine, and only appended to."""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from memwall.vault.root import Vault

FORMAT = 1
_KEPT = 30 * 86_400  # seconds


class Conversation:
    def __init__(self, vault: Vault, name: str) -> None:
        self.name = name
        self._vault = vault
        self._file = vault.state / f"conversations-{FORMAT}" / f"{name}.jsonl"

    @classmethod
    def of(cls, vault: Vault, session_id: str) -> "Conversation":
        return cls(vault, hashlib.blake2b(session_id.encode(), digest_size=6).hexdigest())

    @property
    def shown(self) -> set[str]:
        """The notes that prompts have brought into the agent's context."""
        return self._marked("shown", "forgotten")

    @property
    def unclosed(self) -> set[str]:
        """The notes that it has written, and that no closeout has taken yet."""
        return self._marked("written", "closed")

    def mark(self, what: str, paths: Iterable[str]) -> None:
        lines = "".join(json.dumps([what, path]) + "\n" for path in paths)
        if lines and self._vault.recording:
            self._file.parent.mkdir(exist_ok=True)
            with open(self._file, "ab") as file:  # in one write, since a host runs tools side by side
                file.write(lines.encode())

    def clear_out_old_ones(self) -> None:
        with suppress(OSError):
            for entry in list(os.scandir(self._file.parent)):
                if entry.stat().st_mtime < time.time() - _KEPT:
                    os.unlink(entry)

    def _marked(self, put: str, taken: str) -> set[str]:
        latest = {path: what for what, path in self._marks() if what in (put, taken)}
        return {path for path, what in latest.items() if what == put}

    def _marks(self) -> Iterator[tuple[str, str]]:
        with suppress(FileNotFoundError):
            for line in self._file.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    what, path = json.loads(line)
                    yield str(what), str(path)
