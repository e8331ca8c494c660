"""One query against the index: LanceDB finds candidate passages by keyword and by vector, and each is scored."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from memwall.embedding.embedder import Embedder
from memwall.embedding.network import Vectors
from memwall.search.ranking.chance import Chance, relevance
from memwall.search.ranking.fusion import Scored, fuse, is_strong
from memwall.search.ranking.keywords import Keywords
from memwall.search.ranking.meaning import Background
from memwall.search.store.passage_index import PassageIndex
from memwall.search.store.table import Candidate, Scope
from memwall.text.accents import with_accents
from memwall.text.addresses import file_in
from memwall.text.scripts import language
from memwall.text.strings import printable

CANDIDATES = 60  # passages from each kind of search
_ROUNDS = 4
_ACCENT_EXAMPLES = 24
_EMBEDDING_THREAD = ThreadPoolExecutor(1, "query")  # embeds the query while the keywords are looked up


def start_embedding(embedder: Embedder, text: str) -> Future[Vectors]:
    return _EMBEDDING_THREAD.submit(embedder.query, printable(text))


class Retrieval:
    """The search for one query. The caller holds the index's `reading` lock."""

    def __init__(
        self, index: PassageIndex, text: str, meaning: tuple[Embedder, Background] | None, chance: Chance | None = None
    ) -> None:
        """With `chance`, passages are scored for being handed over unasked."""
        self.chance = chance
        self._index = index
        self._text = text = printable(text)
        self._meaning = meaning
        self._vectors: tuple[Vectors, Vectors] | None = None  # the query's: as the model gave it, and centred
        self.keywords = Keywords(text, index.lexicon, guess=chance is None)

    def passages(self, scope: Scope, notes: int, as_typed: Future[Vectors] | None = None) -> list[Scored]:
        """Passages of at least `notes` notes, if that many match. `as_typed` is the query's vector, if under way."""
        table, literal = self._index.table, self._text.strip()
        if not self.keywords.has_words:  # `*` or `=>`
            return self._score(_gather(partial(table.containing, literal), scope, notes) if literal else [])
        if self._meaning and not as_typed:
            as_typed = start_embedding(self._meaning[0], self._text)
        found = _gather(partial(table.matching, self.keywords.telling), scope, notes)
        if self._meaning and as_typed:
            embedder, background = self._meaning
            text = self._accented(found)
            vector = as_typed.result() if text == self._text else embedder.query(text)
            direction = background.centred([vector], [language(text)])[0]
            shared = self.chance.direction if self.chance else None
            self._vectors = vector, direction if shared is None else direction - shared
            found += _gather(partial(table.nearest, self._vectors[1]), scope, notes)
        return self._score(list({candidate[:2]: candidate for candidate in found}.values()))

    def openings(self, paths: Collection[str]) -> list[Scored]:
        return self._score(self._index.table.opening(paths))

    def _accented(self, found: list[Candidate]) -> str:
        examples = [candidate.text for candidate in found[:_ACCENT_EXAMPLES] if self._language(candidate) == "vi"]
        return with_accents(self._text, examples) if examples and self._text.isascii() else self._text

    def _score(self, found: Sequence[Candidate]) -> list[Scored]:
        likeness, embedded, hybrid = self._likeness(found), self._index.embedded, self._vectors is not None
        scored = []
        for candidate in found:
            match = self.keywords.match(candidate.path, candidate.position)
            cosine, similarity = likeness.get(candidate[:2], (None, None))
            if self.chance:
                parts = relevance(match, self.keywords.rarity(self._language(candidate)), similarity, hybrid)
                strong = sum(parts.values()) > self.chance.bar
            else:
                parts = fuse(match, similarity, hybrid)
                strong = self.keywords.has_subject and is_strong(match, similarity, embedded)
            scored.append(Scored(candidate, match, cosine, similarity, parts, strong))
        return scored

    def _likeness(self, found: Sequence[Candidate]) -> dict[tuple[str, int], tuple[float | None, float | None]]:
        embedded = {candidate[:2]: candidate.vector for candidate in found if candidate.vector is not None}
        if not embedded or self._meaning is None or self._vectors is None:
            return {}
        vector, direction = self._vectors
        languages = [self._index.lexicon.notes[path].languages[position] for path, position in embedded]
        # Not a matrix product, which would wake BLAS's threads, which then spin
        passages = self._meaning[1].centred(list(embedded.values()), languages)
        similarities = (passages * direction).sum(axis=1) - (self.chance.handicaps(passages) if self.chance else 0.0)
        return {
            place: (float(stored @ vector), float(similarity))
            for (place, stored), similarity in zip(embedded.items(), similarities, strict=True)
        }

    def _language(self, candidate: Candidate) -> str:
        return self._index.lexicon.notes[candidate.path].languages[candidate.position]


def _gather(search: Callable[[Scope, int], list[Candidate]], scope: Scope, notes: int) -> list[Candidate]:
    """Search until `notes` notes are found. One long note can fill a page, so each round leaves out those found."""
    most = max(CANDIDATES, 3 * notes)
    found: list[Candidate] = []
    for _ in range(_ROUNDS):
        found += (page := search(scope, most))
        paths = {candidate.path for candidate in found}
        counted = set(map(file_in, paths)) if scope.by_file else paths
        if len(page) < most or len(counted) >= notes:
            break
        scope = scope._replace(without=scope.without | paths, without_entries_of=frozenset(counted - paths))
    return found
