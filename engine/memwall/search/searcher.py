"""Answers for one vault. The resident keeps one warm; without a resident, the caller's own process does."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.embedding import entailment, folders, prepare
from memwall.embedding.embedder import Embedder
from memwall.embedding.loading import Model
from memwall.embedding.names import NO_MODEL
from memwall.embedding.network import Vectors
from memwall.search.chances import Chances
from memwall.search.indexer import Indexer
from memwall.search.on_demand import OnDemand
from memwall.search.ranking.deep import Reranker
from memwall.search.ranking.fusion import Scored, best_of_each_note
from memwall.search.ranking.hits import hits
from memwall.search.ranking.meaning import Background
from memwall.search.ranking.retrieval import Retrieval, start_embedding
from memwall.search.results import Answer, Neighbour, Progress, Query
from memwall.search.scopes import Scopes
from memwall.system.errors import MemwallError
from memwall.vault.root import Vault

WARMED = 3  # only hits this near the top count as a use
EMBED_FIRST = 24  # with no more passages waiting than this, a search embeds them before it answers
BACKGROUND_DRIFT = 0.05
MODEL_PATIENCE = 30.0  # seconds for the model to load; then keywords answer


class Caller(NamedTuple):
    catalog: Catalog  # caught up, and as the caller sees it: with its actor and its time
    model: str
    deep_model: str  # the reranker or the entailment model, where the request needs one
    route: Mapping[str, str]  # its proxies and mirror, for a download
    notify: Callable[[str], None]
    report: Callable[[Progress], None]


class Searcher:
    def __init__(self, vault: Vault, resident: bool) -> None:
        """Only a `resident` starts work that would outlast the request."""
        self.indexer = Indexer(vault)
        self._index = self.indexer.index
        self._resident = resident
        self._background: tuple[str, Background] | None = None
        self._reranker = OnDemand("reranker", Reranker)
        self._entailment = OnDemand("entailment model", entailment.Entailment)
        self._scopes, self._chances = Scopes(), Chances(self._index)

    def search(self, caller: Caller, query: Query, use: str | None, vector: Future[Vectors] | None = None) -> Answer:
        catalog = caller.catalog
        model, notices = self._prepare(caller, query)
        reranker = self._load_reranker(caller, notices) if query.deep else None

        def answer() -> Answer:
            self._top_up(catalog, model, query)
            with self._index.reading:
                scope = self._scopes.of(catalog, query.filter)
                meaning = self._meaning(model)
                promoted = partial(self._scopes.promoted_rules, catalog)
                chance = (
                    self._chances.of(scope, promoted, (model, meaning[1]) if model and meaning else None)
                    if query.unasked
                    else None
                )
                retrieval = Retrieval(self._index, query.text, meaning, chance)
                found = retrieval.passages(scope._replace(by_file=not query.entries), query.limit, vector)
                if reranker:
                    titles = {note.path: note.title for note in catalog.notes({one.candidate.path for one in found})}
                    found = reranker.rerank(query.text, found, titles)
                ranked = hits(
                    catalog, query, retrieval, best_of_each_note(found), scope, partial(self._scopes.resolve, catalog)
                )
            unfinished = [self._unfinished(caller)] if model and self._index.lexicon.waiting else []
            if model and (loading := self.indexer.loading) and loading.notice:
                unfinished.append(loading.notice)
            return Answer("hybrid" if meaning else "keyword", ranked, (*notices, *unfinished, *catalog.take_warnings()))

        answered = self._index.with_recovery(catalog, answer)
        if use and (strong := [hit.address for hit in answered.hits[:WARMED] if hit.strong]):
            catalog.use(strong, use)
        self._carry_on(caller.catalog)
        return answered

    def peek_at_each(self, caller: Caller, first: Query, *others: Query) -> list[Answer]:
        """The others are answered while the model embeds the first."""
        model, _ = self._prepare(caller, first)
        vector = start_embedding(model.embedder, first.text) if model else None
        answers = [self.search(caller, query, None) for query in others]
        return [self.search(caller, first, None, vector), *answers]

    def neighbours(self, caller: Caller, query: Query, exclude: Collection[str]) -> list[Neighbour]:
        model, _ = self._prepare(caller, query)

        def nearest() -> list[Scored]:
            self._top_up(caller.catalog, model, query)
            with self._index.reading:
                scope = self._scopes.of(caller.catalog, query.filter)
                scope = scope._replace(without=scope.without | frozenset(exclude))
                return Retrieval(self._index, query.text, self._meaning(model)).passages(scope, query.limit)

        found = best_of_each_note(self._index.with_recovery(caller.catalog, nearest))[: query.limit]
        self._carry_on(caller.catalog)
        firsts = {note.path: note.line for note in caller.catalog.notes(one.candidate.path for one in found)}
        return [
            Neighbour(
                passage.path,
                firsts.get(passage.path, 0) + passage.line,
                passage.text,
                one.cosine,
                one.similarity,
                one.match.held,
                one.score,
                one.strong,
            )
            for one in found
            for passage in [one.candidate]
        ]

    def contradictions(self, caller: Caller, pairs: Sequence[Sequence[str]]) -> list[float]:
        try:
            model = self._entailment.get(caller.deep_model, caller.route, caller.notify)
        except MemwallError as error:
            raise MemwallError(error.cause, entailment.CURE) from error
        return model.contradictions(pairs)

    def index(self, caller: Caller, rebuild: bool) -> Progress:
        return self.indexer.finish(caller.catalog, caller.model, caller.route, rebuild, caller.report)

    def embed(self, caller: Caller, paths: Collection[str]) -> Progress:
        self._index.with_recovery(caller.catalog, lambda: None)
        if model := self._model(caller, wait=True)[0]:
            self._index.with_recovery(caller.catalog, lambda: self.indexer.embed_now(caller.catalog, model, set(paths)))
        self._carry_on(caller.catalog)
        return self.indexer.progress(caller.model)

    def refresh(self, caller: Caller) -> Progress:
        if self._resident and caller.model != NO_MODEL and not self.indexer.paused:
            self.indexer.load(caller.model, caller.route)
        self._index.with_recovery(caller.catalog, lambda: None)
        self._carry_on(caller.catalog)
        return self.indexer.progress(caller.model)

    def _prepare(self, caller: Caller, query: Query) -> tuple[Model | None, list[str]]:
        """The model if it can be used, or else the notice that says why not."""
        if query.keyword:
            return None, []
        self._index.with_recovery(caller.catalog, lambda: None)
        model, why_not = self._model(caller, query.wait)
        return model, [] if model else [f"Searching by keyword only. {why_not}"]

    def _top_up(self, catalog: Catalog, model: Model | None, query: Query) -> None:
        """A note saved a moment ago should be found by its meaning too."""
        if model:
            self.indexer.adopt(catalog, model)
            if query.wait and 0 < self._index.lexicon.waiting <= EMBED_FIRST:
                self.indexer.embed_now(catalog, model, self._index.lexicon.notes)

    def _model(self, caller: Caller, wait: bool) -> tuple[Model | None, str]:
        """A search waits for a model to load, but never for a download, and for a conversion only if it has vectors."""
        name, loading = caller.model, self.indexer.loading
        if name == NO_MODEL:
            return None, 'No model is set: change `model = "none"` (or MEMWALL_MODEL) to search by meaning too.'
        if loading and loading.model and loading.serves(name, insist=False):
            return loading.model, ""
        try:
            folder = folders.find(name)
            near = folder is not None and (
                prepare.is_converted(folder) or folders.identify(folder) == self._index.table.model_id
            )
        except MemwallError as error:
            return None, str(error)
        if not self._resident and not (near and wait):
            return None, f"The model {name} is not {'loaded' if near else 'ready'}. Run `memwall index` to set it up."
        loading = self.indexer.load(name, caller.route)
        if near and wait and not loading.done.is_set():
            caller.notify("Waiting for the model to load; --keyword does not wait.")
            loading.done.wait(MODEL_PATIENCE)
        return loading.model, loading.problem or f"The model is {loading.step}; `memwall index` shows its progress."

    def _unfinished(self, caller: Caller) -> str:
        progress = self.indexer.progress(caller.model)
        going = self._resident and progress.step != "paused"
        cure = "The rest follow in the background" if going else "Run `memwall index` for the rest"
        return f"{progress.embedded:,} of {progress.passages:,} passages can be found by meaning so far. {cure}."

    def _meaning(self, model: Model | None) -> tuple[Embedder, Background] | None:
        embedded = self._index.embedded
        if model is None or self._index.table.model_id != model.id or (self._index.lexicon.notes and not embedded):
            return None
        known, background = self._background or ("", None)
        if background is None or known != model.id or abs(background.size - embedded) > BACKGROUND_DRIFT * embedded:
            background = Background(model.anchors, self._index.table.vectors("language"))
            self._background = model.id, background
        return model.embedder, background

    def _load_reranker(self, caller: Caller, notices: list[str]) -> Reranker | None:
        try:
            return self._reranker.get(caller.deep_model, caller.route, caller.notify)
        except MemwallError as error:
            notices.append(f"Not reranked. {error.cause.rstrip('.')}. Try again, or set `reranker` in your config.")
            return None

    def _carry_on(self, catalog: Catalog) -> None:
        if not self._resident:
            self._index.with_recovery(catalog, self._index.tidy)
        elif self._index.untidy or (self._index.lexicon.waiting and self.indexer.loading):
            self.indexer.work()
