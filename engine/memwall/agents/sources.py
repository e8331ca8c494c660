"""Finding the files of Claude Code's memory folders, an OpenClaw workspace, or any Markdown file or folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memwall.agents.hosts.hosts import host
from memwall.api import MemwallError
from memwall.api.importing import LONG_MEMORY, SourceFile, find_checkout
from memwall.api.user import real_path

_OPENCLAW_PAGES = ("soul.md", "user.md", "identity.md", "tools.md", LONG_MEMORY)
_NOT_MEMORIES = {"AGENTS.md", "CLAUDE.md", "INDEX.md", "DREAMS.md"}  # an `agents.md` is a note about agents
_NOT_ENTERED = {"node_modules", "dreaming"}


def source_files(source: str) -> list[SourceFile]:
    """`source` is `claude`, `openclaw` or a path."""
    hosts = {"claude": host("claude").folder / "projects", "openclaw": host("openclaw").folder / "workspace"}
    place = real_path(hosts.get(source) or os.path.expanduser(source.replace("\0", "")))
    cure = f"Give {'' if source in hosts else 'claude, openclaw, or '}the path of a Markdown file or folder."
    if not source or not (place.exists() or source in hosts):
        raise MemwallError(f"There is nothing at {place}", cure)
    if place.exists() and not place.is_dir():
        if place.suffix.lower() not in (".md", ".markdown", ".txt"):
            raise MemwallError(f"{source} is not Markdown", cure)
        return [SourceFile(place, place.name, _claude_project(place.parent))]
    found = list(_in_folder(place, is_claude=source == "claude"))
    if not found:
        raise MemwallError(f"There are no memories in {place}", cure)
    return found


def _in_folder(place: Path, is_claude: bool) -> Iterator[SourceFile]:
    patterns = ("memory", "*/memory", "projects/*/memory")
    kept_by_claude = [found for pattern in patterns for found in sorted(place.glob(pattern)) if _is_claudes(found)]
    if kept_by_claude or is_claude or _is_claudes(place):
        for folder in [place] if _is_claudes(place) else kept_by_claude:
            project = _claude_project(folder)
            yield from (SourceFile(folder / path, path, project) for path in _markdown(folder))
    elif (place / "workspace" / "SOUL.md").is_file():
        yield from _in_folder(place / "workspace", is_claude=False)
    elif (place / "SOUL.md").is_file() or ((place / "memory").is_dir() and (place / "MEMORY.md").is_file()):
        # The rest of an OpenClaw workspace is the agent's working files.
        yield from (SourceFile(place / n, n) for n in sorted(os.listdir(place)) if n.lower() in _OPENCLAW_PAGES)
        yield from (SourceFile(place / "memory" / path, f"memory/{path}") for path in _markdown(place / "memory"))
    else:
        yield from (SourceFile(place / path, f"{place.name}/{path}") for path in _markdown(place))


def _markdown(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_ENTERED)
        for name in sorted(files):
            if name.lower().endswith(".md") and not name.startswith(".") and name not in _NOT_MEMORIES:
                yield Path(parent, name).relative_to(folder).as_posix()


def _is_claudes(folder: Path) -> bool:
    return folder.name == "memory" and (folder.parent.name.startswith("-") or folder.parent.parent.name == "projects")


def _claude_project(folder: Path) -> str:
    """Claude Code names a project's folder by its path, with a dash for every character but letters and digits."""
    if not _is_claudes(folder):
        return ""
    place = _undashed(Path("/"), folder.parent.name)
    if place is None:  # moved, or on another machine: the last word is all that is sure
        return folder.parent.name.rstrip("-").rpartition("-")[2]
    checkout = find_checkout(str(place))
    return "" if place == Path.home() else (checkout.home if checkout else place).name


def _undashed(folder: Path, rest: str) -> Path | None:
    if not rest:
        return folder
    for name in next(os.walk(folder), ("", [], []))[1]:
        step = "-" + re.sub(r"[^A-Za-z0-9]", "-", name)
        if f"{rest}-".startswith(f"{step}-") and (found := _undashed(folder / name, rest[len(step) :])):
            return found
    return None
