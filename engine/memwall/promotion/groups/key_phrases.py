"""The phrases that could name a group: those that its notes are headed with, and other notes are not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.spelling import is_action, is_name, plural, whole, without_capitals
from memwall.text.phrases import Run, is_vague, runs, spell, stem
from memwall.text.scripts import is_chinese
from memwall.text.stop_words import PAPERWORK, VAGUE

_LONGEST_PHRASE = 4
_NOTES_READ = 40
_BACKGROUND_READ = 300
_SPELLINGS_READ = 60
_CANDIDATES = 24
_IN_TAGS, _STRESSED, _IN_PROSE = 0.8, 0.5, 0.3  # what a mention counts for, against one in the title
_ELSEWHERE = 4  # what a use by other notes costs
_AS_A_THING = 0.15  # of its uses end a run of words, unless it only qualifies others
_NAME, _COMPOUND, _MODIFIER, _VAGUE = 1.5, 1.35, 0.6, 0.15  # what its form makes a phrase worth
_KEEPS_TOGETHER = 0.7
_NO_SUBJECT = re.compile(r"^.$|^v\d|\.\d+$|\.md\b")  # a letter, a number, a note's file
_VAGUE_WORDS = frozenset(map(stem, VAGUE | PAPERWORK))

Key = tuple[str, ...]
"""The stems of a phrase. `slate-react` and `Slate React` have the same."""


class Phrase(NamedTuple):
    text: str
    key: Key
    score: float
    notes: frozenset[int]  # those of the group that are headed or tagged with it
    heads: float  # their share
    share: float  # of the group's notes that use it anywhere
    own: float  # how much of its use is this group's
    is_name: bool


class _Form(NamedTuple):
    text: str
    is_name: bool
    worth: float  # zero if it cannot be a subject


class Vocabulary:
    """What some notes talk about, against which any group of them can be told apart."""

    def __init__(self, notes: Sequence[Gist]) -> None:
        self._notes = notes
        self._background = {at: _mentions(notes[at]) for at in every_nth(range(len(notes)), _BACKGROUND_READ)}
        self._text = "\n".join(notes[at].text for at in every_nth(range(len(notes)), _SPELLINGS_READ))
        self._everywhere: dict[Key, float] = defaultdict(float)
        for mentions in self._background.values():
            for key, weight in mentions.items():
                self._everywhere[key] += weight

    def phrases(self, group: Sequence[int]) -> list[Phrase]:
        """The best first."""
        read = {at: self._background.get(at) or _mentions(self._notes[at]) for at in every_nth(group, _NOTES_READ)}
        counts = Counter(key for mentions in read.values() for key in mentions)
        shared = [key for key, count in counts.items() if count >= max(min(2, len(read)), len(read) / 8)]
        weights = {key: sum(mentions.get(key, 0.0) for mentions in read.values()) / len(read) for key in shared}
        inside = [self._background[at] for at in group if at in self._background]
        own = {key: self._own(key, weight, inside) for key, weight in weights.items()}
        scores = {key: weights[key] * own[key] * _worth(key) for key in shared}
        best = sorted(scores, key=lambda key: (-scores[key], key))[:_CANDIDATES]
        notes = [self._notes[at] for at in read]
        text = "\n".join(note.text for note in notes)
        forms = {key: _form(*written, text, self._text) for key, written in _written(best, notes).items()}
        things = [key for key in best if key not in forms or forms[key].worth]
        found = []
        for key in filter(forms.__contains__, things):
            # "rate limit" rather than "rate", when the word seldom comes without the rest.
            if not any(holds(other, key) and weights[other] >= _KEEPS_TOGETHER * weights[key] for other in things):
                heads = frozenset(at for at, mentions in read.items() if mentions.get(key, 0.0) >= _IN_TAGS)
                shares = len(heads) / len(read), counts[key] / len(read), own[key]
                found.append(
                    Phrase(forms[key].text, key, scores[key] * forms[key].worth, heads, *shares, forms[key].is_name)
                )
        return sorted(found, key=lambda phrase: (-phrase.score, phrase.key))

    def _own(self, key: Key, weight: float, inside: list[dict[Key, float]]) -> float:
        elsewhere = self._everywhere.get(key, 0.0) - sum(mentions.get(key, 0.0) for mentions in inside)
        return weight / (weight + _ELSEWHERE * max(elsewhere, 0) / (len(self._background) - len(inside) + 1))


def every_nth(positions: Sequence[int], most: int) -> Sequence[int]:
    """At most `most` of them, evenly spaced."""
    return positions[:: -(-len(positions) // most) or 1]


def holds(phrase: Key, part: Key) -> bool:
    return len(phrase) > len(part) and any(phrase[at : at + len(part)] == part for at in range(len(phrase)))


def is_acronym(text: str) -> bool:
    return text.removesuffix("s").isupper()


def says_little(key: Key) -> bool:
    return all(term in _VAGUE_WORDS for term in key) or (len(key) == 1 and is_vague(key[0]))


def _worth(key: Key) -> float:
    if says_little(key):
        return _VAGUE
    return _COMPOUND if len(key) > 1 and key[-1] not in _VAGUE_WORDS else 1.0


@lru_cache(maxsize=1 << 16)
def _stretches(run: Run) -> list[tuple[Key, Run]]:
    """Every short stretch of a run, as stems and as written."""
    stems = [tuple(stem(part) for part in word.split("-")) for word in run]
    spans = ((a, b) for a in range(len(run)) for b in range(a + 1, min(a + _LONGEST_PHRASE, len(run)) + 1))
    return [(sum(stems[a:b], ()), run[a:b]) for a, b in spans]


def _mentions(note: Gist) -> dict[Key, float]:
    """A title such as `vehicle-physics-plan` is a few words, as a tag is."""
    slug = note.heading if " " not in note.heading else ""
    tags = runs(" | ".join(note.tags).replace("-", " ").replace("_", " "))
    stressed = [(term,) for term in note.weights if " " not in term and note.stresses(term)]
    mentions = dict.fromkeys(_keys(note.prose), _IN_PROSE)
    mentions |= dict.fromkeys(stressed, _STRESSED)
    mentions |= dict.fromkeys(_keys(tags), _IN_TAGS)
    return mentions | dict.fromkeys(_keys(note.title + runs(slug.replace("-", " "))), 1.0)


def _keys(part: list[Run]) -> list[Key]:
    return [key for run in part for key, _ in _stretches(run)]


def _written(keys: list[Key], notes: list[Gist]) -> dict[Key, tuple[Counter[str], Counter[str]]]:
    """How each phrase is spelled anywhere, and at the end of a run of words, as a noun is. A mere tag is neither."""
    found: dict[Key, tuple[Counter[str], Counter[str]]] = defaultdict(lambda: (Counter(), Counter()))
    for key, words, is_last in _uses(set(keys), notes):
        for spellings in found[key][: 1 + is_last]:
            spellings[spell(words)] += 1
    return found


def _uses(keys: set[Key], notes: list[Gist]) -> Iterator[tuple[Key, Run, bool]]:
    for run in (run for note in notes for run in note.title + note.prose):
        yield from ((key, words, words[-1] is run[-1]) for key, words in _stretches(run) if key in keys)


def _form(spellings: Counter[str], as_a_thing: Counter[str], text: str, more_text: str) -> _Form:
    spelled, named = _spelled(spellings, as_a_thing, text, more_text)
    if _NO_SUBJECT.search(spelled) or (not named and is_action(spelled, text)):
        return _Form(spelled, named, 0.0)
    if named:
        return _Form(whole(spelled, text), True, 1.0 if is_acronym(spelled) else _NAME)
    only_qualifies = as_a_thing.total() < _AS_A_THING * spellings.total()
    return _Form(whole(plural(spelled, text), text), False, _MODIFIER if only_qualifies else 1.0)


def _spelled(spellings: Counter[str], as_a_thing: Counter[str], *texts: str) -> tuple[str, bool]:
    """The commonest spelling, and whether it is a name's. Other words lose the capitals that they can do without."""

    def usual(counts: Counter[str]) -> str:
        return min(counts, key=lambda spelling: (-counts[spelling], not spelling.islower(), spelling))

    capitalised = Counter({spelling: n for spelling, n in spellings.items() if not spelling.islower()})
    name = usual(capitalised if capitalised.total() * 2 > spellings.total() else spellings)
    if (not is_chinese(name) and is_name(name, *texts)) or is_name(name.split()[0], *texts):
        return name, True
    if capitalised == spellings and (" " not in name or f"\n{name}\n" in f"\n{texts[0]}"):
        return name, False
    # `input rules`, though `input-rule` is commoner before other words.
    return without_capitals(usual(as_a_thing if as_a_thing and "-" in name else spellings)), False
