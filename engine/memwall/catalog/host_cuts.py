"""Which lines of a file its host reads. Claude Code cuts off the end of a long file, and OpenClaw its middle."""

import os
from contextlib import suppress
from pathlib import Path

from memwall.catalog.loaded import UNITS, as_host_reads
from memwall.vault.layouts import hosts
from memwall.vault.layouts.tables import OPENCLAW
from memwall.vault.root import Vault

# OpenClaw loads these in this order, until their sum reaches a limit. Of a longer file it keeps both ends.
_IN_ORDER = ("AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md")
_ALL_TOGETHER = 60_000  # characters
_HEAD_SHARE = 0.75
_CUT_MARK = 79  # characters that it puts where it cuts, besides the name of the file twice and three sizes


def host_text(file: Path) -> str:
    """A file's text as a host takes it in."""
    return as_host_reads(file.read_bytes()).rstrip()


def lines_read(vault: Vault, path: str, text: str) -> list[bool]:
    """For each line of `text`, whether the host would read it if this file held it."""
    loaded, lines = vault.config.layout.loaded(path), text.split("\n")
    if loaded and loaded.host == OPENCLAW.name:
        return _both_ends(os.path.basename(path), lines, min(loaded.limits["characters"], _left_for(vault, path)))
    kept = min(_fitting(lines, unit, limit) for unit, limit in loaded.limits.items()) if loaded else 0
    return [number < kept for number in range(len(lines))]


def _left_for(vault: Vault, path: str) -> int:
    """The characters that OpenClaw has left when it comes to this file."""
    top, _, name = path.rpartition("/")
    left = hosts.openclaw_limit(vault.root / top, "bootstrapTotalMaxChars") or _ALL_TOGETHER
    for earlier in (os.path.join(top, each) for each in _IN_ORDER[: _IN_ORDER.index(name)]):
        with suppress(OSError):
            size, loaded = UNITS["characters"](host_text(vault.root / earlier)), vault.config.layout.loaded(earlier)
            left -= min(size, loaded.limits["characters"]) if loaded else size
    return left


def _both_ends(name: str, lines: list[str], limit: int) -> list[bool]:
    if (size := UNITS["characters"]("\n".join(lines))) <= limit:
        return [True] * len(lines)
    room = limit - _CUT_MARK - 2 * len(name) - 3 * len(str(size))
    head = _fitting(lines, "characters", room * _HEAD_SHARE)
    tail = _fitting(lines[::-1], "characters", room * (1 - _HEAD_SHARE))
    return [number < head or number >= len(lines) - tail for number in range(len(lines))]


def _fitting(lines: list[str], unit: str, limit: float) -> int:
    """How many of the first lines are within a limit."""
    for count, line in enumerate(lines):
        if (limit := limit - UNITS[unit](f"{line}\n")) < 0:
            return count
    return len(lines)
