"""Finding the files of a source: a host's memory, as its layout describes it, or any Markdown file or folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memwall.system.errors import MemwallError
from memwall.text.strings import one_line
from memwall.vault.classify import by_place
from memwall.vault.config import Config
from memwall.vault.entries.collection import is_named_for_many
from memwall.vault.kinds import kind_of_folder
from memwall.vault.layouts import Layouts
from memwall.vault.layouts.hosts import claude_folder
from memwall.vault.layouts.tables import CLAUDE_CODE, CLAUDE_CODE_HOME, CODE_PROJECT, OPENCLAW, SKILL

_NOT_MEMORIES = {"AGENTS.md", "CLAUDE.md", "INDEX.md", "DREAMS.md"}  # an `agents.md` is a note about agents
_NOT_ENTERED = {"node_modules", "dreaming"}
_WAYS_IN = ("memory", "*/memory", "projects/*/memory", "workspace")  # to a host's memory, from a folder above it


class SourceFile(NamedTuple):
    file: Path
    root: Path  # the file is read as it would be in a vault that began here

    @property
    def path(self) -> str:
        return self.file.relative_to(self.root).with_suffix(".md").as_posix()

    @property
    def origin(self) -> str:
        return origin_of(self.file)


def origin_of(file: Path) -> str:
    """The file's path with `~` for the home folder, since the vault may be shared."""
    return one_line(f"~/{file.relative_to(Path.home())}" if file.is_relative_to(Path.home()) else str(file))


def source_files(place: Path, config: Config) -> list[SourceFile]:
    """The files at `place`. A host's folder gives only those that its layout, under this `config`, takes for memory."""
    cure = "Give claude, openclaw, or the path of a Markdown file or folder."
    if not place.exists():
        raise MemwallError(f"There is nothing at {place}", cure)
    if not place.is_dir() and place.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise MemwallError(f"{place} is not Markdown", cure)
    return list(_in_folder(place, config)) if place.is_dir() else [SourceFile(place, place.parent)]


def _in_folder(place: Path, config: Config) -> Iterator[SourceFile]:
    inner = (found for way in _WAYS_IN for found in sorted(place.glob(way)))
    tops = [place] if _host_at(place) else list(filter(_host_at, inner))
    for top in tops:
        theirs, is_all_memory = config.for_folder(top), _host_at(top) == CLAUDE_CODE.name
        for file in _markdown(top, theirs.layout):
            if is_all_memory or _is_memory(SourceFile(file, top), theirs):
                yield SourceFile(file, top)
    # All else in Claude Code's own folder is transcripts, plans and plugins.
    if not tops and not _is_claudes(place):
        root = place.parent if kind_of_folder(place.name) else place
        yield from (SourceFile(file, root) for file in _markdown(place, None))


def _is_claudes(place: Path) -> bool:
    home = place.parent if place.name == "projects" else place
    return home == claude_folder() or CLAUDE_CODE_HOME.name in _layouts_at(home)


def _is_memory(found: SourceFile, config: Config) -> bool:
    """The rest of a workspace is the agent's working files."""
    kind, (why, _) = by_place(found.path, config)
    return kind != "note" or (why == "none" and is_named_for_many(found.file.name, kind))


def _layouts_at(folder: Path) -> list[str]:
    return [site.layout.name for site in Layouts(folder).over("") if not site.below]


def _host_at(folder: Path) -> str:
    return next((name for name in _layouts_at(folder) if name in (CLAUDE_CODE.name, OPENCLAW.name)), "")


def _markdown(top: Path, layouts: Layouts | None) -> Iterator[Path]:
    """With `layouts`, installed skills and code projects are not entered."""
    for parent, folders, files in os.walk(top):
        sites = layouts.over(f"{Path(parent).relative_to(top)}/") if layouts and parent != str(top) else ()
        if any(site.layout in (SKILL, CODE_PROJECT) for site in sites):
            folders.clear()
            continue
        folders[:] = sorted(name for name in set(folders) - _NOT_ENTERED if name[0] != "." or name == ".learnings")
        for name in sorted(set(files) - _NOT_MEMORIES):
            if name.lower().endswith(".md") and not name.startswith("."):
                yield Path(parent, name)
