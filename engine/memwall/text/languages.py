"""Which language a text is in, as far as ranking needs to know, and Vietnamese typed without its accents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from memwall.text.terms import fold

_CJK = re.compile("[\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]")
_VIETNAMESE = re.compile("[ăđơưĂĐƠƯ\u1ea0-\u1ef9]")
_WORD = re.compile(r"[^\W\d_]+")


def language(text: str) -> str:
    """Gives "cjk", "vi" or "other". A few words decide, since notes in any language quote English and code."""
    if text.isascii():
        return "other"
    text = unicodedata.normalize("NFC", text)
    cjk, vietnamese = len(_CJK.findall(text)), len(_VIETNAMESE.findall(text))
    if cjk * 12 >= len(text):
        return "cjk"
    return "vi" if vietnamese * 40 >= len(text) else "other"


def with_accents(query: str, examples: Iterable[str]) -> str:
    """`query` spelt as the Vietnamese `examples` spell its words, if it reads as Vietnamese without accents.

    The model makes little of such text. Pairs of words settle most choices: `ban hang` is `bán hàng`.
    """
    typed = [word.lower() for word in _WORD.findall(query)]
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
    return _WORD.sub(lambda word: next(remaining).capitalize() if word[0].istitle() else next(remaining), query)


def _spellings(typed: set[str], examples: Iterable[str]) -> tuple[dict[str, Counter[str]], Counter[tuple[str, str]]]:
    written = _WORD.findall(unicodedata.normalize("NFC", " ".join(examples)).lower())
    singles: dict[str, Counter[str]] = {}
    for word, count in Counter(written).items():
        if (bare := fold(word)) in typed:
            singles.setdefault(bare, Counter())[word] = count
    known = {word for forms in singles.values() for word in forms}
    return singles, Counter(pair for pair in pairwise(written) if known.issuperset(pair))
