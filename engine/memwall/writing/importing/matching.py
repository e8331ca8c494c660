"""Which memories of a source have a copy already, and which copies have lost their memory."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.text import likeness
from memwall.writing.importing.copies import EVENT, Copy, copies_in
from memwall.writing.importing.memories import Incoming
from memwall.writing.importing.older import OlderCopies


class Matches(NamedTuple):
    """Memories go by their place in the list."""

    same: dict[int, Copy]
    repeats: dict[int, int]  # of an earlier memory of this import
    changed: dict[int, Copy]
    left: list[Copy]  # of these files, and matched by nothing


def match(catalog: Catalog, memories: list[Incoming], files: Collection[str]) -> Matches:
    """`files` are the origins of the files that were read, or were found to be gone."""
    copies = copies_in(catalog)
    older, found = OlderCopies(catalog, copies), Matches({}, {}, {}, [])
    by_digest = _made_elsewhere(catalog, copies) | {copy.digest: copy for copy in copies}
    first: dict[str, int] = {}
    for place, memory in enumerate(memories):
        if (earlier := first.setdefault(digest := memory.digest, place)) != place:
            found.repeats[place] = earlier
        elif copy := by_digest.get(digest) or older.same_as(memory):
            found.same[place] = copy
    taken = {copy.id for copy in found.same.values()}
    free = [copy for copy in copies if copy.source in files and copy.id not in taken and copy.is_ours]
    taken |= _cut_otherwise(memories, free, older, found)
    _reworded(catalog, memories, [copy for copy in free if copy.id not in taken], older, found)
    taken |= {copy.id for copy in found.changed.values()}
    found.left.extend(copy for copy in free if copy.id not in taken)
    return found


def _made_elsewhere(catalog: Catalog, copies: list[Copy]) -> dict[str, Copy]:
    """Every version that another machine has imported: its source may be ahead of this machine's."""
    theirs = {copy.id: copy for copy in copies if not copy.is_ours}
    events = catalog.events(EVENT) if theirs else ()
    return {str(event.data.get("digest")): copy for event in events if (copy := theirs.get(str(event.data.get("id"))))}


def _cut_otherwise(memories: list[Incoming], free: list[Copy], older: OlderCopies, found: Matches) -> set[str]:
    """Find the entries whose lines older copies hold, and return the ids of those copies."""
    places, copies, taken = defaultdict(list), defaultdict(list), set()
    for place, memory in enumerate(memories):
        places[memory.source.origin].append(place)
    for copy in free:
        if copy.is_entry and not copy.machine:
            copies[copy.source].append(copy)
    for file, some in copies.items():
        wanted = [at for at, place in enumerate(places[file]) if _is_open(place, found)]
        for at, holders in older.covering([memories[place] for place in places[file]], wanted, some).items():
            found.same[places[file][at]] = holders[0]
            taken |= {copy.id for copy in holders}
    return taken


def _reworded(catalog: Catalog, memories: list[Incoming], free: list[Copy], older: OlderCopies, found: Matches) -> None:
    """A file's copy is known by its origin, an entry's by its likeness. It may have moved to another file."""
    details = catalog.details(copy.path for copy in free)
    free = [copy for copy in free if copy.path in details]
    waiting = {place: memory for place, memory in enumerate(memories) if _is_open(place, found)}
    wholes = {copy.origin: copy for copy in free if not copy.is_entry}
    found.changed.update({at: wholes[each.origin] for at, each in waiting.items() if each.origin in wholes})
    # What was dropped long ago comes back only as it was: a new entry that is like it is new.
    old = {copy: older.sketch(copy) for copy in free if copy.is_entry and not copy.archived}
    new = {place: likeness.sketch(memory.text) for place, memory in waiting.items() if memory.line and old}

    def in_place(copy: Copy, place: int) -> bool:
        memory = memories[place]
        return copy.origin == memory.origin and details[copy.path].fields.get("section", "") == memory.fields["section"]

    for place, copy in likeness.pair_up(old, new, (copy.sketch for copy in found.same.values()), in_place).items():
        memory, project = memories[place], details[copy.path].fields.get("project", "")
        if copy.source == memory.source.origin or memory.project == project:
            found.changed[place] = copy


def _is_open(place: int, found: Matches) -> bool:
    return place not in found.same and place not in found.repeats
