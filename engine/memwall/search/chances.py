"""The bar that a prompt's hits must clear, kept until the notes that are searched have changed by a tenth."""

from collections.abc import Callable, Collection
from contextlib import closing

import numpy as np

from memwall.embedding.loading import Model
from memwall.embedding.network import Vectors
from memwall.embedding.vector_cache import VectorCache
from memwall.search.ranking.chance import Chance, measure
from memwall.search.ranking.meaning import Background
from memwall.search.ranking.small_talk import SMALL_TALK
from memwall.search.store.passage_index import PassageIndex
from memwall.search.store.table import Scope
from memwall.text.passages import Passage


class Chances:
    """The caller holds the index's `reading` lock."""

    def __init__(self, index: PassageIndex) -> None:
        self._index = index
        self._known: dict[str, tuple[Chance, Scope, Background | None]] = {}

    def of(
        self, scope: Scope, promoted: Callable[[], Collection[str]], meaning: tuple[Model, Background] | None
    ) -> Chance:
        """`promoted` gives the rules that were made from cases."""
        model, background = meaning or (None, None)
        known, its_scope, its_background = self._known.get(name := model.id if model else "", (None, None, None))
        if known is None or its_scope is not scope or its_background is not background:
            paths = list(filter(scope.holds, self._index.lexicon.notes))
            if known is None or its_background is not background or not known.holds_for(len(paths)):
                talk = (embedded_small_talk(model), background) if model and background else None
                known = measure(self._index, paths, promoted(), talk)
            self._known[name] = known, scope, background
        return known


def embedded_small_talk(model: Model) -> Vectors:
    """It takes a second or two, once for each model."""
    keys = [Passage(0, "query", text).key for text in SMALL_TALK]
    with closing(VectorCache(model.id)) as cache:
        if len(found := cache.get(keys)) < len(keys):
            found = dict(zip(keys, map(model.embedder.query, SMALL_TALK), strict=True))
            cache.put("anchors", found)
    return np.array([found[key] for key in keys])
