"""Names for groups, themes and constellations: one subject in its writer's words, or two where one is not enough."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.key_phrases import Phrase, Vocabulary, holds, is_acronym, says_little
from memwall.text.scripts import is_chinese, language
from memwall.text.strings import one_line

_WIDEST = 40  # characters
_WORTH_ADDING = 0.45  # of the first phrase's score
_SOME, _MUCH, _OFTEN, _HALF, _MOST, _NEARLY_ALL = 0.2, 0.3, 0.4, 0.5, 0.6, 0.75  # shares of the notes
_LONGEST_COMPOUND = 4  # words
_ORDINARY_END = re.compile(r" [a-z-]+$|[A-Z]s$")
_AND = {"cjk": "和", "vi": " và ", "other": " and "}


class Label(NamedTuple):
    text: str
    is_shared: bool  # whether it stands for the notes, and is not just the best that could be found
    is_title: bool = False  # of one note, as they have no word in common


def labels(groups: Sequence[Sequence[int]], notes: Sequence[Gist]) -> list[Label]:
    """A label for each group of positions in `notes`. No two are the same."""
    vocabulary = Vocabulary(notes)
    ranked = [sorted(vocabulary.phrases(group), key=_stands_for_them, reverse=True) for group in groups]
    leads = Counter(phrases[0].key for phrases in ranked if phrases)
    used, found = set(), []
    for group, phrases in zip(groups, ranked, strict=True):
        is_contested = bool(phrases) and leads[phrases[0].key] > 1
        choices = _choices(phrases, [notes[at] for at in group], is_contested)
        found.append(next(label for label in choices if label.text.casefold() not in used))
        used.add(found[-1].text.casefold())
    return found


def _choices(phrases: list[Phrase], notes: list[Gist], is_contested: bool) -> Iterator[Label]:
    """The best label first, and then others without end."""
    for lead in phrases[:3]:
        longer = (other for other in phrases if _spells_out(other, lead))
        first = next(longer, lead)
        others = [other for other in phrases if _goes_with(other, first)]
        wanted = [other for other in others if _adds(other, first, is_contested)]
        yield from (_joined(first, second) for second in wanted[:1])
        yield Label(first.text, _stands_for_them(first))
        yield from (_joined(first, second) for second in others[:3])
    titles = [one_line(note.heading, _WIDEST) or "…" for note in _typical_first(notes)]
    yield from (Label(title, False, True) for title in titles)
    yield from (Label(f"{titles[0]} ({number})", False, True) for number in count(2))


def _stands_for_them(phrase: Phrase) -> bool:
    """It heads a fair part of the notes, or most of them use it and it is a name or heads some. Others do not."""
    is_usual = phrase.share >= _MOST and (phrase.is_name or bool(phrase.notes))
    is_telling = (phrase.own >= _OFTEN or len(phrase.key) > 1) and not says_little(phrase.key)
    return is_telling and (is_usual or (phrase.heads >= _SOME and phrase.share >= _MUCH))


def _goes_with(other: Phrase, first: Phrase) -> bool:
    repeats = any(_is_variant(a, b) for a in other.key for b in first.key)
    return not (says_little(other.key) or repeats) and len(first.text + other.text) + len(" and ") <= _WIDEST


def _adds(second: Phrase, first: Phrase, is_contested: bool) -> bool:
    """Whether it says whose the first is, narrows what other notes have too, or stands for the notes left over."""
    says_whose = second.is_name and not (first.is_name or is_acronym(second.text))
    if says_whose and min(second.share, second.own) >= _NEARLY_ALL:
        return True
    if second.score < _WORTH_ADDING * first.score:
        return False
    if says_whose and first.heads < _HALF:
        return min(second.share, second.own) >= _OFTEN and second.share >= first.share / 2
    if first.is_name != second.is_name and second.heads >= _HALF:
        return True
    if is_contested or first.own < _MOST:
        return second.heads >= _SOME and second.own > min(first.own, _HALF)
    more = len(second.notes - first.notes)
    return more > 1 and more / len(second.notes) * second.heads >= _MUCH


def _spells_out(longer: Phrase, phrase: Phrase) -> bool:
    return holds(longer.key, phrase.key) and (
        longer.heads >= _HALF or (longer.heads > 0 and longer.share >= _NEARLY_ALL)
    )


def _joined(first: Phrase, second: Phrase) -> Label:
    """A name goes before what is said of it, as in `Docker images`. Two of a kind are joined by "and"."""
    is_shared = _stands_for_them(first)
    name, other = (first, second) if first.is_name and not _ORDINARY_END.search(first.text) else (second, first)
    spoken = language(first.text + second.text)
    if _qualifies(name, other):
        return Label(f"{other.text} {name.text}" if spoken == "vi" else f"{name.text} {other.text}", is_shared)
    joint = _AND[spoken]
    if joint == "和":
        joint = f"{' ' * (not is_chinese(first.text[-1]))}和{' ' * (not is_chinese(second.text[0]))}"
    return Label(f"{first.text}{joint}{second.text}", is_shared)


def _qualifies(name: Phrase, other: Phrase) -> bool:
    is_ordinary = not other.is_name or (_ORDINARY_END.search(other.text) and is_acronym(other.text.split()[0]))
    fits = len(f"{name.text} {other.text}".split()) <= _LONGEST_COMPOUND and name.share >= other.share / 2
    return name.is_name and not _ORDINARY_END.search(name.text) and bool(is_ordinary) and fits


def _is_variant(a: str, b: str) -> bool:
    """Whether one word is the other, or a longer form of it: Postgres and PostgreSQL; 笔记 and 笔记本."""
    short, long = sorted((a, b), key=len)
    return short in long if is_chinese(short) else a == b or (len(short) > 3 and long.startswith(short))


def _typical_first(notes: list[Gist]) -> list[Gist]:
    uses = Counter(term for note in notes for term in note.weights)
    return sorted(notes, key=lambda note: -sum(map(uses.__getitem__, note.weights)) / (len(note.weights) + 1))
