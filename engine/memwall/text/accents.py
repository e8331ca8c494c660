"""Vietnamese that was typed without its accents, spelt out again."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from memwall.text.strings import nfc
from memwall.text.terms import fold
from memwall.text.words import find_words, replace_words


def with_accents(query: str, examples: Iterable[str]) -> str:
    """`query` spelt as the Vietnamese `examples` spell its words, if it reads as Vietnamese without accents.

    The model makes little of such text. Pairs of words settle most choices: `ban hang` is `bán hàng`.
    """
    typed = _words(query)
    singles, pairs = _spellings(set(typed), examples)
    votes: list[Counter[str]] = [Counter() for _ in typed]
    for (first, second), count in pairs.items():
        for at, pair in enumerate(pairwise(typed)):
            if pair == (fold(first), fold(second)):
                votes[at][first] += count
                votes[at + 1][second] += count
    choices = [vote or singles.get(word) or Counter([word]) for word, vote in zip(typed, votes, strict=True)]
    spelt = [choice.most_common(1)[0][0] for choice in choices]
    if sum(not word.isascii() for word in spelt) * 5 < len(typed) * 2:
        return query
    remaining = iter(spelt)
    return replace_words(query, lambda word: _cased(next(remaining), word) if word.isalpha() else word)


def _words(text: str) -> list[str]:
    return [word[0].lower() for word in find_words(text) if word[0].isalpha()]


def _cased(word: str, typed: str) -> str:
    return word.capitalize() if typed.istitle() else word


def _spellings(typed: set[str], examples: Iterable[str]) -> tuple[dict[str, Counter[str]], Counter[tuple[str, str]]]:
    written = _words(nfc(" ".join(examples)))
    singles: dict[str, Counter[str]] = {}
    for word, count in Counter(written).items():
        if (bare := fold(word)) in typed:
            singles.setdefault(bare, Counter())[word] = count
    known = {word for forms in singles.values() for word in forms}
    return singles, Counter(pair for pair in pairwise(written) if known.issuperset(pair))
