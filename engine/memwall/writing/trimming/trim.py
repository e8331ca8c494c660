"""Trimming a collection: its sleeping entries go to its cold file, as one step to undo."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.loaded import UNITS, LoadedFile, as_host_reads, measured
from memwall.catalog.rows import digest
from memwall.catalog.weights import excess
from memwall.changes.action import Action
from memwall.changes.undo import TRIM_EVENT
from memwall.system.errors import MemwallError, changed_meanwhile
from memwall.system.files import read_if_there
from memwall.text.addresses import file_in
from memwall.text.strings import nfc
from memwall.vault.config import GaugeLevels
from memwall.vault.entries import with_size_problem
from memwall.vault.root import require_person
from memwall.vault.walk import why_not_a_note
from memwall.writing.trimming.cold_files import SOURCE_KEY, cold_page, keep_out_of_git, keep_permissions
from memwall.writing.trimming.moves import Move, move
from memwall.writing.trimming.pages import Item, Page

_IN_THE_WAY = ("frontmatter", "merge", "entries")  # the problems with which a file cannot be trimmed

Memories = dict[Item, Note]
Read = Callable[[str], bytes | None]


class Trim(NamedTuple):
    """What a trim would do."""

    path: str
    to: str
    moved: tuple[Note, ...]  # for an index, the notes whose lines go
    held: int  # entries that would go, but would not read the same afterwards
    before: LoadedFile | None  # None where no host loads the file
    after: LoadedFile | None


def plan(catalog: Catalog, path: str, fit: bool = False) -> Trim:
    """With `fit`, the coldest awake entries go too, until the file's gauge is a level lower. It changes nothing."""
    require_trimmer(catalog)
    vault, read = catalog.vault, from_disk(catalog)
    source = _source(catalog, path, read)
    memories, cold = memories_in(catalog, source), cold_page(catalog, source, read)
    before = measured(vault, source.path, source.data)
    if fit and before is None:
        raise MemwallError(f"No host loads {source.path}, so it has no limit to fit", "Leave out --fit.")
    again = written_back_in(source, cold, memories)
    wanted = [item for item, note in memories.items() if not note.awake or item in again]
    done = move(source, cold, wanted, vault.config)
    others = {item: note for item, note in memories.items() if item not in again}
    for spare, fill in _stages(others, before, vault.config.gauge) if fit and before else ():
        while more := list(_enough(catalog, done.source, source, spare, fill)):
            done = move(source, cold, wanted := wanted + more, vault.config)
    moved = tuple(memories[item] for item in done.items)
    return Trim(source.path, cold.path, moved, len(done.held), before, measured(vault, source.path, done.source.data))


def trim(catalog: Catalog, path: str, addresses: Collection[str]) -> None:
    """Move exactly the memories that a plan named."""
    require_trimmer(catalog)
    with Action(catalog) as action:
        source = _source(catalog, path, action.read)
        cold, wanted = cold_page(catalog, source, action.read), set(addresses)
        memories = {item: note for item, note in memories_in(catalog, source).items() if note.path in wanted}
        done = move(source, cold, list(memories), catalog.vault.config)
        if {memories[item].path for item in done.items} != wanted:
            raise changed_meanwhile(source.path)
        if done.items:
            action.label = f"trim {source.path}: {len(done.items):,} to {cold.path}"
            keep_out_of_git(catalog.vault, action, source.path, cold.path)
            _hold_last_entry(catalog, action, source.path, wanted)
            arrived = write(action, done, memories, copies_of(catalog, source, cold))
            was, left = as_host_reads(source.data), as_host_reads(done.source.data)
            freed = {unit: size(was) - size(left) for unit, size in UNITS.items()}
            action.record(TRIM_EVENT, cold.path, paths=arrived, freed=freed)
    keep_permissions(catalog.vault, source.path, cold.path)


def trim_again(catalog: Catalog, path: str) -> None:
    """Take out only the entries that were trimmed before and have been written back."""
    read = from_disk(catalog)
    source = _source(catalog, path, read)
    cold = cold_page(catalog, source, read)
    again = written_back_in(source, cold, memories_in(catalog, source))
    if not (going := move(source, cold, list(again), catalog.vault.config).items):
        raise MemwallError(f"The rest of {path} would read differently without them", "Take them out in an editor.")
    trim(catalog, path, [again[item].path for item in going])


def write(action: Action, done: Move, memories: Memories, copies: Memories) -> list[str]:
    """Stage a move, and return the addresses that its memories will have.

    The target is written before the source is cut. An entry that has one of the `copies` there becomes one with it.
    """
    for page in (done.target, done.source):
        action.put(page.path, page.data)
    addresses = []
    for item in done.items:
        note, copy = memories[item], copies.get(item)
        if note.entry and copy:
            action.record("move", copy.path, was=nfc(note.path))
        addresses.append(copy.path if copy else action.move_entry(note, done.target.path) if note.entry else note.path)
    return addresses


