"""A client's request carried out, in the resident or in the client's own process alike."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from memwall.catalog import Catalog
from memwall.catalog.filters import Filter
from memwall.search.resident.watch import Watch
from memwall.search.results import Query
from memwall.search.searcher import Caller, Searcher
from memwall.system.errors import UsageError
from memwall.vault.root import Vault

_MOST_VIEWS = 8

Message = dict[str, Any]


class RequestHandler:
    def __init__(self, root: Path, resident: bool) -> None:
        self._root = root
        self._catalogs: dict[tuple[Any, ...], tuple[Catalog, int | None]] = {}
        self._watch = Watch(root) if resident else None
        self._turn = threading.Lock()
        self.searcher = Searcher(Vault(root), resident)

    def answer(self, request: Message, tell: Callable[[Message], None]) -> Any:
        """`tell` hears notices and progress on the way. The result is made of tuples, lists and dicts."""
        if request["do"] in ("progress", "start"):
            return self.searcher.indexer.progress(request["model"])
        caller = Caller(
            self._caught_up(*request["view"]),
            request["model"],
            request.get("deep_model", ""),
            request["route"],
            lambda notice: tell({"notice": notice}),
            lambda progress: tell({"progress": progress}),
        )
        searcher = self.searcher
        match request["do"]:
            case "search":
                return searcher.search(caller, _query(request["query"]), request["use"])
            case "peek":
                return searcher.peek_at_each(caller, *map(_query, request["queries"]))
            case "neighbours":
                return searcher.neighbours(caller, _query(request["query"]), request["exclude"])
            case "contradictions":
                return searcher.contradictions(caller, request["pairs"])
            case "index":
                return searcher.index(caller, request["rebuild"])
            case "embed":
                return searcher.embed(caller, request["paths"])
            case "refresh":
                return searcher.refresh(caller)
            case "pause":
                searcher.indexer.pause(request["paused"])
                return searcher.refresh(caller)
        raise UsageError(f"There is no request called {request['do']!r}")

    def _caught_up(self, *view: Any) -> Catalog:
        """A catalog for each view of the vault: its time, its actor and whether it is read-only."""
        with self._turn:
            catalog, seen = (
                self._catalogs.pop(view) if view in self._catalogs else (Catalog(Vault(self._root, *view)), None)
            )
            generation = self._watch.generation() if self._watch else None
            if generation is None or generation != seen:
                catalog.catch_up()
            self._catalogs[view] = catalog, generation
            if len(self._catalogs) > _MOST_VIEWS:
                del self._catalogs[next(iter(self._catalogs))]
            return catalog


def _query(fields: list[Any]) -> Query:
    *plain, only = fields
    only = only and Filter._make(tuple(value) if isinstance(value, list) else value for value in only)
    return Query._make([*plain, only])
