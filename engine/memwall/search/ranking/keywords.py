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
GUESS_WEIGHT = 0.3
MOST_TERMS = 64
_LONGEST_CORRECTED = 12  # words; a longer query finds its note by the others
_SHORTEST_TYPO = 4  # letters; a shorter word is one typo away from too many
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
    def __init__(self, text: str, lexicon: Lexicon, guess: bool = True) -> None:
        words, exact = split(text)
        self._lexicon = lexicon
        self._guesses = self._guessed(text, words).difference(words, exact) if guess else set()
        self._in_version = {number for term in exact if term.replace(".", "").isdigit() for number in term.split(".")}
        self._all = list(dict.fromkeys([*words, *exact, *sorted(self._guesses)]))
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
        self._rarity: dict[str, float] = {}
        self._notes: dict[str, tuple[float, float]] = {}

    def weights(self, language: str) -> dict[str, float]:
        if language not in self._weights:
            raw = {term: self._lexicon.rarity(term, language) * self._worth(term) for term in self._all}
            total = self._rarity[language] = sum(weight for term, weight in raw.items() if term not in self._guesses)
            self._weights[language] = {term: raw[term] / total for term in self.terms}
        return self._weights[language]

    def rarity(self, language: str) -> float:
        """Of all the query's words together: what the figures are shares of."""
        self.weights(language)
        return self._rarity[language]

    def match(self, path: str, position: int) -> Match:
        indexed = self._lexicon.notes[path]
        language, terms = indexed.languages[position], indexed.terms[position]
        weights = self.weights(language)
        label, heading, text = terms.split("\n", 2)
        present = [(term, padded) for term, padded in self._padded if padded in terms]
        above = {term for term, padded in present if padded in label or padded in heading}
        counts = {term: text.count(padded) + HEADING_COUNT * (term in above) for term, padded in present}
        below = [(weights[term], padded) for term, padded in present if term not in above]
        lines = text.split("\n") if below else [""]
        best_line = max([sum([weight for weight, padded in below if padded in line]) for line in lines])
        in_label = [weights[term] for term, padded in present if padded in label]
        note, held_by_note = self._notes.get(path) or self._match_note(path, indexed)
        return Match(
            passage=_bm25(weights, counts, length(terms) / self._lexicon.usual_length(language)),
            note=note,
            line=best_line + sum([weights[term] for term in above]),
            phrase=sum([min(weights[one], weights[two]) for one, two, padded in self._pairs if padded in terms]),
            label=sum(in_label) * (len(in_label) / max(1, length(label) - 1)) ** 0.5,
            held=sum([weights[term] for term in counts if term not in self._guesses]),
            held_by_note=held_by_note,
        )

    def _match_note(self, path: str, indexed: NoteTerms) -> tuple[float, float]:
        language, label = indexed.languages[0], indexed.terms[0].partition("\n")[0]
        weights = self.weights(language)
        text = "".join([terms.split("\n", 2)[2] for terms in indexed.terms])
        counts = {term: text.count(padded) + HEADING_COUNT * (padded in label) for term, padded in self._padded}
        held = sum([weights[term] for term, count in counts.items() if count and term not in self._guesses])
        self._notes[path] = _bm25(weights, counts, indexed.length / self._lexicon.usual_note_length(language)), held
        return self._notes[path]

    def _worth(self, term: str) -> float:
        """A term's weight: less for a function word, a guess, or one of a version's numbers."""
        is_weak = term in _WEAK or term in self._in_version
        return FUNCTION_WORD_WEIGHT if is_weak else GUESS_WEIGHT if term in self._guesses else 1.0

    def _guessed(self, text: str, words: list[str]) -> set[str]:
        """What the words that the vault lacks may mean. They add to a score, but never make a hit strong."""
        lacking = [w for w in words if not (self._lexicon.holders(w) or w.isdigit() or is_unspaced(w) or w in _WEAK)]
        typos = [word for word in lacking if word.isalpha() and len(word) >= _SHORTEST_TYPO]
        guesses = {term for w in typos if len(words) <= _LONGEST_CORRECTED for term in self._lexicon.corrections(w)}
        if lacking and lacking[-1] == words[-1] and text[-1].isalnum() and len(words[-1]) > 1:
            guesses.add(self._lexicon.completion(words[-1]) or "")  # half typed, or the start of a hash
        return guesses - {""}


def _bm25(weights: dict[str, float], counts: dict[str, int], relative_length: float) -> float:
    damping = K1 * (1 - B + B * relative_length)
    return sum([weights[term] * count * (K1 + 1) / (count + damping) for term, count in counts.items()])
