"""What an agent's host puts into its context by itself, and what it lets fall out again."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.host_cuts import host_text, lines_read
from memwall.recall.conversation import Conversation
from memwall.recall.project import find_checkout
from memwall.vault.layouts import hosts
from memwall.vault.layouts.tables import CLAUDE_CODE, OPENCLAW
from memwall.vault.root import Vault
from memwall.vault.tool_settings import read_settings

_HOSTS = {"openclaw": OPENCLAW.name, "claude": CLAUDE_CODE.name, "claude-code": CLAUDE_CODE.name}


class SelfLoaded(NamedTuple):
    whole: set[str]  # the memories that the agent has already
    begun: set[str]  # those of which it has the beginning


def begin_turn(vault: Vault, conversation: Conversation) -> None:
    """OpenClaw keeps what comes with a tool's result, but shows what comes with a prompt for that turn only."""
    if _HOSTS.get(vault.actor.lower()) == OPENCLAW.name and (shown := conversation.shown):
        moments = {each.path: each.moment for each in conversation.given()}
        lost = sorted(path for path in shown if moments.get(path) == "prompt")
        conversation.mark("forgotten", lost)
        conversation.mark("unweighed", conversation.weighed if lost else ())


def begin_afresh(vault: Vault, conversation: Conversation) -> None:
    """One of OpenClaw's conversations goes on for good, under one id: only a reset or a compaction makes a new one."""
    if _HOSTS.get(vault.actor.lower()) == OPENCLAW.name:
        conversation.mark("afresh", [""])


def self_loaded(catalog: Catalog, notes: Iterable[Note], folder: str | None) -> SelfLoaded:
    """Those of the `notes` that the host of the vault's actor, at work in `folder`, has loaded by itself."""
    vault, found = catalog.vault, SelfLoaded(set(), set())
    host, lines = _HOSTS.get(vault.actor.lower()), dict[str, list[bool]]()
    for note in notes if host else ():
        if (file := note.file) not in lines:
            loaded = vault.config.layout.loaded(file)
            lines[file] = _lines_loaded(vault, file, folder) if loaded and loaded.host == host else []
        own = lines[file][note.line - 1 : note.end] if note.entry else lines[file]
        if own and own[0]:
            (found.whole if all(own) else found.begun).add(note.path)
    return found


def _lines_loaded(vault: Vault, path: str, folder: str | None) -> list[bool]:
    """For each line of a file, whether it is loaded."""
    file, loaded = vault.root / path, vault.config.layout.loaded(path)
    with suppress(OSError, ValueError):
        here = Path(os.path.realpath(folder or os.getcwd()))
        is_openclaw = loaded and loaded.host == OPENCLAW.name
        if _is_workspace_in_use(vault, file.parent, here) if is_openclaw else _is_memory_in_use(file.parent, here):
            return lines_read(vault, path, host_text(file))
    return []


def _is_workspace_in_use(vault: Vault, workspace: Path, here: Path) -> bool:
    """Each of OpenClaw's agents has a workspace of its own. From anywhere else, the vault's own top is meant."""
    is_another = here != workspace and ((here / "SOUL.md").exists() or here in hosts.openclaw_workspaces())
    is_meant = here == workspace or (workspace == vault.root and not is_another)
    return is_meant and hosts.openclaw_setting(workspace, "contextInjection") in (None, "always")


def _is_memory_in_use(memory: Path, here: Path) -> bool:
    """Claude Code has a memory folder for each repository, unless its settings name one."""
    project = checkout.home if (checkout := find_checkout(str(here))) else here
    settings = (project / ".claude/settings.local.json", project / ".claude/settings.json")
    files = (*settings, hosts.claude_folder() / "settings.json")
    is_on = next((told for file in files if (told := read_settings(file).get("autoMemoryEnabled")) is not None), 1)
    if not is_on or os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "0") not in ("", "0", "false"):
        return False
    moved = next(filter(None, map(hosts.claude_moved_memory, files)), None)
    return moved == memory if moved else memory.parent.name == re.sub(r"[^A-Za-z0-9]", "-", str(project))
