"""How well a passage and its note answer a query's words.

Every figure is a share of the query's summed IDF, so that a poor best match counts for little, and the figures of
different queries and languages can be compared.
"""

from itertools import pairwise
from typing import NamedTuple

from memwall.search.store.lexicon import Lexicon, NoteTerms, length
from memwall.text.scripts import is_unspaced
from memwall.text.stop_words import WEAK_IN_QUERIES
from memwall.text.terms import split, stem

K1, B = 0.8, 0.75  # BM25's saturation and its allowance for length
HEADING_COUNT = 2  # a word in a label or a heading counts as this many in the text
FUNCTION_WORD_WEIGHT = 0.3
MOST_TERMS = 64
_WEAK = frozenset(map(stem, WEAK_IN_QUERIES))


class Match(NamedTuple):
    passage: float  # BM25
    note: float  # BM25
    line: float  # held by the best single line
    phrase: float  # held in the query's own order
    label: float  # held by the title, aliases, tags and summary, discounted where those say much else
    held: float  # by the passage
    held_by_note: float


class Keywords:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        words, exact = split(text)
        self._lexicon = lexicon
        self._guess = self._complete(text, words, exact)
        self._all = list(dict.fromkeys(words + exact))
        known = [term for term in self._all if lexicon.holders(term)]
        self.terms = sorted(known, key=lexicon.holders)[:MOST_TERMS]
        self.telling = [term for term in self.terms if term not in _WEAK] or self.terms
        self.has_words = bool(self._all)
        self.has_subject = any(term not in _WEAK for term in self._all)
        spaced = pairwise(word for word in words if not is_unspaced(word))
        pairs = [pair for pair in dict.fromkeys(spaced) if set(pair).issubset(self.terms)]
        self._pairs = [(one, two, f" {one} {two} ") for one, two in pairs]
        self._padded = [(term, f" {term} ") for term in self.terms]
        self._weights: dict[str, dict[str, float]] = {}
        self._notes: dict[str, tuple[float, float]] = {}

    def weights(self, language: str) -> dict[str, float]:
        if language not in self._weights:
            raw = {term: self._lexicon.rarity(term, language) * self._worth(term) for term in self._all}
            total = sum(raw.values())
            self._weights[language] = {term: raw[term] / total for term in self.terms}
        return self._weights[language]

    def match(self, path: str, position: int) -> Match:
        entry = self._lexicon.notes[path]
        language, terms = entry.languages[position], entry.terms[position]
        weights = self.weights(language)
        label, heading, text = terms.split("\n", 2)
        present = [(term, padded) for term, padded in self._padded if padded in terms]
        above = {term for term, padded in present if padded in label or padded in heading}
        counts = {term: text.count(padded) + HEADING_COUNT * (term in above) for term, padded in present}
        below = [(weights[term], padded) for term, padded in present if term not in above]
        lines = text.split("\n") if below else [""]
        best_line = max([sum([weight for weight, padded in below if padded in line]) for line in lines])
        in_label = [weights[term] for term, padded in present if padded in label]
        note, held_by_note = self._notes.get(path) or self._match_note(path, entry)
        return Match(
            passage=_bm25(weights, counts, length(terms) / self._lexicon.usual_length(language)),
            note=note,
            line=best_line + sum([weights[term] for term in above]),
            phrase=sum([min(weights[one], weights[two]) for one, two, padded in self._pairs if padded in terms]),
            label=sum(in_label) * (len(in_label) / max(1, length(label) - 1)) ** 0.5,
            held=sum([weights[term] for term in counts if term != self._guess]),
            held_by_note=held_by_note,
        )

    def _match_note(self, path: str, entry: NoteTerms) -> tuple[float, float]:
        language, label = entry.languages[0], entry.terms[0].partition("\n")[0]
        weights = self.weights(language)
        text = "".join([terms.split("\n", 2)[2] for terms in entry.terms])
        counts = {term: text.count(padded) + HEADING_COUNT * (padded in label) for term, padded in self._padded}
        held = sum([weights[term] for term, count in counts.items() if count and term != self._guess])
        self._notes[path] = _bm25(weights, counts, entry.length / self._lexicon.usual_note_length(language)), held
        return self._notes[path]

    def _worth(self, term: str) -> float:
        return FUNCTION_WORD_WEIGHT if term in _WEAK or term == self._guess else 1.0

    def _complete(self, text: str, words: list[str], exact: list[str]) -> str | None:
        """The last word may be half typed, or the start of a hash: if the vault lacks it, guess the rest."""
        if not words or not text[-1].isalnum() or len(words[-1]) < 2 or words[-1].isdigit() or is_unspaced(words[-1]):
            return None
        if self._lexicon.holders(words[-1]) or (guess := self._lexicon.completion(words[-1])) is None:
            return None
        if guess in words or guess in exact:
            return None
        words.append(guess)
        return guess


def _bm25(weights: dict[str, float], counts: dict[str, int], relative_length: float) -> float:
    damping = K1 * (1 - B + B * relative_length)
    return sum([weights[term] * count * (K1 + 1) / (count + damping) for term, count in counts.items()])
