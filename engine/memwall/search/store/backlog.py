"""Giving vectors to the passages that lack them: awake notes first, and saved as it goes, so that it can resume."""

import time
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from memwall.catalog import Catalog
from memwall.embedding.loading import Model
from memwall.search.store.passage_index import PassageIndex
from memwall.search.store.rows import note_passages
from memwall.text.passages import Passage

SHORTEST_ROUND = 5.0  # seconds of embedding between writes to the table
ROUND_PER_WRITE = 40  # a round lasts this many times as long as the last write did


class Backlog:
    def __init__(self, index: PassageIndex) -> None:
        self._index = index
        self._round = SHORTEST_ROUND
        self._seconds = 0.0
        self._timed = 0
        self.computed = 0
        self.unwritten = 0  # embedded this round, and not yet in the table

    def seconds_left(self) -> float | None:
        left = self._index.lexicon.waiting - self.unwritten
        return left * self._seconds / self._timed if self._timed and left > 0 else None

    def embed_now(self, catalog: Catalog, model: Model, paths: Collection[str]) -> None:
        waiting = [path for path in self._waiting() if path in paths]
        for _ in self._steps(catalog, model, waiting, background=False):
            pass
        if waiting:
            self._index.rewrite(catalog, waiting)

    def embed_a_round(self, catalog: Catalog, model: Model, go_on: Callable[[], bool]) -> None:
        notes = sorted(catalog.whole.notes(self._waiting()), key=lambda note: (not note.awake, -note.heat))
        started = last = time.monotonic()
        finished: list[str] = []
        try:
            for paths, computed in self._steps(catalog, model, [note.path for note in notes], background=True):
                finished += paths
                self.unwritten += computed
                self._timed += computed
                self._seconds += (now := time.monotonic()) - last
                last = now
                if not go_on() or (finished and now - started > self._round):
                    break
            self._index.rewrite(catalog, finished)
        finally:
            self.unwritten = 0
        self._index.tidy()
        self._round = max(SHORTEST_ROUND, ROUND_PER_WRITE * (time.monotonic() - last))

    def _waiting(self) -> list[str]:
        with self._index.reading:
            return [path for path, indexed in self._index.lexicon.notes.items() if indexed.waiting]

    def _steps(
        self, catalog: Catalog, model: Model, paths: list[str], background: bool
    ) -> Iterator[tuple[list[str], int]]:
        """Embeds a batch at a time, and yields the notes that it completed and how many vectors it worked out."""
        cache = self._index.cache
        if cache is None or self._index.table.model_id != model.id:
            return
        queue = _queue(catalog, paths)
        while batch := list(islice(queue, model.embedder.batch)):
            texts = {passage.key: passage.meaning for passage, _ in batch}
            if missing := sorted(texts.keys() - cache.get(texts).keys(), key=lambda key: -len(texts[key])):
                vectors = model.embedder.passages([texts[key] for key in missing], background)
                cache.put(catalog.vault.place, dict(zip(missing, vectors, strict=True)))
                self.computed += len(missing)
            yield [path for _, path in batch if path], len(missing)


def _queue(catalog: Catalog, paths: list[str]) -> Iterator[tuple[Passage, str]]:
    """Each passage; the last of a note comes with the note's path."""
    for path, _, found in note_passages(catalog.whole, paths):
        yield from ((passage, "") for passage in found[:-1])
        yield found[-1], path
