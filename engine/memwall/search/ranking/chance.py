"""How well a prompt that needs nothing matches this vault by chance. Only what beats that is handed over unasked.

A vault of lessons about tests is near to any talk about tests, and one of travel preferences is near to none of it, so
no one bar serves both. The bar is found by searching the vault for small talk.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from memwall.embedding.network import Vectors
from memwall.search.ranking.fusion import KEYWORD_WEIGHTS, LIKELY_SIMILARITY, RISE
from memwall.search.ranking.keywords import Keywords, Match
from memwall.search.ranking.meaning import Background
from memwall.search.ranking.small_talk import SMALL_TALK
from memwall.search.store.passage_index import PassageIndex
from memwall.text.scripts import language

# A small vault matches no small talk, and still not all else bears on it.
_LOWEST_BAR, _LOWEST_BAR_BY_WORDS = 0.25, 0.2
_USUAL_NEARNESS, _HANDICAP = 0.2, 0.7
_KEPT_OUT = 0.975  # the share of the small talk that stays under the bar
_WORDS_BESIDE_MEANING = 0.5
_TELLING = 20.0  # the summed rarity of a prompt's words at which a match of them all counts half
_MOST_PASSAGES, _BEST = 6_000, 12
_DRIFT = 0.1

Place = tuple[str, int]


class Chance(NamedTuple):
    bar: float
    rule_bar: float  # a rule has the words of a dozen cases, so chance finds it more often
    notes: int
    direction: Vectors | None = None  # what all small talk has in common, which a prompt's meaning is cleared of
    lines: Vectors | None = None  # the small talk, cleared of it

    def handicaps(self, passages: Vectors) -> Vectors | float:
        """What each passage's similarity loses for being near to some small talk. Else it raises the bar for all."""
        return 0.0 if self.lines is None else _handicap(np.einsum("ij,kj->ik", self.lines, passages).max(axis=0))

    def bar_for(self, kind: str) -> float:
        return self.rule_bar if kind == "rule" else self.bar

    def holds_for(self, notes: int) -> bool:
        return abs(notes - self.notes) <= _DRIFT * notes


def relevance(match: Match, rarity: float, similarity: float | None, hybrid: bool) -> dict[str, float]:
    """The parts of a passage's score. A few common words are soon all matched, so those count by their `rarity`."""
    words = (
        sum(weight * getattr(match, name) for name, weight in KEYWORD_WEIGHTS.items()) * rarity / (rarity + _TELLING)
    )
    if not hybrid:
        return {"words": words}
    meaning = LIKELY_SIMILARITY * match.held if similarity is None else similarity
    return {"meaning": meaning, "words": _WORDS_BESIDE_MEANING * words}


def measure(
    index: PassageIndex, paths: Sequence[str], promoted: Collection[str], meaning: tuple[Vectors, Background] | None
) -> Chance:
    """For a search among these notes. `meaning` has a vector for each line of SMALL_TALK.

    The rules `promoted` from cases raise only the rules' bar. Else promoting would make every case harder to recall.
    """
    notes = index.lexicon.notes
    step = sum(len(notes[path].terms) for path in paths) // _MOST_PASSAGES + 1
    places = [(path, at) for path in sorted(paths)[::step] for at in range(len(notes[path].terms))]
    lowest = _LOWEST_BAR if meaning else _LOWEST_BAR_BY_WORDS
    chance, similarities = Chance(lowest, lowest, len(paths)), None
    if meaning:
        talk, background = meaning
        lines = background.centred(list(talk), list(map(language, SMALL_TALK)))
        chance = chance._replace(direction=(direction := lines.mean(axis=0)), lines=lines - direction)
        similarities = _similarities(index, places, lines - direction, background)
    prompts = [Keywords(text, index.lexicon, guess=False) for text in SMALL_TALK]
    best = []
    for number, (keywords, near) in enumerate(zip(prompts, _by_words(index, places, prompts), strict=True)):
        alike = None if similarities is None else similarities[number]
        scores = {}
        for at in {*near, *(() if alike is None else np.argsort(-alike)[:_BEST])}:
            path, position = places[at]
            rarity, similarity = keywords.rarity(notes[path].languages[position]), None if alike is None else alike[at]
            scores[at] = sum(relevance(keywords.match(path, position), rarity, similarity, alike is not None).values())
        unpromoted = [score for at, score in scores.items() if places[at][0] not in promoted]
        best.append((max([0.0, *unpromoted]), max([0.0, *scores.values()])))
    bar, rule_bar = (max(float(each) + RISE * log(step), lowest) for each in np.quantile(best, _KEPT_OUT, axis=0))
    return chance._replace(bar=bar, rule_bar=rule_bar)


def _handicap(nearest: Vectors) -> Vectors:
    return np.asarray(_HANDICAP * (nearest - _USUAL_NEARNESS))


def _similarities(index: PassageIndex, places: list[Place], lines: Vectors, background: Background) -> Vectors:
    """Of each line of small talk to each passage, less the handicap that the other lines give it."""
    rows = {f"{at}:{path}": row for row, (path, at) in enumerate(places)}
    found = np.full((len(lines), len(places)), -1.0, np.float32)
    for ids, vectors in index.table.vectors("id"):
        if wanted := [(at, rows[name]) for at, name in enumerate(ids) if name in rows]:
            languages = [index.lexicon.notes[places[row][0]].languages[places[row][1]] for _, row in wanted]
            alike = np.einsum("ij,kj->ik", lines, background.centred([vectors[at] for at, _ in wanted], languages))
            second, first = np.sort(alike, axis=0)[-2:]
            found[:, [row for _, row in wanted]] = alike - _handicap(
                np.asarray(np.where(alike == first, second, first))
            )
    return found


def _by_words(index: PassageIndex, places: list[Place], prompts: list[Keywords]) -> Iterator[list[int]]:
    """For each prompt, the passages that hold most of its rarer words."""
    wanted, holders = {term for keywords in prompts for term in keywords.telling}, defaultdict(list)
    for row, (path, at) in enumerate(places):
        for term in wanted.intersection(index.lexicon.notes[path].terms[at].split()):
            holders[term].append(row)
    for keywords in prompts:
        held = np.zeros(len(places))
        for term in keywords.telling:
            held[holders[term]] += log(1 + len(places) / (1 + len(holders[term])))
        yield [int(row) for row in np.argsort(-held, kind="stable")[:_BEST] if held[row]]
