"""A line of text as runs of content words: what is left between stop words and punctuation."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from memwall.text import terms
from memwall.text.stop_words import STOP_WORDS, VAGUE_WORDS

Run = tuple[str, ...]

_HAN = "\u3400-\u9fff"
_KANA = "\u3040-\u30ff"
_LETTER = rf"[^\W{_HAN}{_KANA}]"
_TOKEN = re.compile(
    rf"(?P<han>[{_HAN}]+)|(?P<word>{_LETTER}+(?:[.'’-]{_LETTER}+)*(?:\+\+|#)?|[\u30a1-\u30ff]{{2,}})|[^\s*]"
)
_HAS_HAN = re.compile(f"[{_HAN}]")
_VIETNAMESE = re.compile("[ăâđêôơưàáãèéìíòóõùúýĩũ\u1ea0-\u1ef9]", re.IGNORECASE)
# Particles, prepositions, conjunctions, adverbs, pronouns, numerals, measures, directions and interjections.
_FUNCTION_TAGS = frozenset("upcdrmqfyeo")
_LONGEST_WORD = 28


def runs(line: str) -> list[Run]:
    """Each stretch of adjacent content words, as written."""
    found: list[Run] = []
    run: list[str] = []
    for word in _words(line):
        if word:
            run.append(word)
        elif run:
            found.append(tuple(run))
            run = []
    return [*found, tuple(run)] if run else found


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """The form under which spellings of one word are counted together."""
    head, hyphen, last = word.casefold().rpartition("-")
    return head + hyphen + terms.stem(last)


def is_chinese(text: str) -> bool:
    return bool(_HAS_HAN.search(text))


def is_vietnamese(text: str) -> bool:
    return bool(_VIETNAMESE.search(text))


def is_fragment(word: str) -> bool:
    """Whether this is likely half a word: one Chinese character, or one Vietnamese syllable."""
    return len(word) == 1 or (len(word) <= 7 and not word.isascii() and is_vietnamese(word))


def is_vague(term: str) -> bool:
    """Whether a stem is too little to be a subject by itself."""
    return term in _vague_stems() or is_fragment(term)


def spell(run: Run) -> str:
    """Words joined as their script joins them."""
    text = run[0]
    for word in run[1:]:
        text += word if is_chinese(text[-1]) and is_chinese(word) else f" {word}"
    return text


def _words(line: str) -> Iterator[str]:
    """Content words, and an empty string wherever a phrase must end."""
    for han, word in _TOKEN.findall(line):
        if han:
            yield from _segment(han)
        else:
            yield _content_word(word)


@lru_cache(maxsize=1 << 17)
def _content_word(word: str) -> str:
    word = re.sub(r"['’](s|t|re|ve|ll|d|m)$", "", word).strip("_")
    letters = sum(map(str.isalpha, word))
    wordlike = 1 < len(word) <= _LONGEST_WORD and letters * 2 >= len(word.rstrip("+")) and not word[0].isdigit()
    return word if wordlike and word.casefold() not in STOP_WORDS else ""


def _segment(han: str) -> Iterator[str]:
    import rjieba

    for word, tag in rjieba.tag(han):
        yield "" if tag[0] in _FUNCTION_TAGS or word in STOP_WORDS else word


@cache
def _vague_stems() -> frozenset[str]:
    return frozenset(map(stem, VAGUE_WORDS))
