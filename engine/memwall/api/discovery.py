"""Finding the memory that this machine's agents and editors already keep. Nothing is written, and no note is read."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memwall.recall.project import find_checkout
from memwall.system.errors import MemwallError
from memwall.vault.layouts import hosts
from memwall.vault.layouts.tables import CLAUDE_CODE, LESSONS, OBSIDIAN, OPENCLAW
from memwall.vault.root import Vault
from memwall.vault.walk import walk

CODEX = "Codex"
_IN_A_REPOSITORY = (
    "docs/solutions",
    "docs/learnings",
    "docs/lessons",
    "solutions",
    "learnings",
    "lessons",
    ".learnings",
)


class Found(NamedTuple):
    tool: str  # a host's or an editor's name, or "lessons"
    folder: Path
    notes: int = 0
    size: int = 0  # in bytes
    changed: float = 0.0  # when a note was last written
    problem: str = ""  # why it could not be counted


def discover() -> Iterator[Found]:
    """Each folder that holds notes, as soon as it is counted; the agents' come first."""
    met = set()
    for tool, place in _places():
        folder = Path(os.path.realpath(place))
        if folder not in met and os.path.isdir(folder):
            met.add(folder)
            found = _counted(tool, folder)
            if found.notes or found.problem:
                yield found


def _places() -> Iterator[tuple[str, Path]]:
    claude, checkout = hosts.claude_folder(), find_checkout()
    tops = [checkout.home] if checkout else []
    yield CLAUDE_CODE.name, claude / "projects"
    own = (top / ".claude" / name for top in tops for name in ("settings.local.json", "settings.json"))
    moved = map(hosts.claude_moved_memory, (claude / "settings.json", *own))
    yield from ((CLAUDE_CODE.name, folder) for folder in (*moved, *(top / ".claude/memory" for top in tops)) if folder)
    yield from ((OPENCLAW.name, folder) for folder in hosts.openclaw_workspaces())
    yield CODEX, hosts.codex_memory()
    yield from ((LESSONS.name, top / folder) for top in tops for folder in _IN_A_REPOSITORY)
    yield from ((OBSIDIAN.name, folder) for folder in hosts.obsidian_vaults())


def _counted(tool: str, folder: Path) -> Found:
    try:
        vault = Vault(folder, read_only=True)
        files = walk(vault).files
    except MemwallError as error:
        return Found(tool, folder, problem=error.cause)
    if tool == CLAUDE_CODE.name and folder.name == "projects":  # the rest belongs to its conversations
        files = {path: found for path, found in files.items() if path.split("/")[1:2] == ["memory"]}
    size, changed = sum(f.st_size for f in files.values()), max((f.st_mtime for f in files.values()), default=0.0)
    return Found(tool, folder, len(files), size, changed)
