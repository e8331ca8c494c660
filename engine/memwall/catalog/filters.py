"""Choosing and ordering notes, the same way for `list`, search and the wall."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import in_scope
from memwall.heat.model import AWAKE, STATES
from memwall.system.errors import UsageError
from memwall.text.strings import caseless
from memwall.vault.kinds import KINDS, LAYERS, LIBRARY

ORDERS: dict[str, Callable[[Note], Any]] = {
    "heat": lambda note: -note.heat,
    "idle": lambda note: -note.idle_days,
    "sleep": lambda note: float("inf") if note.sleeps_in is None else note.sleeps_in,
    "used": lambda note: -note.days_used,
    "tokens": lambda note: -note.tokens,
    "importance": lambda note: -note.importance,
    "changed": lambda note: -note.changed,
    "kind": lambda note: list(KINDS).index(note.kind),
    "title": lambda note: caseless(note.title),
    "path": lambda note: note.path,
}
CHOICES = {"kind": tuple(KINDS), "layer": (*LAYERS, LIBRARY), "state": (*STATES, "awake")}


class Filter(NamedTuple):
    """Each field that is set must hold; within a field, any value will do."""

    kinds: tuple[str, ...] = ()
    layers: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # "awake" stands for hot and cooling
    projects: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # `a` also finds `a/b`
    since: float | None = None  # both are about when the text was last written
    until: float | None = None
    shareable: bool = False  # only what may reach an agent
    agent: str = ""  # leave out what is scoped to another agent
    or_promoted: bool = False  # a case that has gone into a rule passes for one of the `states`

    @property
    def depends_on_heat(self) -> bool:
        """Whether a use, or the clock, can change which notes pass."""
        by_heat, wanted = {*AWAKE, "dormant"}, self._states()
        return not (by_heat <= wanted or by_heat.isdisjoint(wanted))

    def apply(self, catalog: Catalog, notes: Iterable[Note]) -> list[Note]:
        self._check()
        if self == Filter():
            return list(notes)
        projects = set(map(caseless, self.projects))
        states = self._states()
        kept = [
            note
            for note in notes
            if (not self.kinds or note.kind in self.kinds)
            and (not self.layers or note.layer in self.layers)
            and (not states or note.state in states or (self.or_promoted and note.state == "archived"))
            and (not projects or caseless(note.project) in projects)
            and (self.since is None or note.changed >= self.since)
            and (self.until is None or note.changed <= self.until)
            and (not self.shareable or note.shareable)
            and (not self.agent or in_scope(note.scope, self.agent))
        ]
        if self.or_promoted and states and "archived" not in states:
            details = catalog.details(note.path for note in kept if note.state == "archived")
            kept = [note for note in kept if note.path not in details or details[note.path].promoted_to]
        return self._tagged(catalog, kept) if self.tags else kept

    def _states(self) -> set[str]:
        return {*self.states, *(AWAKE if "awake" in self.states else ())}

    def _tagged(self, catalog: Catalog, notes: list[Note]) -> list[Note]:
        wanted = tuple(caseless(tag).lstrip("#") + "/" for tag in self.tags)
        details = catalog.details(note.path for note in notes)
        tags = {path: found.tags for path, found in details.items()}
        return [
            note for note in notes if any(f"{caseless(tag)}/".startswith(wanted) for tag in tags.get(note.path, ()))
        ]

    def _check(self) -> None:
        for name, values in (("kind", self.kinds), ("layer", self.layers), ("state", self.states)):
            for value in values:
                if value not in CHOICES[name]:
                    raise UsageError(f"There is no {name} `{value}`", f"Choose from {', '.join(CHOICES[name])}.")


def ordered(notes: Iterable[Note], by: str = "heat", reverse: bool = False) -> list[Note]:
    """Each order starts at its interesting end: hottest, idlest, next to sleep, largest."""
    if by not in ORDERS:
        raise UsageError(f"Notes cannot be sorted by `{by}`", f"Choose from {', '.join(ORDERS)}.")
    return sorted(notes, key=ORDERS[by], reverse=reverse)