def copies_of(catalog: Catalog, source: Page, target: Page) -> Memories:
    """For each item of the source that the target holds too, the memory there."""
    copies = source.copies_in(target)
    there = memories_in(catalog, target) if copies else {}
    return {item: there[copy] for item, copy in copies.items() if copy in there}


def written_back_in(source: Page, cold: Page, memories: Memories) -> Memories:
    """The source's entries that its cold file holds too, as when an agent has saved an old copy of the source.

    A pin says that the person wants it there.
    """
    copies = source.copies_in(cold)
    return {item: note for item, note in memories.items() if item in copies and note.entry and not note.pinned}


def require_trimmer(catalog: Catalog) -> None:
    require_person(catalog.vault.actor, "trims a file", "Ask the user to run `memwall trim`.")


def from_disk(catalog: Catalog) -> Read:
    return lambda path: read_if_there(catalog.vault.locate(path))


def page_of(catalog: Catalog, path: str, read: Read) -> Page:
    """The file as the catalog has read it."""
    data = read(path)
    if data is None or not catalog.digests().get(path, "").startswith(digest(data)):
        raise changed_meanwhile(path)
    return Page(path, data, catalog.vault.config)


def memories_in(catalog: Catalog, page: Page) -> Memories:
    """Each entry, and for each line of an index the note that it leads to."""
    entries = {note.line - 1: note for note in catalog.entries_of(page.path)}
    resolve = catalog.resolver().resolve if any(item.link for item in page.items) else lambda *_: None
    links = {item: resolve(item.link, page.path) or "" for item in page.items if item.link}
    linked = {note.path: note for note in catalog.notes(links.values())}
    found = ((item, linked.get(links[item]) if item.link else entries.get(item.span.start)) for item in page.items)
    return {item: note for item, note in found if note}


def _source(catalog: Catalog, path: str, read: Read) -> Page:
    by_hand = "Shorten it in an editor, or put `entries: true` in its header."
    if path != file_in(path):
        raise MemwallError(f"{path} is one entry", "Name its file, or pass --back to bring it back from a cold file.")
    relative = catalog.vault.relative(path)
    if (catalog.vault.root / relative).is_file() and (why := why_not_a_note(catalog.vault, relative)):
        raise MemwallError(
            f"{relative} is not read as memory ({why}), so it has no entries", "Shorten it in an editor."
        )
    page = page_of(catalog, catalog.note(path).path, read)
    if SOURCE_KEY in page.reading.details.fields:
        raise MemwallError(f"{page.path} is a cold file already", "`memwall trim PATH#ID --back` brings an entry back.")
    problems = with_size_problem(page.path, page.reading, catalog.vault.config).details.problems
    if damage := [problem for problem in problems if problem.kind in _IN_THE_WAY]:
        raise MemwallError(f"{page.path}, line {damage[0].line}: {damage[0].message}", "Correct it by hand first.")
    if not page.items and not catalog.vault.config.layout.loaded(page.path):
        raise MemwallError(f"{page.path} is one memory, not a collection of entries", by_hand)
    return page


def _hold_last_entry(catalog: Catalog, action: Action, path: str, going: set[str]) -> None:
    """A file with one entry is read as a plain note, unless the ledger knows that entry."""
    staying = [note.path for note in catalog.entries_of(path) if note.path not in going]
    for event in catalog.dates_held(staying) if len(staying) == 1 else ():
        action.record(event.type, event.path, **event.data)


def _stages(memories: Memories, now: LoadedFile, levels: GaugeLevels) -> Iterator[tuple[Iterator[Item], float]]:
    """The awake entries that may go, coldest first, and the fill at which to stop.

    History goes until the gauge is green. The rest would be missed, so it only takes a red gauge down to amber, and
    lessons and ways of working go last.
    """
    spare = {item: note for item, note in memories.items() if note.awake and not note.pinned}
    order = sorted(spare, key=lambda item: (spare[item].layer == "procedural", spare[item].heat, -item.span.start))
    yield (item for item in order if spare[item].kind == "daily"), min(levels)
    rest = (item for item in order if spare[item].kind not in ("daily", "identity", "rule"))
    yield rest, levels.red if now.level == "red" else min(levels)


def _enough(catalog: Catalog, trimmed: Page, source: Page, spare: Iterator[Item], fill: float) -> Iterator[Item]:
    """Take from `spare` until what is left of the file would be below this fill."""
    if now := measured(catalog.vault, trimmed.path, trimmed.data):
        over = excess(now.size, now.limit, fill)
        while over > 0 and (item := next(spare, None)):
            over -= UNITS[now.unit]("".join(source.text_of(item)))
            yield item
