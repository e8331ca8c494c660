"""Copying in another tool's memory: a plan first, then one undoable step."""

import os
from collections.abc import Callable
from pathlib import Path

from memwall.api.memory import Memory
from memwall.system.disk_names import real_path
from memwall.system.errors import MemwallError, UsageError
from memwall.vault.followed import followed, set_followed
from memwall.vault.layouts import hosts
from memwall.vault.root import require_person
from memwall.writing.importing import following, run
from memwall.writing.importing.planning import HELD, WRITTEN, Item
from memwall.writing.importing.sources import origin_of

__all__ = ["HELD", "WRITTEN", "Item"]


def plan(memory: Memory, source: str, split: bool, on_progress: Callable[[int, int], None]) -> list[Item]:
    """`source` is `claude`, `openclaw` or a path."""
    _require_person(memory)
    return run.plan_import(memory.catalog, memory.client, _place(source), split, on_progress)


def carry_out(memory: Memory, source: str, items: list[Item]) -> list[Item]:
    _require_person(memory)
    return run.carry_out(memory.catalog, memory.client, source, items)


def stamp_of(memory: Memory, source: str) -> str:
    _require_person(memory)
    return following.stamp_of(memory.catalog, _place(source))


def follow(memory: Memory, source: str, split: bool, stamp: str) -> None:
    """`stamp` is the one that the source had before it was imported."""
    _require_person(memory)
    memory.vault.require_recording()
    name = origin_of(_place(source))
    set_followed(memory.vault, {**followed(memory.vault), name: split})
    following.mark_level(memory.catalog, name, stamp)


def unfollow(memory: Memory, source: str, dry_run: bool) -> None:
    """The copies stay as they are. The source need not be there any more."""
    _require_person(memory)
    sources = followed(memory.vault)
    kept = {each: split for each, split in sources.items() if each not in (source, origin_of(_place(source)))}
    if kept == sources:
        raise MemwallError(f"{source} is not followed", f"This vault follows {', '.join(sources) or 'nothing'}.")
    if not dry_run:
        memory.vault.require_recording()
        set_followed(memory.vault, kept)


def is_followed(memory: Memory, source: str) -> bool:
    return origin_of(_place(source)) in followed(memory.vault)


def _require_person(memory: Memory) -> None:
    require_person(memory.vault.actor, "imports memories", "Ask the user to run `memwall import`.")


def _place(source: str) -> Path:
    if not source:
        raise UsageError("There is no source", "Give claude, openclaw, or the path of a Markdown file or folder.")
    if source == "claude":
        folder = hosts.claude_folder()
        return hosts.claude_moved_memory(folder / "settings.json") or folder / "projects"
    if source == "openclaw":
        workspaces = hosts.openclaw_workspaces()
        return next(filter(Path.is_dir, workspaces), workspaces[0])
    return real_path(os.path.expanduser(source.replace("\0", "")))
