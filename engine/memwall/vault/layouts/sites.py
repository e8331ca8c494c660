"""Recognising layouts, at whatever height of a vault they begin."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from memwall.vault.editors import Editors, read_editors
from memwall.vault.kinds import kind_of_folder
from memwall.vault.layouts import hosts
from memwall.vault.layouts.tables import CLAUDE_CODE, LAYOUTS, LESSONS, OBSIDIAN, OPENCLAW, SKILL, Layout

_SIGNS = [(layout, set(each.split())) for layout in LAYOUTS for each in (*layout.marks, layout.needs) if each]
_TOP_SIGNS = _SIGNS + [(layout, set(each.split())) for layout in LAYOUTS for each in layout.top_marks]
_MARKS = {name for _, names in _TOP_SIGNS for name in names}
_LOADED = {name for layout in LAYOUTS for name in layout.loaded}
_CLAUDES_NAMES = ("user_", "feedback_", "project_", "reference_")


class Loaded(NamedTuple):
    """A file that a host reads whole at each start, and cuts at a limit."""

    host: str
    limits: Mapping[str, int]  # by unit: characters, lines or bytes
    cold: str  # the path of the file that this host searches but does not load


class Site(NamedTuple):
    """A layout, and where it was found."""

    layout: Layout
    top: str  # its top folder in the vault, with a closing slash; empty for the vault's own, or one above that
    below: str = ""  # the way from its top folder down to the vault, where the vault lies inside it

    def inside(self, path: str) -> str:
        """A path in the vault, as the layout's table names it."""
        return self.below + path.removeprefix(self.top)

    def in_vault(self, path: str) -> str | None:
        """The opposite of `inside`; None for what lies outside the vault."""
        return self.top + path.removeprefix(self.below) if path.startswith(self.below) else None


