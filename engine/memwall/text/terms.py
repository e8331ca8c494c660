"""Words as search terms: the same for notes and queries. A script without spaces gives 1- and 2-grams."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from memwall.text.variants import in_mainland_words, simplified, with_late_tone
from memwall.text.words import find_words

LONGEST_TERM = 80
_LONGEST_VERSION = 4  # numbers

_stemming = threading.Lock()

Split = tuple[tuple[str, ...], tuple[str, ...]]


def terms(text: str) -> list[str]:
    """Every term of `text`: its words, then the exact forms that make a precise query rank higher."""
    found, exact = split(text)
    return found + exact


def split(text: str) -> tuple[list[str], list[str]]:
    """Its words in order, stemmed and folded, and its exact forms: whole identifiers, versions, accented spellings."""
    found: list[str] = []
    exact: list[str] = []
    for run, token in map(re.Match.groups, find_words(unicodedata.normalize("NFKC", text))):
        if run:
            found += (grams := _grams(plain := simplified(run)))
            if plain != run:
                exact += sorted(set(_grams(in_mainland_words(run))).difference(grams))
        else:
            parts, whole = _split_token(token)
            found += parts
            exact += whole
    return found, exact


def spans(text: str, wanted: frozenset[str]) -> list[tuple[int, int, str]]:
    """Where in `text` (already NFKC or NFC) the `wanted` terms stand: start, end, term."""
    found = []
    for match in find_words(text):
        if run := simplified(match["unspaced"] or ""):
            grams = ((at, run[at : at + size]) for at in range(len(run)) for size in (1, 2) if at + size <= len(run))
            found += [
                (match.start() + at, match.start() + at + len(gram), gram) for at, gram in grams if gram in wanted
            ]
        else:
            parts, whole = _split_token(unicodedata.normalize("NFKC", match["word"]))
            found += [(*match.span(), term) for term in parts + whole if term in wanted]
    return found


def fold(word: str) -> str:
    """Lower case without accents: `Đăng` gives `dang`."""
    word = word.casefold()
    if word.isascii():
        return word
    bare = "".join(letter for letter in unicodedata.normalize("NFD", word) if not "\u0300" <= letter <= "\u036f")
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("ł", "l").replace("ø", "o")


def _grams(run: str) -> list[str]:
    grams = [""] * (2 * len(run) - 1)
    grams[::2] = run
    grams[1::2] = map(str.__add__, run, run[1:])
    return grams


@lru_cache(maxsize=50_000)
def _split_token(token: str) -> Split:
    token = re.sub(r"'s$", "", token.replace("’", "'"), flags=re.IGNORECASE).replace("'", "")
    pieces = re.split(r"[-._:]+", token)
    parts = [part for piece in pieces for part in _humps(piece)]
    found = tuple(stem(fold(part)[:LONGEST_TERM]) for part in parts)
    exact = [with_late_tone(part.casefold()) for part in parts if not part.isascii() and fold(part) != part.casefold()]
    exact += [stem(fold(piece)[:LONGEST_TERM]) for piece in pieces if piece not in parts]
    if len(pieces) > 1:
        exact += dict.fromkeys([fold(token), *_version_parts(token)])
    return tuple(filter(None, found)), tuple(term[:LONGEST_TERM] for term in exact if term)


def _version_parts(token: str) -> Iterator[str]:
    """Each stretch of a version's numbers, in order: `v3.12.4` holds `3.12`, `12.4` and `3.12.4`."""
    for version in re.findall(r"\d++(?:\.\d++)+", token[:LONGEST_TERM]):
        numbers = version.split(".")[:_LONGEST_VERSION]
        yield from (".".join(numbers[a:b]) for a, b in combinations(range(len(numbers) + 1), 2) if b - a > 1)


def _humps(piece: str) -> list[str]:
    """`getUserName` and `HTTPServer` come apart; `iOS`, `URLs` and a hash stay whole."""
    if not piece.isascii() or not piece.isalpha():
        return [piece]
    return re.split(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", piece)


def stem(word: str) -> str:
    """The English stem of a word in lower case; any other word as it is."""
    if not (word.isascii() and word.isalpha()):
        return word
    with _stemming:  # a stemmer keeps state between calls
        return str(_stemmer().stemWord(word))


@cache
def _stemmer():  # type: ignore[no-untyped-def]
    import Stemmer

    return Stemmer.Stemmer("english", 0)
