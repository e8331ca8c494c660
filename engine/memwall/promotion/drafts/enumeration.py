"""Putting phrases into a sentence, in the language of the notes that they came from."""

from collections import Counter
from collections.abc import Iterable, Sequence

from memwall.text.scripts import is_chinese, language

_COMMA = {"en": ", ", "zh": "、", "vi": ", "}
_AND = {"en": " and ", "zh": "和", "vi": " và "}


def language_of(texts: Iterable[str]) -> str:
    """Which of "en", "zh" and "vi" most of these are in. Any other language counts as English."""
    counts = Counter(map(_language, texts))
    return max(("en", "zh", "vi"), key=lambda name: counts[name])


def enumeration(phrases: Sequence[str], language: str) -> str:
    """`a, b and c`; and a name leads, as in "Docker images and containers"."""
    if language == "en" and len(phrases) > 1 and phrases[0][0].isupper() and all(map(str.islower, phrases[1:])):
        phrases = [f"{phrases[0]} {phrases[1]}", *phrases[2:]]
    return _AND[language].join(filter(None, [_COMMA[language].join(phrases[:-1]), phrases[-1]]))


def _language(text: str) -> str:
    found = language(text[:600])
    return "zh" if found == "cjk" and is_chinese(text[:600]) else "vi" if found == "vi" else "en"
