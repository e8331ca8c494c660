"""Progressive indexing of one vault: keywords when asked, and the model and the vectors in the background."""

import logging
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from memwall.catalog import Catalog
from memwall.embedding.loading import Loading, Model
from memwall.embedding.names import NO_MODEL
from memwall.search.chances import embedded_small_talk
from memwall.search.results import Progress
from memwall.search.store.backlog import Backlog
from memwall.search.store.passage_index import PassageIndex
from memwall.system.errors import MemwallError
from memwall.vault.root import Vault

_REPORT_EVERY = 0.25  # seconds


class Indexer:
    def __init__(self, vault: Vault) -> None:
        self.index = PassageIndex(vault)
        self.loading: Loading | None = None
        self._catalog = Catalog(Vault(vault.root, read_only=True))
        self._backlog = Backlog(self.index)
        self._pause_mark = vault.state / "embedding-paused"
        self.paused = self._pause_mark.exists()
        self._turn = threading.RLock()
        self._wanted = self._started = False
        self._problem = self._ready_for = ""
        self.resting = threading.Event()
        self.resting.set()

    @property
    def busy(self) -> bool:
        return not self.resting.is_set() or (self.loading is not None and not self.loading.done.is_set())

    def load(self, name: str, route: Mapping[str, str], insist: bool = False) -> Loading:
        """Start to load a model, unless it is loaded or on its way."""
        with self._turn:
            if self.loading is None or not self.loading.serves(name, insist):
                self.loading = Loading(name, route, self._work_if_started)
            return self.loading

    def adopt(self, catalog: Catalog, model: Model) -> None:
        self.index.use_model(catalog, model.id, model.width)

    def embed_now(self, catalog: Catalog, model: Model, paths: Collection[str]) -> None:
        self.adopt(catalog, model)
        self._backlog.embed_now(catalog, model, paths)

    def work(self) -> None:
        """Embed what waits and compact, in the background."""
        with self._turn:
            self._wanted = self._started = True
            if self.resting.is_set():
                self.resting.clear()
                threading.Thread(target=self._work, name="indexer", daemon=True).start()

    def finish(
        self, catalog: Catalog, name: str, route: Mapping[str, str], rebuild: bool, report: Callable[[Progress], None]
    ) -> Progress:
        """Returns when every passage is embedded, or embedding is paused or cannot be done."""

        def wait_for(event: threading.Event) -> None:
            while not event.wait(_REPORT_EVERY):
                report(self.progress(name))

        self.pause(False)
        computed, self._problem = self._backlog.computed, ""
        loading = None if name == NO_MODEL else self.load(name, route, insist=True)
        report(self.progress(name)._replace(step="reading"))
        if rebuild:
            self.index.discard()
        self.index.with_recovery(catalog, lambda: None)
        if loading:
            wait_for(loading.done)
            if loading.problem and loading.route != route:  # it was begun before the caller set a proxy or a mirror
                wait_for(self.load(name, route, insist=True).done)
            self.work()
            wait_for(self.resting)
        self.index.with_recovery(catalog, lambda: self.index.tidy(thoroughly=True))
        return self.progress(name)._replace(computed=self._backlog.computed - computed)

    def pause(self, paused: bool) -> None:
        """It outlasts the process, so that the next search does not set the fans going again."""
        self.paused = paused
        with suppress(OSError):
            self._pause_mark.touch() if paused else self._pause_mark.unlink()

    def progress(self, name: str) -> Progress:
        lexicon, loading = self.index.lexicon, self.loading
        passages = sum(list(lexicon.passages.values()))
        found = Progress("idle", len(lexicon.notes), passages, computed=self._backlog.computed, model=name)
        if name == NO_MODEL:
            return found
        found = found._replace(embedded=min(passages, passages - lexicon.waiting + self._backlog.unwritten))
        if loading and not loading.done.is_set():
            step, _, how_far = loading.step.partition(" ")
            return found._replace(step=step, notice=how_far)
        found = found._replace(notice=loading.notice if loading else "")
        if problem := (loading and loading.problem) or self._problem:
            return found._replace(problem=problem)
        if self.paused and lexicon.waiting:
            return found._replace(step="paused")
        if self.resting.is_set() or not lexicon.waiting:
            return found
        return found._replace(step="embedding", seconds_left=self._backlog.seconds_left())

    def _work_if_started(self) -> None:
        if self._started:
            self.work()

    def _work(self) -> None:
        try:
            while self._take_request():
                self._catalog.catch_up()
                while self.index.with_recovery(self._catalog, self._round):
                    pass
                self._problem = ""
        except MemwallError as error:
            self._problem = str(error)
            self.resting.set()
        except Exception as error:  # or `index` would report success
            logging.getLogger(__name__).exception("embedding failed")
            self._problem = f"Embedding failed: {error!r}. Run `memwall index` to try again."
            self.resting.set()

    def _take_request(self) -> bool:
        with self._turn:
            wanted, self._wanted = self._wanted, False
            if not wanted:
                self.resting.set()
            return wanted

    def _round(self) -> bool:
        """Whether another is needed."""
        loading = self.loading
        if loading is None or loading.model is None or self.paused:
            self.index.tidy()
            return False
        self.adopt(self._catalog, loading.model)
        if not self.index.lexicon.waiting:
            self.index.tidy()
            if self._ready_for != loading.model.id:  # so that no prompt has to wait for this
                embedded_small_talk(loading.model)
                self._ready_for = loading.model.id
            return False
        self._backlog.embed_a_round(self._catalog, loading.model, lambda: not self.paused and self.loading is loading)
        return True
