"""Which notes the view lists, and in what order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memwall.catalog import Note
from memwall.catalog.filters import Filter, ordered
from memwall.search.results import Hit
from memwall.text.terms import fold
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase
from memwall_tui.wall.snapshot import Snapshot

ORDERS = {
    "heat": Phrase("heat"),
    "sleep": Phrase("next to sleep"),
    "idle": Phrase("idle"),
    "changed": Phrase("last written"),
    "used": Phrase("days used"),
    "tokens": Phrase("tokens"),
    "importance": Phrase("importance"),
    "kind": Phrase("kind"),
    "title": Phrase("title"),
    "path": Phrase("path"),
}
FACETS = {"state": Phrase("state"), "layer": Phrase("layer"), "kind": Phrase("kind"), "project": Phrase("project")}
_NAMES = {"state": labels.STATES, "layer": labels.LAYERS, "kind": labels.KINDS}


class Facet(NamedTuple):
    field: str
    value: str

    @property
    def label(self) -> str:
        return _NAMES[self.field][self.value]() if self.field in _NAMES else self.value


class Selection(NamedTuple):
    text: str = ""
    facets: tuple[Facet, ...] = ()
    order: str = "heat"
    reverse: bool = False

    @property
    def question(self) -> tuple[str, tuple[Facet, ...]]:
        """The part that the index's answer depends on."""
        return self.text, self.facets

    @property
    def filter(self) -> Filter:
        def values(field: str) -> tuple[str, ...]:
            return tuple(facet.value for facet in self.facets if facet.field == field)

        return Filter(kinds=values("kind"), layers=values("layer"), states=values("state"), projects=values("project"))

    def toggled(self, facet: Facet) -> "Selection":
        others = tuple(other for other in self.facets if other != facet)
        return self._replace(facets=others if facet in self.facets else (*others, facet))


def listed(snapshot: Snapshot, selection: Selection, hits: Sequence[Hit]) -> list[Note]:
    """While searching: strong hits, then names that hold what was typed (it may be half a word), then weak hits."""
    notes = selection.filter.apply(snapshot.catalog, snapshot.notes)
    if not selection.text:
        return ordered(notes, selection.order, selection.reverse)
    parts = fold(selection.text).split()
    named = [note for note in notes if all(part in _folded(note.title, note.path) for part in parts)]
    named = ordered(named, selection.order, selection.reverse)
    allowed = {note.path: note for note in notes}
    by_name = {note.path for note in named}
    first = [hit.path for hit in hits if hit.strong or hit.path in by_name]
    paths = dict.fromkeys([*first, *(note.path for note in named), *(hit.path for hit in hits)])
    return [allowed[path] for path in paths if path in allowed]


def facets(notes: Sequence[Note]) -> Iterator[tuple[Facet, int]]:
    """Every value that some note has, with how many have it."""
    for field in FACETS:
        counts = Counter(getattr(note, field) for note in notes)
        values = [value for value in _NAMES.get(field) or sorted(counts) if value and counts[value]]
        yield from ((Facet(field, value), counts[value]) for value in values)


@lru_cache(50_000)
def _folded(title: str, path: str) -> str:
    return fold(f"{title} {path}")
