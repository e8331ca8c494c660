"""Which drafter the user has chosen, and which are on the machine to be offered."""

import os
import re
import shlex
from pathlib import Path
from shutil import which
from typing import NamedTuple

from memwall.text.strings import one_line
from memwall.vault.config import save_setting, user_config

PROGRAMS = ("claude", "codex", "ollama")
_NONE = "none"
_TIMEOUT = 120.0
_AHEAD = 10
_THIS_MACHINE = ("", "localhost", "127.0.0.1", "0.0.0.0", "[::1]", "[::]")
_MAKERS = {"claude": "Anthropic", "codex": "OpenAI"}


class Drafter(NamedTuple):
    command: tuple[str, ...]
    timeout: float = _TIMEOUT
    ahead: int = _AHEAD  # how many drafts a day it may be asked for before a person wants them

    @property
    def name(self) -> str:
        return Path(self.command[0]).name

    @property
    def maker(self) -> str:
        """Whose servers it sends text to, unless it is set up otherwise. Empty for Ollama and for other commands."""
        return _MAKERS.get(self.name, "")

    @property
    def server(self) -> str:
        """Ollama's server, where that is another machine."""
        address = os.environ.get("OLLAMA_HOST", "").strip().rpartition("://")[2].rpartition("@")[2]
        host = re.sub(r"(?::\d*)?(?:/.*)?$", "", address)
        return "" if self.name != "ollama" or host in _THIS_MACHINE else one_line(host, 80)


def configured_drafter() -> Drafter | None:
    """The drafter in the user's own config. A vault's config is not read, since it may be someone else's."""
    config = user_config()
    written = config.table.get("drafter", "")
    if written is False or written == _NONE:
        return None
    try:
        words = shlex.split(written) if isinstance(written, str) else config.value("drafter", ())
    except ValueError as error:
        raise config.wrong("drafter", written, "a command with its quotes closed") from error
    return _with_limits(*map(os.path.expanduser, words)) if words else None


def installed_drafters() -> list[Drafter]:
    """The known programs that are on the PATH. None of them is run to find that out."""
    return [_with_limits(name) for name in PROGRAMS if which(name)]


def has_answered() -> bool:
    """Whether the user has chosen a drafter, or chosen to have none."""
    return "drafter" in user_config().table


def save_answer(drafter: Drafter | None) -> None:
    save_setting(user_config().file, ["drafter"], drafter.name if drafter else _NONE)


def _with_limits(*command: str) -> Drafter:
    config = user_config()
    return Drafter(command, config.value("drafter_timeout", _TIMEOUT), config.value("drafts_ahead", _AHEAD))
