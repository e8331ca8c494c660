"""What the person has chosen to list: the search, the filters and the order."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from memwall.api.notes import Filter, Note
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, phrases

ORDERS = {
    "heat": Phrase("heat"),
    "sleep": Phrase("next to sleep"),
    "idle": Phrase("idle"),
    "changed": Phrase("last written"),
    "used": Phrase("days used"),
    **phrases("tokens", "importance", "kind", "title", "path"),
}
FACETS = phrases("state", "layer", "kind", "project")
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


def facets(notes: Collection[Note]) -> Iterator[tuple[Facet, int]]:
    """Every value that some note has, with how many have it."""
    for field in FACETS:
        counts = Counter(getattr(note, field) for note in notes)
        values = [value for value in _NAMES.get(field) or sorted(counts) if value and counts[value]]
        yield from ((Facet(field, value), counts[value]) for value in values)
