"""The project that one of Claude Code's memory folders belongs to."""

import os
import re
from functools import lru_cache
from pathlib import Path

# The usual way to a checkout: the home folder, then a folder for all code.
_LEADING = r"(?:[A-Za-z]-)?-(?:(?:home|Users)-[^-]+|root)(?:-|$)"
_FOR_CODE = r"^(?:(?:code|src|dev|work|workspaces?|projects?|repos?|git|github|documents|desktop|developer)-)*"


@lru_cache(maxsize=256)
def project_of(memory: Path) -> str:
    """Empty for the home folder's memory, and for a folder that says nothing of its project."""
    above = memory.parent
    if above.name == ".claude":
        return "" if above.parent == Path.home() else above.parent.name
    if not re.match(r"(?:[A-Za-z]-)?-", above.name):
        return above.name if memory.name == "memory" and above.parent.name == "projects" else ""
    if place := _undashed(Path("/"), above.name):
        return "" if place == Path.home() else place.name
    if leading := re.match(_LEADING, above.name):  # it has moved, or is on another machine
        return re.sub(_FOR_CODE, "", above.name[leading.end() :], flags=re.I)
    return above.name.rstrip("-").rpartition("-")[2]


def _undashed(folder: Path, rest: str) -> Path | None:
    """Claude Code names a project's folder by its path, with a dash for every character but letters and digits."""
    if not rest:
        return folder
    for name in next(os.walk(folder), ("", [], []))[1]:
        step = "-" + re.sub(r"[^A-Za-z0-9]", "-", name)
        if f"{rest}-".startswith(f"{step}-") and (found := _undashed(folder / name, rest[len(step) :])):
            return found
    return None
