"""What recent conversations were given and nearly given, as a catalog's reader may see it at its time."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_origin, get_type_hints

from memwall.catalog import Catalog
from memwall.catalog.access import in_scope
from memwall.recall.conversation import BRIEF, Briefed, Conversation, Given, Missed, Sighting, conversations_folder
from memwall.recall.project import find_checkout
from memwall.recall.wrong import marked_wrong

RECENT = 30
_LAST_TIME = 1e11
Record = TypeVar("Record", Briefed, Given, Missed, Sighting)
_SHAPES = {
    kind: [(int, float) if hint is float else get_origin(hint) or hint for hint in get_type_hints(kind).values()]
    for kind in (Briefed, Given, Missed, Sighting)
}


class Handed(NamedTuple):
    """`Given`, under the address that the memory has now."""

    path: str
    moment: str
    tokens: int
    time: float
    use: str = ""
    wrong: bool = False  # a person has said so


class Summary(NamedTuple):
    """One conversation. Its lists are oldest first."""

    id: str
    agent: str
    project: str
    folder: str
    began: float
    time: float  # of the last thing on record
    brief_tokens: int  # of the latest brief, with its headings
    given: tuple[Handed, ...]  # that brief's memories too
    missed: tuple[Missed, ...]  # the last time for each memory, unless it was given afterwards

    @property
    def briefed(self) -> list[Handed]:
        return [each for each in self.given if each.moment == BRIEF]

    @property
    def recalled(self) -> list[Handed]:
        return [each for each in self.given if each.moment != BRIEF]

    @property
    def tokens(self) -> int:
        return self.brief_tokens + sum(each.tokens for each in self.recalled)


def recent(catalog: Catalog, limit: int | None = RECENT) -> list[Summary]:
    """Newest first. An agent hears only of its own conversations."""
    found: list[Summary] = []
    for name in _names(catalog):
        if len(found) == limit and catalog.vault.as_at is None:  # else a file's age says little
            break
        summary = _read(catalog, Conversation(catalog.vault, name))
        if summary and (catalog.vault.by_person or in_scope(summary.agent.lower(), catalog.reader)):
            found.append(summary)
    found = sorted(found, key=lambda summary: -summary.time)[:limit]
    named = [(each.path, each.time) for summary in found for each in summary.given]
    paths = catalog.paths_now(named + [(each.path, each.time) for summary in found for each in summary.missed])
    wrong = marked_wrong(catalog, min(summary.began for summary in found)) if found else set()
    return [_brought_up_to_date(summary, paths, wrong) for summary in found]


def _names(catalog: Catalog) -> list[str]:
    """The most lately written first."""
    ages = {}
    with suppress(OSError), os.scandir(conversations_folder(catalog.vault)) as files:
        for file in files:
            with suppress(OSError):  # cleared out this instant
                if file.name.endswith(".jsonl") and file.is_file():
                    ages[file.name.removesuffix(".jsonl")] = -file.stat().st_mtime
    return sorted(ages, key=ages.__getitem__)


def _read(catalog: Catalog, conversation: Conversation) -> Summary | None:
    lines, until = list(conversation.lines("seen", "brief", "given", "missed")), catalog.vault.as_at or _LAST_TIME

    def records(word: str, kind: type[Record]) -> list[Record]:
        return [each for each in _well_formed(lines, word, kind) if 0 <= each.time <= until]

    if not (sightings := records("seen", Sighting)):
        return None
    first, folder = sightings[0], next((each.folder for each in sightings if each.folder), "")
    brief = (records("brief", Briefed) or [Briefed(0, 0, "", {})])[-1]
    given = [Handed(path, BRIEF, cost, brief.time) for path, cost in brief.memories.items() if isinstance(cost, int)]
    given += (Handed(*each) for each in records("given", Given))
    # The brief names a project by its note, which may have been closed to agents since.
    project = (brief.project if catalog.vault.by_person else "") or _project_at(folder, catalog.vault.root)
    return Summary(
        id=first.session or conversation.name,
        agent=first.agent,
        project=project,
        folder=folder,
        began=first.time,
        time=max(each.time for each in sightings),
        brief_tokens=brief.tokens,
        given=tuple(sorted(given, key=lambda each: each.time)),
        missed=tuple(records("missed", Missed)),
    )


def _well_formed(lines: list[list[Any]], word: str, kind: type[Record]) -> Iterator[Record]:
    for first, *values in lines:
        if first == word and len(values) == len(_SHAPES[kind]) and all(map(isinstance, values, _SHAPES[kind])):
            yield kind(*values)


def _project_at(folder: str, vault: Path) -> str:
    """The name of the repository, or else of the folder. One inside the vault may be private, so it is not named."""
    if Path(folder).is_relative_to(vault):
        return vault.name
    checkout = find_checkout(folder) if folder else None
    return checkout.address.rpartition("/")[2] if checkout else Path(folder).name


def _brought_up_to_date(summary: Summary, paths: dict[tuple[str, float], str], wrong: set[str]) -> Summary:
    given = tuple(
        each._replace(path=path, wrong=each.use in wrong)
        for each in summary.given
        if (path := paths.get((each.path, each.time)))
    )
    last_given = {each.path: each.time for each in given if each.moment != BRIEF}
    missed = {path: each._replace(path=path) for each in summary.missed if (path := paths.get((each.path, each.time)))}
    still = (each for each in missed.values() if each.time > last_given.get(each.path, 0))
    return summary._replace(given=given, missed=tuple(sorted(still, key=lambda each: each.time)))
