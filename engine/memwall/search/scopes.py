"""Which notes a search may return. Working that out reads every note's row, so it is kept while it holds."""

from memwall.catalog import Catalog
from memwall.catalog.filters import Filter
from memwall.search.store.table import Scope
from memwall.vault.links import Resolver

_MOST_KEPT = 16


class Scopes:
    """One thread at a time."""

    def __init__(self) -> None:
        self._revision = 0
        self._known: dict[object, Scope] = {}
        self._resolver: Resolver | None = None

    def of(self, catalog: Catalog, only: Filter | None) -> Scope:
        if (revision := catalog.revision()) != self._revision or len(self._known) > _MOST_KEPT:
            self._revision, self._known, self._resolver = revision, {}, None
        only, vault = only or Filter(), catalog.vault
        moment = only.depends_on_heat and (vault.now() // 60, *(event.id for event in catalog.whole.events(limit=1)))
        if (key := (only, catalog.reader, vault.as_at, moment)) not in self._known:
            self._known[key] = _scope(catalog, only)
        return self._known[key]

    def resolve(self, catalog: Catalog, target: str, source: str) -> str | None:
        """The note that a link names, unless it is out of the caller's sight."""
        visible = self.of(catalog, None)
        self._resolver = self._resolver or catalog.whole.resolver()
        path = self._resolver.resolve(target, source)
        return path if path and visible.holds(path) else None

    def promoted_rules(self, catalog: Catalog) -> set[str]:
        """The rules that cases have gone into."""
        cases = catalog.details(note.path for note in catalog.notes() if note.state == "archived")
        rules = (self.resolve(catalog, case.promoted_to, path) for path, case in cases.items() if case.promoted_to)
        return set(filter(None, rules))


def _scope(catalog: Catalog, only: Filter) -> Scope:
    hidden = frozenset(catalog.hidden())
    if only == Filter():
        return Scope(without=hidden)
    notes = catalog.notes()
    kept = frozenset(note.path for note in only.apply(catalog, notes))
    others = hidden.union(note.path for note in notes) - kept
    return Scope(only=kept) if len(kept) <= len(others) else Scope(without=others)
