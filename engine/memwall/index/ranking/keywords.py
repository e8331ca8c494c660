"""How well a passage and its note answer a query's words.

Every figure is a share of the query's summed IDF, so that a poor best match counts for little, and the figures of
different queries and languages can be compared.
"""

from itertools import pairwise
from typing import NamedTuple

from memwall.index.ranking.function_words import FUNCTION_WORDS
from memwall.index.store.lexicon import Entry, Lexicon, length
from memwall.index.terms import split, unspaced

K1, B = 0.8, 0.75  # BM25's saturation and its allowance for length
HEADING_COUNT = 2  # a word in a label or a heading counts as this many in the text
FUNCTION_WORD_WEIGHT = 0.3
MOST_TERMS = 64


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
        self.telling = [term for term in self.terms if term not in FUNCTION_WORDS] or self.terms
        self.has_words = bool(self._all)
        self.has_subject = any(term not in FUNCTION_WORDS for term in self._all)
        spaced = pairwise(word for word in words if not unspaced(word))
        self._pairs = [pair for pair in dict.fromkeys(spaced) if set(pair).issubset(self.terms)]
        self._weights: dict[str, dict[str, float]] = {}
        self._note_counts: dict[str, dict[str, int]] = {}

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
        label, heading, *lines = (line.split() for line in terms.split("\n"))
        counts = dict.fromkeys(weights.keys() & terms.split(), 0)
        for term in counts:
            counts[term] = sum(line.count(term) for line in lines) + HEADING_COUNT * (term in label or term in heading)
        above = counts.keys() & (label + heading)
        in_label = counts.keys() & label
        in_note = self._counts_in_note(path, entry)
        note_weights = self.weights(entry.languages[0])
        return Match(
            passage=_bm25(weights, counts, length(terms) / self._lexicon.usual_length(language)),
            note=_bm25(note_weights, in_note, entry.length / self._lexicon.usual_note_length(entry.languages[0])),
            line=max(sum(weights[term] for term in above | (counts.keys() & line)) for line in lines),
            phrase=sum(min(weights[one], weights[two]) for one, two in self._pairs if f" {one} {two} " in terms),
            label=sum(weights[term] for term in in_label) * (len(in_label) / max(1, len(label))) ** 0.5,
            held=sum(weights[term] for term in counts if term != self._guess),
            held_by_note=sum(note_weights[term] for term in in_note if term != self._guess),
        )

    def _counts_in_note(self, path: str, entry: Entry) -> dict[str, int]:
        if path not in self._note_counts:
            label = entry.terms[0].partition("\n")[0]
            text = "".join(terms.split("\n", 2)[2] for terms in entry.terms)
            counts = {term: text.count(f" {term} ") + HEADING_COUNT * (f" {term} " in label) for term in self.terms}
            self._note_counts[path] = {term: count for term, count in counts.items() if count}
        return self._note_counts[path]

    def _worth(self, term: str) -> float:
        return FUNCTION_WORD_WEIGHT if term in FUNCTION_WORDS or term == self._guess else 1.0

    def _complete(self, text: str, words: list[str], exact: list[str]) -> str | None:
        """The last word may be half typed, or the start of a hash: if the vault lacks it, guess the rest."""
        if not words or not text[-1].isalnum() or len(words[-1]) < 2 or words[-1].isdigit() or unspaced(words[-1]):
            return None
        if self._lexicon.holders(words[-1]) or (guess := self._lexicon.completion(words[-1])) is None:
            return None
        if guess in words or guess in exact:
            return None
        words.append(guess)
        return guess


def _bm25(weights: dict[str, float], counts: dict[str, int], relative_length: float) -> float:
    damping = K1 * (1 - B + B * relative_length)
    return sum(weights[term] * count * (K1 + 1) / (count + damping) for term, count in counts.items())
