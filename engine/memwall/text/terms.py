"""Text to search terms: the same splitting for notes and queries, in any script."""

import re
import threading
import unicodedata
from functools import cache, lru_cache

LONGEST_TERM = 80

# Scripts written without spaces (Thai to Myanmar, kana, Han, Hangul) are indexed as 1- and 2-grams.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003134f"
)
# `\w` leaves out combining marks, which are letters to a reader of Arabic or Hindi.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_PICTURES = "\u2600-\u27bf\U0001f300-\U0001faff"
_stemming = threading.Lock()

Split = tuple[tuple[str, ...], tuple[str, ...]]


def terms(text: str) -> list[str]:
    """Every term of `text`: its `words`, then the exact forms that make a precise query rank higher."""
    found, exact = split(text)
    return found + exact


def words(text: str) -> list[str]:
    """The words of `text` in order: lower case, stemmed, without accents; CJK as 1- and 2-grams."""
    return split(text)[0]


def split(text: str) -> tuple[list[str], list[str]]:
    """The words of `text`, and its exact forms: whole identifiers, versions and accented spellings."""
    found: list[str] = []
    exact: list[str] = []
    for run, token in _tokens().findall(unicodedata.normalize("NFKC", text)):
        if run:
            found += _grams(run)
        else:
            parts, whole = _split_token(token)
            found += parts
            exact += whole
    return found, exact


def spans(text: str, wanted: frozenset[str]) -> list[tuple[int, int, str]]:
    """Where in `text` (already NFKC or NFC) the `wanted` terms stand: start, end, term."""
    found = []
    for match in _tokens().finditer(text):
        if run := match[1]:
            grams = ((at, run[at : at + size]) for at in range(len(run)) for size in (1, 2) if at + size <= len(run))
            found += [
                (match.start() + at, match.start() + at + len(gram), gram) for at, gram in grams if gram in wanted
            ]
        else:
            parts, whole = _split_token(unicodedata.normalize("NFKC", match[2]))
            found += [(*match.span(), term) for term in parts + whole if term in wanted]
    return found


def fold(word: str) -> str:
    """Lower case without accents: `Đăng` gives `dang`."""
    word = word.casefold()
    if word.isascii():
        return word
    bare = "".join(letter for letter in unicodedata.normalize("NFD", word) if not "\u0300" <= letter <= "\u036f")
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("ł", "l").replace("ø", "o")


def unspaced(term: str) -> bool:
    """Whether `term` is a 1- or 2-gram of a script without spaces."""
    return not term.isascii() and (match := _tokens().match(term)) is not None and bool(match[1])


@cache
def _tokens() -> re.Pattern[str]:
    letters = f"(?:[^\\W_{_UNSPACED}]|[{_MARKS}])++"
    word = f"{letters}(?:(?:[-.'’]|_++|::){letters})*+(?:(?:\\+\\+|#)(?![a-zA-Z0-9]))?"
    return re.compile(f"([{_UNSPACED}]+)|({word}|[{_PICTURES}])")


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
    exact = [part.casefold() for part in parts if not part.isascii() and fold(part) != part.casefold()]
    exact += [stem(fold(piece)[:LONGEST_TERM]) for piece in pieces if piece not in parts]
    if len(pieces) > 1:
        exact.append(fold(token))
    return tuple(filter(None, found)), tuple(term[:LONGEST_TERM] for term in exact if term)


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
