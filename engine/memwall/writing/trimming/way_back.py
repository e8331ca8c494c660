"""Entries that come back from a cold file: those that are in use again, and those that an agent writes back."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.changes.undo import TRIM_EVENT
from memwall.system.errors import MemwallError
from memwall.writing.trimming.cold_files import cold_files
from memwall.writing.trimming.moves import move
from memwall.writing.trimming.pages import Page
from memwall.writing.trimming.trim import (
    copies_of,
    from_disk,
    memories_in,
    page_of,
    require_trimmer,
    write,
    written_back_in,
)


class Woken(NamedTuple):
    note: Note
    source: str


class WrittenBack(NamedTuple):
    source: str
    cold: str
    notes: list[Note]  # the copies in the source


def written_back(catalog: Catalog) -> Iterator[WrittenBack]:
    """For each trimmed file, the entries that it holds again."""
    for cold, source in cold_files(catalog).items():
        with suppress(MemwallError):  # the source is gone, or one of them is being written just now
            here, there = (page_of(catalog, catalog.note(path).path, from_disk(catalog)) for path in (source, cold))
            if here.path != cold and (notes := written_back_in(here, there, memories_in(catalog, here))):
                yield WrittenBack(here.path, cold, list(notes.values()))


def woken(catalog: Catalog) -> Iterator[Woken]:
    """The awake memories that have been used since they were trimmed from a file that is still there."""
    for cold, source in cold_files(catalog).items():
        events = catalog.events(TRIM_EVENT, path=cold)[::-1]
        trimmed = {path: event.time for event in events for path in event.data.get("paths", ())}
        if catalog.notes([source]):
            is_back = (note for note in catalog.notes(trimmed) if note.awake and note.last_used > trimmed[note.path])
            used = {note.path for note in is_back}
            with suppress(MemwallError):  # it is being written just now
                there = memories_in(catalog, page_of(catalog, cold, from_disk(catalog))).values() if used else ()
                yield from (Woken(note, source) for note in there if note.path in used)


def bring_back(catalog: Catalog, given: str) -> str:
    """Move an entry, or a note's line in an index, from its cold file back under its headings. It returns where to."""
    require_trimmer(catalog)
    with Action(catalog) as action:
        note = catalog.note(given)
        for cold, source in cold_files(catalog).items():
            if not note.entry or note.file == cold:
                page = page_of(catalog, cold, from_disk(catalog))
                if cuts := {
                    page.cut(item) for item, own in memories_in(catalog, page).items() if own.path == note.path
                }:
                    action.label = action.label or f"move “{note.title}” back to {source}"
                    _move_back(catalog, action, note, cuts, cold, source)
                    return source
        raise MemwallError(f"{note.path} is in no cold file", "`memwall list --entries` shows where each entry is.")


def _move_back(catalog: Catalog, action: Action, note: Note, cuts: set[Hashable], cold: str, source: str) -> None:
    """The action may have moved others already, so the entry is known by its text and not by its lines."""
    if source not in catalog.digests():
        raise MemwallError(f"{source}, which it came from, is gone", f"Correct `trimmed_from` in {cold}.")
    here, there = (Page(path, action.read(path) or b"", catalog.vault.config) for path in (cold, source))
    items = [item for item in here.items if here.cut(item) in cuts][:1]
    done = move(here, there, items, catalog.vault.config)
    if not done.items:
        cause = f"It, or its neighbours, would not read the same in {source}"
        raise MemwallError(cause, "Move it by hand: it keeps its heat.")
    write(
        action, done, dict.fromkeys(items, note), copies_of(catalog, here, page_of(catalog, source, from_disk(catalog)))
    )
    if done.source.is_bare:
        action.put(cold, None)
