"""Recognising a text that has been reworded, from a sketch of its words that is small enough for the ledger."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TypeVar

from memwall.text.stop_words import FUNCTION_WORDS
from memwall.text.terms import fold, split, stem

_MOST_WORDS = 32  # of a longer text, those with the lowest numbers stand for the rest
_DIGITS = 3  # of a word's number, in hex: too few to tell which word it was
_ALIKE, _ALIKE_IN_PLACE = 0.55, 0.35
_CONTAINED, _FEWEST_CONTAINED = 0.8, 3  # what it counts for that one text holds all of the other, and from what size
_USUAL, _SAMPLE, _SMALLEST_SAMPLE = 0.5, 40, 4  # a word that this share of the texts hold is their template
_COMPARED, _CROWD = 12, 200
_FUNCTION_WORDS = {stem(fold(word)) for word in FUNCTION_WORDS}

Old = TypeVar("Old")
New = TypeVar("New")


def sketch(text: str) -> str:
    """Numbers for the words of a text. Dates and function words say nothing of which text it is."""
    words = set(split(re.sub(r"\d{4}-\d\d-\d\d", " ", text))[0])
    words = words - _FUNCTION_WORDS or words
    numbers = sorted({zlib.crc32(word.encode(errors="replace")) % 16**_DIGITS for word in words})
    return "".join(f"{number:0{_DIGITS}x}" for number in numbers[:_MOST_WORDS])


def pair_up(
    old: Mapping[Old, str],
    new: Mapping[New, str],
    others: Iterable[str] = (),
    in_place: Callable[[Old, New], bool] = lambda old, new: False,
) -> dict[New, Old]:
    """For each new sketch that rewords an old one, which; the most alike first, and each once.

    `others` are the sketches of their unchanged neighbours. Less likeness will do for a text that stands `in_place`.
    """
    before = {key: _words(each) for key, each in old.items()}
    after = {key: _words(each) for key, each in new.items()}
    sample = [*map(_words, islice(others, _SAMPLE)), *islice(before.values(), _SAMPLE)]
    counts = Counter(word for words in sample if len(sample) >= _SMALLEST_SAMPLE for word in words)
    usual = {word for word, count in counts.items() if count > _USUAL * len(sample)}
    holders = defaultdict(list)
    for key, words in before.items():
        for word in sorted(words):
            holders[word].append(key)
    scored = []
    for other, words in after.items():
        near = Counter(key for word in sorted(words) if len(holders[word]) <= _CROWD for key in holders[word])
        for key, _ in near.most_common(_COMPARED):
            score = _likeness(before[key], words, usual)
            if score >= _ALIKE or (score >= _ALIKE_IN_PLACE and in_place(key, other)):
                scored.append((score, key, other))
    pairs: dict[New, Old] = {}
    for _, key, other in sorted(scored, key=lambda each: -each[0]):
        if other not in pairs and key in before:
            pairs[other] = key
            del before[key]
    return pairs


def _words(sketched: str) -> set[str]:
    return {sketched[at : at + _DIGITS] for at in range(0, len(sketched), _DIGITS)}


def _likeness(one: set[str], other: set[str], usual: set[str]) -> float:
    """From 0 to 1. What two texts share only because their neighbours have it too counts for little."""
    last = min((max(words) for words in (one, other) if len(words) == _MOST_WORDS), default="~")
    one, other = ({word for word in words if word <= last} for words in (one, other))
    whole = _overlap(one, other)
    return (whole + 2 * _overlap(one - usual, other - usual)) / 3 if one - usual and other - usual else whole


def _overlap(one: set[str], other: set[str]) -> float:
    shared, fewer = len(one & other), min(len(one), len(other))
    contained = _CONTAINED * shared / fewer if fewer >= _FEWEST_CONTAINED else 0.0
    return max(2 * shared / max(1, len(one) + len(other)), contained)
