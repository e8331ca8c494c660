"""Whether two texts with the same words are also spelt alike, which is the last thing that a duplicate has to show.

What may differ is listed here, and everything else counts: `userId` and `userID`, `build/*` and `build/`, `10⁶` and
`106`. A doubtful case costs the caller a question; the other way round it would cost a correction.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memwall.text.variants import with_late_tone
from memwall.text.words import LETTER
from memwall.writing.reconcile.statements import Statement
from memwall.writing.reconcile.wording import ARTICLES, NEGATIONS, keys

# A note that goes on with "because", or after a pause with one of these, has already said all of what came before.
_ASIDES = frozenset({"since", "so", "never", "因", "vì", "bởi"})

_EMPHASIS = r"(?<![A-Za-z0-9*/])(\*{1,3})(?=[^\s*.])([^*]{1,500})(?<![\s/])\1(?![A-Za-z0-9*])"
_PIECE = (
    rf"`+(?P<code>[^`]+)`+|(?P<word>(?:{LETTER}|_)++(?:'[a-z]{{1,2}}\b)?)"
    r"|(?P<pause>(?<![\s.])[.,;:!](?=\s|$)|(?<![\x00-\x7f])[,;:!]|(?<=\D )[-–](?= \D)|[—。，、；：！])|\S"
)
_PLAIN_FORMS = str.maketrans("‘’“”「」（）？", '\'\'""""()?')


class _Piece(NamedTuple):
    written: str
    exact: bool = True  # code, a unit, or a word with a capital inside
    any_case: bool = False  # where it stands, a first capital or the lack of one says nothing
    after_pause: bool = False


def spelt_alike(new: Sequence[Statement], old: Sequence[Statement]) -> bool:
    """Whether `old` is spelt as `new` is, up to its end or to a reason that it adds."""
    now, was = _pieces(new), _pieces(old)
    if len(was) < len(now) or not all(map(_alike, now, was)):
        return False
    return all(
        rest.written == "because" or (rest.after_pause and rest.written in _ASIDES) for rest in was[len(now) :][:1]
    )


def _alike(one: _Piece, other: _Piece) -> bool:
    if one.exact or other.exact or not (one.any_case or other.any_case):
        return one.written == other.written
    return one.written.lower() == other.written.lower()


def _pieces(text: Sequence[Statement]) -> list[_Piece]:
    margin = next((re.split(r"\S", each.text, maxsplit=1)[0] for each in text if each.role == "code"), "")
    parts = (_of_code(each.text.removeprefix(margin)) if each.role == "code" else _of_prose(each) for each in text)
    return [piece for part in parts for piece in part]


def _of_code(code: str) -> list[_Piece]:
    return list(map(_Piece, re.findall(rf"^\s+|{LETTER}+|\S", code)))


def _of_prose(statement: Statement) -> Iterator[_Piece]:
    """Its words and signs, less emphasis, articles and pauses, and with contractions written out."""
    text = re.sub(_EMPHASIS, r"\2", statement.text).translate(_PLAIN_FORMS)
    casual = statement.role == "title" or text.islower()
    opening, paused, last = True, False, ""
    for match in re.finditer(_PIECE, text):
        if match["pause"]:
            paused = True
        elif not _is_article(match, opening or casual):
            if paused and last in NEGATIONS:  # "No, deploy today" is not "No deploy today"
                yield _Piece(",")
            pieces = _of_match(match, opening or casual, paused)
            yield from pieces
            opening, paused, last = False, False, pieces[-1].written if pieces else ""


def _of_match(match: re.Match[str], any_case: bool, paused: bool) -> list[_Piece]:
    written = match[0]
    if match["code"]:
        return _of_code(match["code"].strip())
    if not NEGATIONS.isdisjoint(denial := keys(written)):
        return [_Piece(key, False, True, paused) for key in denial]
    is_unit = any(map(str.isdigit, match.string[max(match.start() - 2, 0) : match.start() + 1]))
    return [_Piece(with_late_tone(written), is_unit or written[1:] != written[1:].lower(), any_case, paused)]


def _is_article(match: re.Match[str], any_case: bool) -> bool:
    """Whether a word is an article, and not the `A` of `plan A` or the `a` of `a > b`."""
    word = match[0].lower() if any_case else match[0]
    return word in ARTICLES and bool(re.match(r" +[\w\"'`]", match.string[match.end() : match.end() + 8]))
