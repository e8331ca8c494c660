"""Folders that hold no notes: hidden ones, templates, an editor's backups, and what a package manager made."""

import os
import posixpath
from collections.abc import Collection

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.text.strings import caseless
from memwall.vault.globs import matches
from memwall.vault.kinds import plain_name
from memwall.vault.layouts.tables import LAYOUTS
from memwall.vault.records import Reason
from memwall.vault.root import Vault

_TEMPLATES = {"template", "templates", "模板", "模版", "mẫu"}
_BACKUPS = tuple(f"/{folder}" for layout in LAYOUTS for folder in layout.backups)
_ALWAYS_INSTALLED = {"site-packages", "dist-packages", "__pypackages__", "bower_components", "jspm_packages"}
_MARKS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}  # what tools leave inside a folder of theirs
# People use these names too, so such a folder must also be git-ignored, and look like a tool's.
_MAYBE_INSTALLED = {"venv", "virtualenv", "env", "vendor", "deps", "_deps", "_build", "target", "dist", "build", "Pods"}
_MANIFESTS = {"package.json", "pyproject.toml", "setup.py", "requirements.txt", "go.mod", "Cargo.toml", "Gemfile"}
_MANIFESTS |= {"composer.json", "mix.exs", "pom.xml", "build.gradle", "Podfile", "CMakeLists.txt"}


def is_hidden(path: str) -> bool:
    """Whether the last step of a path hides it. `.learnings/` and `.claude/memory/` hold memory, and are read."""
    parent, _, name = path.rpartition("/")
    if parent == ".claude" or parent.endswith("/.claude"):
        return name != "memory"
    return name.startswith(".") and name not in (".learnings", ".claude")


def reason_by_name(vault: Vault, folder: str) -> str:
    """Why nothing in a folder is a note, going by its path alone; empty if there is no such reason."""
    name = posixpath.basename(folder)
    if is_hidden(folder):
        return Reason.HIDDEN
    if name == "node_modules":
        return Reason.DEPENDENCIES
    if name in _ALWAYS_INSTALLED:
        return Reason.INSTALLED
    if f"/{folder}".endswith(_BACKUPS):
        return Reason.BACKUP
    is_template = plain_name(name) in _TEMPLATES or caseless(folder) in vault.config.editors.templates
    return Reason.TEMPLATE if is_template else ""


def is_installed(vault: Vault, folder: str, inside: Collection[str] | None = None) -> bool:
    """Whether a package manager or a build made a folder. A walk has the names `inside` it already."""
    parent, name = posixpath.split(folder)
    if any(mark in inside if inside is not None else os.path.lexists(vault.root / folder / mark) for mark in _MARKS):
        return True
    if name not in _MAYBE_INSTALLED and "venv" not in name.replace("_", "-").split("-"):
        return False
    has_notes = any(each.lower().endswith(".md") for each in inside or os.listdir(vault.root / folder))
    is_a_tools = "venv" in name or not has_notes or not _MANIFESTS.isdisjoint(os.listdir(vault.root / parent))
    return is_a_tools and _is_ignored(vault, folder)


def _is_ignored(vault: Vault, folder: str) -> bool:
    """By the .gitignore files from the top of the repository down. Starting git would double the time of `status`."""
    place, ignored = vault.root / folder, False
    top = next((above for above in place.parents if os.path.exists(above / ".git")), vault.root)
    files = [(top, ".git/info/exclude"), *((a, ".gitignore") for a in reversed(place.parents) if a.is_relative_to(top))]
    for above, file in files:
        try:
            lines = os.fsdecode(read_if_there(above / file) or b"").lstrip("\ufeff").splitlines()
        except MemwallError:
            continue
        for line in filter(None, map(str.strip, lines)):
            if line[0] != "#" and matches(f"{place.relative_to(above).as_posix()}/", (line.removeprefix("!"),)):
                ignored = line[0] != "!"
    return ignored
