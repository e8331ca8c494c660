"""A client's request carried out, in the resident or in the client's own process alike."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from memwall.index.catalog import Catalog
from memwall.index.catalog.filters import Filter
from memwall.index.results import Query
from memwall.index.searcher import Caller, Searcher
from memwall.vault.root import Vault

Message = dict[str, Any]


class Desk:
    def __init__(self, root: Path, resident: bool) -> None:
        self._root = root
        self._catalogs: dict[tuple[Any, ...], Catalog] = {}
        self._turn = threading.Lock()
        self.searcher = Searcher(Vault(root), resident)

    def answer(self, request: Message, tell: Callable[[Message], None]) -> Any:
        """`tell` hears notices and progress on the way. The result is made of tuples, lists and dicts."""
        caller = Caller(
            self._catalog(*request["view"]),
            request["model"],
            request.get("reranker", ""),
            lambda notice: tell({"notice": notice}),
            lambda progress: tell({"progress": progress}),
        )
        searcher = self.searcher
        match request["do"]:
            case "search":
                return searcher.search(caller, _query(request["query"]), request["use"])
            case "neighbours":
                return searcher.neighbours(caller, _query(request["query"]), request["exclude"])
            case "index":
                return searcher.index(caller, request["rebuild"])
            case "embed":
                return searcher.embed(caller, request["paths"])
            case "refresh":
                return searcher.refresh(caller)
            case "pause":
                searcher.indexer.pause(request["paused"])
                if not request["paused"]:
                    return searcher.refresh(caller)
        return searcher.indexer.progress(caller.model)

    def _catalog(self, *view: Any) -> Catalog:
        with self._turn:
            if view not in self._catalogs:
                if len(self._catalogs) >= 8:
                    del self._catalogs[next(iter(self._catalogs))]
                self._catalogs[view] = Catalog(Vault(self._root, *view))
            return self._catalogs[view]


def _query(fields: list[Any]) -> Query:
    *plain, only = fields
    only = only and Filter._make(tuple(value) if isinstance(value, list) else value for value in only)
    return Query._make([*plain, only])
