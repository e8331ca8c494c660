"""A model that loads in the background, so that keywords never wait for it."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import NamedTuple

import numpy as np

from memwall.embedding import folders, prepare
from memwall.embedding.anchors import ANCHORS
from memwall.embedding.embedder import Embedder, load_embedder
from memwall.embedding.network import Vectors
from memwall.embedding.vector_cache import VectorCache, model_id
from memwall.system.errors import MemwallError, from_os_error
from memwall.text.passages import Passage

REST = 30  # after a failure, wait this many times as long as it took before trying again


class Model(NamedTuple):
    id: str
    embedder: Embedder
    anchors: dict[str, Vectors]  # the mean of any text, by language

    @property
    def width(self) -> int:
        return len(self.anchors["other"])


class Loading:
    def __init__(self, name: str, route: Mapping[str, str], on_loaded: Callable[[], None]) -> None:
        self.name, self.route = name, route
        self.step = "loading"
        self.model: Model | None = None
        self.problem = ""  # why there is no model
        self.notice = ""  # why it does not run where it was meant to
        self.done = threading.Event()
        self._retry_at = 0.0
        threading.Thread(target=self._load, args=(on_loaded,), name="model", daemon=True).start()

    def serves(self, name: str, insist: bool) -> bool:
        """False once it should be started again: for another model, new files, or another try."""
        if name != self.name or not self.done.is_set():
            return name == self.name
        if self.model:
            return self.model.id == model_id(name)
        return not insist and time.monotonic() < self._retry_at

    def _load(self, on_loaded: Callable[[], None]) -> None:
        started = time.monotonic()
        try:
            self.model = self._model()
        except MemwallError as error:
            self.problem = str(error)
        except OSError as error:
            self.problem = str(from_os_error(error, f"load the model {self.name}"))
        except Exception as error:
            logging.getLogger(__name__).info("the model failed", exc_info=True)
            self.problem = f"The model {self.name} cannot be loaded: {error!r}. {folders.CURE}"
        finally:
            self._retry_at = time.monotonic() + REST * (time.monotonic() - started)
            self.done.set()
        on_loaded()

    def _model(self) -> Model:
        folder = prepare.download(self.name, self._on_step, self.route)
        identity = folders.identify(folder)
        embedder = load_embedder(folder, self._on_step, self._on_fallback)
        with closing(VectorCache(identity)) as cache:
            return Model(identity, embedder, {name: _mean(embedder, cache, texts) for name, texts in ANCHORS.items()})

    def _on_step(self, step: str) -> None:
        self.step = step

    def _on_fallback(self, notice: str) -> None:
        self.notice = notice


def _mean(embedder: Embedder, cache: VectorCache, texts: tuple[str, ...]) -> Vectors:
    keys = [Passage(0, "", text).key for text in texts]
    found = cache.get(keys)
    if len(found) < len(keys):
        found = dict(zip(keys, embedder.passages(texts), strict=True))
        cache.put("anchors", found)
    return np.asarray(np.mean([found[key] for key in keys], axis=0))
