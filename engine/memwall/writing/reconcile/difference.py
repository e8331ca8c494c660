"""What differs between two wordings of one thing: word by word, and whether the fact itself changed."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from memwall.text.stop_words import FUNCTION_WORDS
from memwall.text.strings import nfc
from memwall.writing.reconcile import wording
from memwall.writing.reconcile.wording import NEGATIONS, OPPOSITES

Keys = tuple[str, ...]
Swap = tuple[Keys, Keys]

# Matching is quadratic at worst, and nobody reads a longer diff.
_MOST_WORDS = 1500
_SYMMETRIC = frozenset({"and", "or", "和", "与", "及", "或", "và", "hoặc"})


class Piece(NamedTuple):
    """A stretch of a diff. `side` is "same", "removed" or "added", and `text` begins with the space before it."""

    side: str
    text: str

    @property
    def gap(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip())]


def diff(before: str, after: str) -> tuple[Piece, ...]:
    """`after`, with what it drops from `before` and what it adds, a word at a time."""
    (old_keys, old), (new_keys, new) = _keyed_words(before), _keyed_words(after)
    if old_keys == new_keys:  # so it is the spelling that differs
        old_keys, new_keys = ([word.strip() for word in written] for written in (old, new))
    pieces: list[Piece] = []
    for tag, old_from, old_to, new_from, new_to in _edits(old_keys, new_keys):
        removed, added = "".join(old[old_from:old_to]), "".join(new[new_from:new_to])
        pieces += [Piece("same", added)] if tag == "equal" else [Piece("removed", removed), Piece("added", added)]
    return tuple(piece for piece in pieces if piece.text)


def marked(pieces: tuple[Piece, ...]) -> str:
    """A diff as plain text, in the notation of `git diff --word-diff`."""
    frames = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    return "".join(piece.gap + frames[piece.side].format(piece.text.lstrip()) for piece in pieces)


def change(before: str, after: str) -> str:
    """How `after` alters the fact in `before`: "negation", "value", "opposite", "order", "name", "word" or ""."""
    old, new = wording.keys(before)[:_MOST_WORDS], wording.keys(after)[:_MOST_WORDS]
    swaps = _swaps(_meaningful(old), _meaningful(new))
    gone, come = (Counter(old) - Counter(new)), (Counter(new) - Counter(old))
    if _negation_flips(swaps):
        return "negation"
    if any(_values(gone, was) and _values(come, now) for was, now in swaps) or _unit_changes(old, new):
        return "value"
    if any(frozenset((was, now)) in OPPOSITES for was in gone for now in come) and len(swaps) <= 2:
        return "opposite"
    if _roles_swapped(old, new):
        return "order"
    replaced = [(was, now) for was, now in swaps if was and now]
    if any(_is_name(was, before, gone) and _is_name(now, after, come) for was, now in replaced):
        return "name"
    return "word" if len(swaps) == len(replaced) == 1 and max(map(len, replaced[0])) <= 3 else ""


def places_changed(before: str, after: str) -> int:
    """In how many places the meaningful words differ."""
    return len(_swaps(*(_meaningful(wording.keys(text)[:_MOST_WORDS]) for text in (before, after))))


def _edits(old: Sequence[str], new: Sequence[str]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new, autojunk=False).get_opcodes()


def _keyed_words(text: str) -> tuple[list[str], list[str]]:
    """Each word's key, and the word as written with whatever precedes it."""
    text = nfc(text)
    found = wording.words(text)
    ends = {word.end: word for word in found[:_MOST_WORDS]}
    starts = [0, *ends]
    keys = [text[word.start : word.end].lower() if word.key in ("not", "'s") else word.key for word in ends.values()]
    written = [text[start:end] for start, end in zip(starts, ends, strict=False)]
    tail = text[starts[-1] :].rstrip()
    if len(found) > _MOST_WORDS:  # the rest is compared as one piece
        return [*keys, tail], [*written, tail]
    if written:
        written[-1] += tail
    return keys, written


def _meaningful(said: Keys) -> Keys:
    return tuple(key for key in said if key not in FUNCTION_WORDS)


def _swaps(old: Keys, new: Keys) -> list[Swap]:
    """The stretches that differ other than by inflection, as (was, now)."""
    old_roots, new_roots = ([wording.root(key) or key for key in said] for said in (old, new))
    opcodes = _edits(old_roots, new_roots)
    return [(old[a:b], new[c:d]) for tag, a, b, c, d in opcodes if tag != "equal"]


def _negation_flips(swaps: list[Swap]) -> bool:
    """Whether a negation came or went by itself, not as part of a whole added clause."""
    brief = [(was, now) for was, now in swaps if max(len(was), len(now)) <= (3 if was and now else 1)]
    before, after = (sum(key in NEGATIONS for swap in brief for key in swap[side]) for side in (0, 1))
    return (before + after) % 2 == 1


def _values(unmatched: Counter[str], stretch: Keys) -> bool:
    return any(key in unmatched and wording.is_value(key) for key in stretch)


def _unit_changes(old: Keys, new: Keys) -> bool:
    """Whether one Chinese character more or less changes a value: 毫秒 to 秒, 十二 to 二."""
    return any(
        tag in ("insert", "delete")
        and len(stretch := old[a:b] + new[c:d]) == 1
        and _extends_value(stretch[0], old, a, b)
        for tag, a, b, c, d in _edits(old, new)
    )


def _extends_value(key: str, said: Keys, start: int, end: int) -> bool:
    beside = said[max(start - 1, 0) : start] + said[end : end + 1]
    return key in wording.VALUES and any(neighbour in wording.VALUES for neighbour in beside)


def _roles_swapped(old: Keys, new: Keys) -> bool:
    """Whether two things changed places around a third. One phrase moved elsewhere is only a rewording."""
    was, now = (_places(said) for said in (old, new))
    order = [now[word] for word in was if word in now]
    highest_before, lowest_after = accumulate(order, max), reversed(list(accumulate(reversed(order), min)))
    return any(high > place > low for high, place, low in zip(highest_before, order, lowest_after, strict=True))


def _places(said: Keys) -> dict[str, int]:
    """Where each word stands, for the words that occur once. "A and B" is "B and A", so `and` does not count."""
    roots = [wording.root(key) or key for key in said if key not in _SYMMETRIC]
    counts = Counter(roots)
    return {word: place for place, word in enumerate(roots) if counts[word] == 1}


def _is_name(stretch: Keys, text: str, unmatched: Counter[str]) -> bool:
    """Whether a word that the other text lacks is written as names are: as code, or capitalised mid-sentence."""
    text = nfc(text)
    is_title_case = sum(word[0].isupper() for word in text.split()) > max(len(text.split()) * 0.7, 2)
    for word in wording.words(text):
        written = text[word.start : word.end]
        if word.key in stretch and word.key in unmatched and any(map(str.isalpha, written)):
            as_code = text[max(word.start - 1, 0) : word.start] == "`" or not written.replace("'", "").isalpha()
            capitals = written[1:] if is_title_case or not word.start else written
            if as_code or capitals != capitals.lower():
                return True
    return False
