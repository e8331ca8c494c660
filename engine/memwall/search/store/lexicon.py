"""Term statistics of a vault, by language and by note: what scoring needs and LanceDB does not tell."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from math import log
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

# Every language is given this many unrelated passages, so that in a vault of three notes a word is still rare.
IMAGINED_PASSAGES = 20
_LONG_WORD, _MOST_CORRECTIONS = 8, 2


class NoteTerms(NamedTuple):
    stamp: str
    languages: tuple[str, ...]  # one a passage
    terms: tuple[str, ...]
    length: int
    waiting: int  # passages without a vector


class Lexicon:
    def __init__(self) -> None:
        self.notes: dict[str, NoteTerms] = {}
        self.passages: Counter[str] = Counter()  # by language
        self.waiting = 0
        self._holders: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._length: Counter[str] = Counter()
        self._notes: Counter[str] = Counter()
        self._note_length: Counter[str] = Counter()

    def add(self, passages: Iterable[tuple[str, int, str, str, str, bool]]) -> None:
        """Add whole notes, from each passage's path, position, stamp, language, terms and whether it has a vector."""
        by_note = defaultdict(list)
        for passage in passages:
            by_note[passage[0]].append(passage)
        for path, some in by_note.items():
            _, _, stamps, languages, terms, embedded = zip(*sorted(some), strict=True)
            self.remove(path)
            self.notes[path] = NoteTerms(stamps[0], languages, terms, sum(map(length, terms)), embedded.count(False))
            self._tally(self.notes[path], 1)
            for language, text in zip(languages, terms, strict=True):
                self._holders[language].update(set(text.split()))

    def remove(self, path: str) -> None:
        if (indexed := self.notes.pop(path, None)) is None:
            return
        self._tally(indexed, -1)
        for language, text in zip(indexed.languages, indexed.terms, strict=True):
            holders = self._holders[language]
            for term in set(text.split()):
                holders[term] -= 1
                if not holders[term]:
                    del holders[term]

    def lose_vectors(self) -> None:
        self.notes = {path: indexed._replace(waiting=len(indexed.terms)) for path, indexed in self.notes.items()}
        self.waiting = self.passages.total()

    def rarity(self, term: str, language: str) -> float:
        """IDF among the passages of one language: `the` is no rare word because most of a vault is Chinese."""
        holders = self._holders[language][term]
        return log(1 + (self.passages[language] + IMAGINED_PASSAGES - holders + 0.5) / (holders + 0.5))

    def holders(self, term: str) -> int:
        return sum(holders[term] for holders in self._holders.values())

    def completion(self, start: str) -> str | None:
        """The commonest term that a word cut short might become."""
        found = [term for holders in self._holders.values() for term in holders if term.startswith(start)]
        # `configurat` has run past the stem `configur`
        found = found or [start[:-cut] for cut in range(1, 6) if len(start) - cut >= 5 and self.holders(start[:-cut])]
        return max(found, key=lambda term: (self.holders(term), term), default=None)

    def corrections(self, word: str) -> list[str]:
        """The commonest terms that are one typo away from a word, or two from a long one."""
        terms = list(chain.from_iterable(self._holders.values()))
        typos = 1 + (len(word) >= _LONG_WORD)
        near = process.extract(word, terms, scorer=OSA.distance, score_cutoff=typos, limit=None)
        nearest = {term for term, distance, _ in near if distance == near[0][1] and term.isalpha()}
        return sorted(nearest, key=lambda term: (-self.holders(term), term))[:_MOST_CORRECTIONS]

    def usual_length(self, language: str) -> float:
        return max(1.0, self._length[language] / max(1, self.passages[language]))

    def usual_note_length(self, language: str) -> float:
        return max(1.0, self._note_length[language] / max(1, self._notes[language]))

    def _tally(self, indexed: NoteTerms, sign: int) -> None:
        self.waiting += sign * indexed.waiting
        self._notes[indexed.languages[0]] += sign
        self._note_length[indexed.languages[0]] += sign * indexed.length
        for language, text in zip(indexed.languages, indexed.terms, strict=True):
            self.passages[language] += sign
            self._length[language] += sign * length(text)


def length(terms: str) -> int:
    """Near enough the number of terms."""
    return terms.count(" ")
