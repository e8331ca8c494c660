"""Names for groups of notes: the phrases that most of a group uses and the other notes do not."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memwall.promotion.groups.gists import Gist
from memwall.text.phrases import Run, is_vague, spell, stem
from memwall.text.scripts import is_chinese

_LONGEST_PHRASE = 4
_NOTES_READ = 40
_BACKGROUND_READ = 400
_IN_PROSE = 0.55  # what a mention counts for, against one in the title
_WORTH_ADDING = 0.3  # of the first phrase's score
_WIDEST_LABEL = 36


class Phrase(NamedTuple):
    text: str
    share: float  # of the group's notes that use it


def labels(groups: Sequence[Sequence[int]], notes: Sequence[Gist], phrases: int = 3) -> list[str]:
    """A label for each group of positions in `notes`."""
    return [label(found) for found in key_phrases(groups, notes, phrases)]


def label(phrases: Sequence[Phrase]) -> str:
    texts = [phrase.text for phrase in phrases]
    while len(texts) > 1 and len(", ".join(texts)) > _WIDEST_LABEL:
        texts.pop()
    return ("、" if all(map(is_chinese, texts)) else ", ").join(texts)


def key_phrases(groups: Sequence[Sequence[int]], notes: Sequence[Gist], limit: int = 3) -> list[list[Phrase]]:
    """Each group's most telling phrases, best first, no two with a word in common."""
    background = {position: _mentions(notes[position]) for position in every_nth(range(len(notes)), _BACKGROUND_READ)}
    everywhere = Counter(key for mentions in background.values() for key in mentions)
    found = []
    for group in groups:
        read = every_nth(group, _NOTES_READ)
        inside = [background[position] for position in group if position in background]
        also_inside = Counter(key for mentions in inside for key in mentions)
        others = len(background) - len(inside)
        used = _usage([background.get(position) or _mentions(notes[position]) for position in read])
        scores = {
            key: _score(key, weight, share, (everywhere[key] - also_inside[key]) / (others + 1))
            for key, (weight, share) in used.items()
        }
        chosen = _choose(scores, used, limit)
        spellings = _spellings(chosen, [notes[position] for position in read])
        shared = [Phrase(spellings[key], used[key][1]) for key in chosen]
        found.append(_name_first(shared) or _examples([notes[position] for position in read])[:limit])
    return found


def _name_first(phrases: list[Phrase]) -> list[Phrase]:
    """Move a proper name that much of the group uses to the front: "Postgres, tables" reads best."""
    names = [
        phrase for phrase in phrases if phrase.text.lower() != phrase.text and phrase.share >= 0.7 * phrases[0].share
    ]
    return [*names[:1], *(phrase for phrase in phrases if phrase not in names[:1])]


def _examples(group: list[Gist]) -> list[Phrase]:
    """Phrases for notes with no word in common: how each begins, as in "tomatoes, seedlings, slugs"."""
    wholes = ([run for run in note.title + note.prose if len(run) > 1 or not is_vague(stem(run[0]))] for note in group)
    firsts = dict.fromkeys(spell(whole[0][:2]) for whole in wholes if whole)
    return [Phrase(text.lower() if text.istitle() else text, 1 / len(group)) for text in firsts]


def every_nth(positions: Sequence[int], most: int) -> Sequence[int]:
    """At most `most` of them, evenly spaced."""
    return positions[:: -(-len(positions) // most) or 1]


def _phrases(part: list[Run]) -> Iterator[tuple[Run, Run]]:
    """Every short stretch of each run, as stems and as written."""
    for run in part:
        stems = tuple(map(stem, run))
        for start in range(len(run)):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(run)) + 1):
                yield stems[start:end], run[start:end]


def _mentions(note: Gist) -> dict[Run, float]:
    return {key: weight for part, weight in ((note.prose, _IN_PROSE), (note.title, 1.0)) for key, _ in _phrases(part)}


def _usage(group: list[dict[Run, float]]) -> dict[Run, tuple[float, float]]:
    """For each phrase that several notes share: its mean weight, and the share of the notes that use it."""
    counts = Counter(key for mentions in group for key in mentions)
    return {
        key: (sum(mentions.get(key, 0.0) for mentions in group) / len(group), count / len(group))
        for key, count in counts.items()
        if count >= min(3, (len(group) + 1) // 2) and len(spell(key)) > 1
    }


def _score(key: Run, weight: float, share: float, share_elsewhere: float) -> float:
    whole = 0.25 if len(key) == 1 and is_vague(key[0]) else 1.0
    return weight * whole * (share / (share + 3 * share_elsewhere))


def _choose(scores: dict[Run, float], used: dict[Run, tuple[float, float]], limit: int) -> list[Run]:
    ranked = sorted(scores, key=lambda key: (-scores[key], key))[:60]
    chosen: list[Run] = []
    for key in ranked:
        if len(chosen) == limit or scores[key] < _WORTH_ADDING * scores[ranked[0]]:
            break
        # "rate limit" rather than "rate", when the word seldom comes without the rest.
        longer = [other for other in ranked if _holds(other, key) and used[other][1] >= 0.7 * used[key][1]]
        whole = max(longer, key=lambda other: (len(other), scores[other]))
        if not any(_overlap(whole, other) for other in chosen):
            chosen.append(whole)
    return chosen


def _holds(phrase: Run, part: Run) -> bool:
    return any(phrase[start : start + len(part)] == part for start in range(len(phrase)))


def _overlap(one: Run, other: Run) -> bool:
    return any(a == b or (min(len(a), len(b)) > 1 and _is_variant(a, b)) for a in one for b in other)


def _is_variant(a: str, b: str) -> bool:
    """Whether one word is a longer form of the other: Postgres and PostgreSQL; 笔记 and 笔记本."""
    short, long = sorted((a, b), key=len)
    return short in long if is_chinese(short) else len(short) > 3 and long.startswith(short)


def _spellings(keys: list[Run], group: list[Gist]) -> dict[Run, str]:
    """How the notes most often write each phrase. Capitals stay only if the prose nearly always has them."""
    seen: dict[Run, Counter[str]] = defaultdict(Counter)
    firsts = {key[0] for key in keys}
    for note in group:
        for part, weight in ((note.prose, 4), (note.title, 1)):
            for key, written in _phrases([run for run in part if not firsts.isdisjoint(map(stem, run))]):
                if key in keys:
                    text = spell(written)
                    seen[key][text] += weight * (2 if text.islower() else 1)
    return {key: _usual(seen[key]) for key in keys}


def _usual(spellings: Counter[str]) -> str:
    """The commonest spelling, in the plural if the notes have one: `webhooks, payments`."""
    usual = min(spellings, key=lambda text: (-spellings[text], text))
    return next((plural for plural in (usual + "s", usual + "es", usual[:-1] + "ies") if plural in spellings), usual)
