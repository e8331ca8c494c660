"""The vault at a glance: how many notes are in each state, and how full each layer is."""

import re
from collections import Counter
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.loaded import LoadedFile, loaded_files
from memwall.catalog.weights import gauge_level, load, weight
from memwall.heat.model import STATES
from memwall.text.dates import DAY
from memwall.vault.config import Config
from memwall.vault.kinds import LAYERS, LIBRARY

WOKEN_WINDOW_DAYS = 90
_INDEX_NAMES = re.compile("MEMORY|README|[Rr]eadme|INDEX|[Ii]ndex|说明")


class Gauge(NamedTuple):
    notes: int  # awake ones
    tokens: int  # their weight
    capacity: int
    fill: float  # 1.0 is full
    level: str  # "green", "amber" or "red"


class Library(NamedTuple):
    """All the notes that belong to no layer, awake or not."""

    notes: int
    tokens: int


class Status(NamedTuple):
    notes: int
    states: dict[str, int]
    layers: dict[str, Gauge]
    library: Library
    overflow: tuple[str, ...]  # awake notes for which their layer has no room
    woken: int  # dormant notes woken again in the last 90 days
    left_out: dict[str, int]  # files that are no notes, by reason
    loaded: tuple[LoadedFile, ...] = ()  # the files that a host loads whole, the fullest first
    memories: int = 0  # notes less collections and indexes, plus entries

    @property
    def gauges(self) -> dict[str, Gauge | LoadedFile]:
        """Each layer's, and each loaded file's under its path."""
        return {**self.layers, **{file.path: file for file in self.loaded}}

    @property
    def fullest(self) -> str:
        gauges = self.gauges
        return max(gauges, key=lambda name: gauges[name].fill)


def status(catalog: Catalog, notes: list[Note] | None = None) -> Status:
    """Pass `notes` if they are at hand already."""
    notes = catalog.notes() if notes is None else notes
    config = catalog.vault.config
    states = Counter(note.state for note in notes)
    library = [note.tokens for note in notes if note.layer == LIBRARY]
    return Status(
        notes=len({note.file for note in notes}),
        states={state: states[state] for state in STATES},
        layers={layer: gauge(layer, _awake_in(layer, notes), config) for layer in LAYERS},
        library=Library(len(library), sum(library)),
        overflow=tuple(sorted(overflow(notes, config))),
        woken=len(catalog.woken(catalog.vault.now() - WOKEN_WINDOW_DAYS * DAY)),
        left_out=dict(catalog.count_skipped().most_common()),
        loaded=loaded_files(catalog, (note.file for note in notes)),
        memories=len(notes) - _indexes(catalog, notes),
    )


def gauge(layer: str, awake: list[Note], config: Config, extra_tokens: int = 0) -> Gauge:
    """The gauge of a layer that holds these awake notes, and `extra_tokens` more."""
    tokens, capacity = load(awake) + extra_tokens, config.capacity[layer]
    fill = tokens / capacity
    return Gauge(len(awake), tokens, capacity, fill, gauge_level(fill, config))


def overflow(notes: list[Note], config: Config) -> set[str]:
    """The coldest awake notes of each layer that is past its capacity. Pinned notes are the last to go."""
    left_out, notes = set(), [note for note in notes if note.shareable]  # the others take no room in a brief
    for layer in LAYERS:
        room = config.capacity[layer]
        for note in sorted(_awake_in(layer, notes), key=lambda note: (not note.pinned, -note.heat, note.path)):
            tokens = weight(note)
            if tokens <= config.capacity[layer]:  # one that can never fit must not push the others out
                room -= tokens
            if room < 0 or tokens > config.capacity[layer]:
                left_out.add(note.path)
    return left_out


def _indexes(catalog: Catalog, notes: list[Note]) -> int:
    """How many only list or explain other memories. Their names spare reading the details of a whole library."""
    named = [note.path for note in notes if note.layer == LIBRARY and (note.line or _INDEX_NAMES.search(note.path))]
    return sum(details.why[0] == "index" for details in catalog.details(named).values()) if named else 0


def _awake_in(layer: str, notes: list[Note]) -> list[Note]:
    return [note for note in notes if note.layer == layer and note.awake]