class Layouts:
    """The layouts of one vault. A folder is looked at only once something in it is asked about."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._sites: dict[str, tuple[Site, ...]] = {}
        self._tops: dict[str, tuple[str, ...]] = {}  # where `evidence` has met each layout
        self._limit = cache(hosts.openclaw_limit)
        self._editors: dict[Path, Editors] = {}

    def over(self, path: str) -> tuple[Site, ...]:
        """The sites that a file lies in, the innermost first."""
        return self._at(path[: path.rfind("/") + 1])

    def evidence(self, folder: str, names: Collection[str]) -> list[str]:
        """What the names in a folder show of layouts: while this stays the same, so does every note's reading.

        A walk asks it of each folder, parents first, on every hot path. So it only compares sets, and decides nothing.
        """
        marks = _MARKS.intersection(names)
        if folder and not marks:
            return []
        found = [layout for layout, needed in (_SIGNS if folder else _TOP_SIGNS) if needed <= marks]
        found = [each for each in found if _is_marked(each, folder, marks) or self._ends_as(each, folder)]
        if not folder:
            found += [site.layout for site in self._above()]
        found = [each for each in found if not each.within or folder.startswith(self._tops.get(each.within, ()))]
        for layout in found:
            self._tops[layout.name] = (*self._tops.get(layout.name, ()), folder)
        shown = [layout.name for layout in found]
        if "MEMORY.md" in marks and self._is_moved_memory(folder, names):
            shown.append(CLAUDE_CODE.name)
        if any(layout.editor for layout in found):
            sites = (Site(OBSIDIAN, folder), *(() if folder else self._above()))
            shown += [ascii(self._told(site)[::2]) for site in sites if site.layout.editor]
        return shown

    def editors_over(self, path: str) -> Iterator[tuple[Site, Editors]]:
        """What has been set in each Obsidian vault or Logseq graph that a file lies in, above this vault or inside."""
        return ((site, self._told(site)) for site in self.over(path) if site.layout.editor)

    def loaded(self, path: str) -> Loaded | None:
        """What the host that loads this file makes of it; None if none does."""
        if path.rpartition("/")[2] not in _LOADED:
            return None
        for site in self.over(path):
            if limits := site.layout.loaded.get(name := site.inside(path)):
                if site.layout is OPENCLAW and (chosen := self._limit(self.root / site.top)):
                    limits = {"characters": min(chosen, limits["characters"]) if name == "USER.md" else chosen}
                return Loaded(site.layout.name, limits, site.top + site.layout.cold.format(name[:-3]))
        return None

    def _told(self, site: Site) -> Editors:
        top = self.root.parents[site.below.count("/") - 1] if site.below else self.root / site.top
        if top not in self._editors:
            told = read_editors(top)
            # Whoever opens an excluded folder as the vault means its notes to be used.
            whole = {each for each in told.excluded if site.below and Editors(excluded=(each,)).excludes(site.below)}
            self._editors[top] = told._replace(excluded=tuple(each for each in told.excluded if each not in whole))
        return self._editors[top]

    def _at(self, folder: str, names: Collection[str] | None = None) -> tuple[Site, ...]:
        if folder not in self._sites:
            outer = self.over(folder[:-1]) if folder else tuple(self._above())
            if outer and outer[0].layout.sealed:
                self._sites[folder] = outer
            else:
                names = _names_in(self.root / folder) if names is None else names
                self._sites[folder] = (*self._beginning(folder, names, outer), *outer)
        return self._sites[folder]

    def _beginning(self, folder: str, names: Collection[str], outer: tuple[Site, ...]) -> Iterator[Site]:
        around = {site.layout.name: site for site in outer}
        is_found = False
        for layout in LAYOUTS:
            # A copy of a workspace inside a workspace is not a second one.
            if layout.name in around and not layout.editor:
                continue
            if layout.within and (is_found or layout.within not in around or _is_memory(around[layout.within], folder)):
                continue
            if self._is_placed(layout, folder, names, around) or _is_marked(layout, folder, names):
                is_found = True
                yield Site(layout, folder)

    def _is_placed(self, layout: Layout, folder: str, names: Collection[str], around: Collection[str]) -> bool:
        if layout is CLAUDE_CODE and "MEMORY.md" in names and self._is_moved_memory(folder, names):
            return True
        if not layout.places or (layout.needs and layout.needs not in names):
            return False
        if not self._ends_as(layout, folder):
            return False
        if layout is CLAUDE_CODE:  # a workspace's `projects/` holds code
            return OPENCLAW.name not in around or f"{self.root}/{folder}".endswith("/.claude/memory/")
        # A repository or an editor's vault that merely bears the name is not all lessons.
        is_named_so = layout is LESSONS and not folder
        return not (is_named_so and (".obsidian" in names or (self.root / "docs/solutions").is_dir()))

    def _ends_as(self, layout: Layout, folder: str) -> bool:
        return bool(layout.places and re.search(f"/{layout.places}/$", f"{self.root}/{folder}"))

    def _is_moved_memory(self, folder: str, names: Collection[str]) -> bool:
        """Claude Code's `autoMemoryDirectory` may be anywhere."""
        if "SOUL.md" in names:
            return False
        prefixes = {name.partition("_")[0] for name in names if name.startswith(_CLAUDES_NAMES) and name[-3:] == ".md"}
        if len(prefixes) > 1 or "feedback" in prefixes:
            return True
        return hosts.claude_moved_memory(hosts.claude_folder() / "settings.json") == self.root / folder

    def _above(self) -> Iterator[Site]:
        """The vault may be one folder of a layout."""
        name, parent = self.root.name, self.root.parent
        if parent.parts[-2:] == ("docs", "solutions"):
            yield Site(LESSONS, "", f"{name}/")
        for layout in LAYOUTS:
            if name in layout.inner.split() and _is_marked(layout, "", _names_in(parent)):
                yield Site(layout, "", f"{name}/")
        for above in () if os.path.isdir(self.root / ".obsidian") else self.root.parents:
            if os.path.isdir(f"{above}/.obsidian"):
                yield Site(OBSIDIAN, "", f"{self.root.relative_to(above)}/")
                return


def _is_marked(layout: Layout, folder: str, names: Collection[str]) -> bool:
    if layout is SKILL and not folder:  # a repository that publishes a skill may keep memory too
        return False
    marks = layout.marks if folder else (*layout.marks, *layout.top_marks)
    return any(all(name in names for name in each.split()) for each in marks)


def _is_memory(site: Site, folder: str) -> bool:
    """Such a folder's README.md explains memory, and makes no code project of it."""
    return any(part in ("memory", "agent") or kind_of_folder(part) for part in site.inside(folder).split("/"))


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return os.listdir(folder)
    return []
