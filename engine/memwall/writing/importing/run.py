"""An import: first a plan that says what would become of each memory, then one step that carries it out."""

import os
from collections.abc import Callable
from pathlib import Path

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.search.resident.client import Client
from memwall.system.errors import MemwallError, UsageError, from_os_error
from memwall.text.strings import counted
from memwall.writing import filing
from memwall.writing.importing import copies
from memwall.writing.importing.memories import Incoming, SourceText
from memwall.writing.importing.planning import WRITTEN, Item, Planner
from memwall.writing.importing.sources import SourceFile, origin_of, source_files


def plan_import(
    catalog: Catalog,
    client: Client,
    place: Path,
    split: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Item]:
    """Say what would become of each memory, writing nothing. Conflicts are imported too, for audit to raise."""
    if place.is_relative_to(catalog.vault.root):
        raise UsageError(f"{place} is in the vault already", "It is read where it is, entry by entry.")
    files = outside_files(catalog, place)
    catalog.catch_up()
    made = copies.copies_in(catalog)
    # Only a copy that is known to be this machine's can tell that its file is gone.
    below = origin_of(place).removesuffix("/.").rstrip("/") + "/"
    ours = {copy.source for copy in made if copy.machine and copy.is_ours and copy.source.startswith(below)}
    read = {origin for origin in ours if not os.path.lexists(os.path.expanduser(origin))}
    if not files and not read:
        raise MemwallError(f"There are no memories in {place}", "Give the path of a Markdown file or folder.")
    as_entries = {copy.source: False for copy in made} | {copy.source: True for copy in made if copy.is_entry}
    together = {found.file for found in files}
    items: list[Item] = []
    memories: list[Incoming] = []
    for found in files:
        try:
            text = SourceText(found, catalog.vault.config)
            # A file goes on being read as it was the first time, or all its memories would arrive again.
            is_cut = split or (as_entries[found.origin] if found.origin in as_entries else text.is_collection())
            memories += text.entries(together) if is_cut else text.whole()
            read.add(found.origin)
        except (MemwallError, OSError) as error:
            why = error if isinstance(error, MemwallError) else from_os_error(error, "read it")
            items.append(Item(found.origin, "unreadable", why=why.cause))
    for done, item in enumerate(Planner(catalog, client, memories, read).items(), 1):
        items.append(item)
        if on_progress and done <= len(memories):
            on_progress(done, len(memories))
    return items


def outside_files(catalog: Catalog, place: Path) -> list[SourceFile]:
    found = source_files(place, catalog.vault.config)
    return [each for each in found if not each.file.is_relative_to(catalog.vault.root)]


def carry_out(catalog: Catalog, client: Client, source: str, items: list[Item]) -> list[Item]:
    """Write the plan, and return its items with their paths. What the vault has learnt since is not written twice."""
    catalog.catch_up()
    items = _replanned(catalog, client, items)  # so that the lock is seldom held for it
    with Action(catalog) as action:
        items, paths = _replanned(catalog, client, items), filing.FreePaths(catalog)
        written, archived = (sum(item.verdict in some for item in items) for some in (WRITTEN, ["archived"]))
        action.label = f"import {counted(written, 'note')} from {source}" + f", archive {archived:,}" * bool(archived)
        return [_done(action, item, paths, catalog.vault.now()) if item.is_work else item for item in items]


def _replanned(catalog: Catalog, client: Client, items: list[Item]) -> list[Item]:
    """The items, planned again if the vault has changed."""
    revision, unread = catalog.revision(), [item for item in items if item.verdict == "unreadable"]
    if all(item.revision == revision for item in items if item.verdict != "unreadable"):
        return items
    memories = [item.memory for item in items if item.memory]
    left = (item.copy.source for item in items if item.copy and item.verdict != "known")
    return [*unread, *Planner(catalog, client, memories, {*(each.source.origin for each in memories), *left}).items()]


def _done(action: Action, item: Item, paths: filing.FreePaths, now: float) -> Item:
    memory, copy = item.memory, item.copy
    if copy and item.verdict == "edited":
        copies.hold(action, copy, memory)
    elif copy and item.verdict == "known":  # its source has gone back to what it said
        copies.remember(action, copy._replace(waiting=""))
    elif copy and memory:
        copies.refresh(action, copy, memory)
    elif copy:
        copies.archive(action, copy, now)
    elif memory:
        copies.create(action, path := paths.take(memory.kind, memory.name), memory)
        return item._replace(path=path)
    return item
