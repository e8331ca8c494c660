"""A line of text as runs of content words: what is left between stop words and punctuation."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from memwall.text import terms
from memwall.text.scripts import HAN, HIRAGANA, is_chinese, may_be_vietnamese
from memwall.text.stop_words import NO_SUBJECT, VAGUE
from memwall.text.variants import with_late_tone
from memwall.text.words import find_words

Run = tuple[str, ...]

# Particles, prepositions, conjunctions, adverbs, pronouns, numerals, measures, directions and interjections.
_FUNCTION_TAGS = frozenset("upcdrmqfyeo")
_LONGEST_WORD = 28


def runs(line: str) -> list[Run]:
    """Each stretch of adjacent content words, as written."""
    return [tuple(run) for is_content, run in groupby(_words(line), bool) if is_content]


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """The form under which spellings of one word are counted together."""
    head, hyphen, last = with_late_tone(word.casefold()).rpartition("-")
    return head + hyphen + terms.stem(last)


@lru_cache(maxsize=1 << 17)
def is_fragment(word: str) -> bool:
    """Whether this is likely half a word: one Chinese character, or one Vietnamese syllable."""
    return len(word) == 1 or (len(word) <= 7 and may_be_vietnamese(word))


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
    last = 0
    for found in find_words(line):
        if line[last : found.start()].strip(" \t\xa0*_"):
            yield ""
        last = found.end()
        yield from _segment(found[0]) if found["unspaced"] else [_content_word(found[0])]


@lru_cache(maxsize=1 << 17)
def _content_word(word: str) -> str:
    word = re.sub(r"['’](s|t|re|ve|ll|d|m)$", "", word)
    letters = sum(map(str.isalpha, word))
    wordlike = 1 < len(word) <= _LONGEST_WORD and letters * 2 >= len(word.rstrip("+")) and not word[0].isdigit()
    return word if wordlike and word.casefold() not in NO_SUBJECT else ""


@lru_cache(maxsize=1 << 14)
def _segment(unspaced: str) -> tuple[str, ...]:
    """Japanese writes its grammar in hiragana, which so parts the words."""
    import rjieba

    words = []
    for han, other in re.findall(f"([{HAN}]+)|([^{HAN}{HIRAGANA}]+)|.", unspaced):
        tagged = rjieba.tag(han) if han else [(_content_word(other), "n")]
        words += ["" if tag[0] in _FUNCTION_TAGS or word in NO_SUBJECT else word for word, tag in tagged]
    return tuple(words)


@cache
def _vague_stems() -> frozenset[str]:
    return frozenset(map(stem, VAGUE))
