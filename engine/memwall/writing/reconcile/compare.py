"""How one text stands to another: it repeats it, contradicts it, adds to it, or is about something else.

Similarity alone never makes a duplicate: "port 7001" and "port 7002" are as similar as texts get. A duplicate is the
same words in the same order and spelling; anything less certain is left to the caller, which loses nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from memwall.text.scripts import is_unspaced
from memwall.writing.reconcile.difference import change, places_changed
from memwall.writing.reconcile.spelling import spelt_alike
from memwall.writing.reconcile.statements import Statement, readable

# Shared terms from which two texts are about one thing, with and without the model's opinion to fall back on.
SAME_WORDS = 0.6
SAME_WORDS_ALONE = 0.52
SAME_WORDS_IN_PASSING = 0.72  # with a small part of a long note, where chance has many more tries
# Cosine plus a share of the overlap. Set for the default model, whose cosines are crowded, so it is strict for others.
# Long texts on one subject drift together whatever they say, so the bar rises over their first thirty words.
SAME_MEANING = 0.96
SAME_MEANING_LONG = 0.995
SAME_MEANING_WRITE_UP = 1.04  # write-ups from one project share its words too
OVERLAP_WEIGHT = 0.15

_SHORT_NOTE = 25  # words that carry meaning
_WRITE_UP = 45  # the same
_SAME_WRITE_UP = 0.8  # shared terms
_LONGEST_WINDOW = 60
_MOST_STATEMENTS = 400
_MOST_REPEATS = 8

Statements = Sequence[Statement]


class Comparison(NamedTuple):
    """How two texts relate. `before` (from `line`) and `after` are the passages; `reason` is from `change`."""

    relation: str
    overlap: float
    before: str
    after: str
    line: int
    reason: str = ""


def compare(new: Statements, old: Statements, cosine: float | None = None) -> Comparison | None:
    """`new` against `old`: "duplicate", "conflict" or "update", or None when they are about different things."""
    runs = list(islice(_same_words(new, old), _MOST_REPEATS))
    if runs and runs[0][0].added and _keys(runs[0]) == _keys(new):  # it overrules any earlier spelling
        del runs[1:]
    if repeated := next((run for run in runs if spelt_alike(new, run)), ()):
        old = [statement for statement in old if statement.added and statement.line > repeated[-1].line]
        if not old or not contradiction(new, old, related=False):  # nothing that was appended since overrules it
            return Comparison("duplicate", 1.0, as_text(repeated), as_text(new), repeated[0].line)
    elif respelt := next((run for run in runs if _keys(run) == _keys(new)), None):
        return Comparison("conflict", 1.0, as_text(respelt), as_text(new), respelt[0].line, "word")
    likeness, window = _best_window(new, old)
    in_passing = weight_of(subject(old)) > max(3 * weight_of(subject(window)), _SHORT_NOTE)
    related = _related(likeness, cosine, weight_of(subject(new)), in_passing)
    are_siblings = likeness < _SAME_WRITE_UP and min(weight_of(subject(new)), weight_of(subject(old))) >= _WRITE_UP
    if clash := next((each for each in _clashes(new, old, related) if not are_siblings or is_outright(each)), None):
        return clash._replace(overlap=max(likeness, clash.overlap) if len(new) == 1 else likeness)
    if not related or not window:
        return None
    relation, reason = ("conflict", "order") if _reordered(new, window) else ("update", "")
    return Comparison(relation, likeness, as_text(window), as_text(new), window[0].line, reason)


def contradiction(new: Statements, old: Statements, related: bool) -> Comparison | None:
    """The clearest pair of statements that cannot both hold. Texts not otherwise `related` need stronger evidence."""
    return next(_clashes(new, old, related), None)


def _clashes(new: Statements, old: Statements, related: bool) -> Iterator[Comparison]:
    sizes = len(subject(new)), len(subject(old))
    for likeness, now, was in sorted(_partners(new, old), key=lambda pair: -pair[0])[:12]:
        reason = "negation" if now.keys == was.keys else change(readable(was.text), readable(now.text))
        if reason and ((related and likeness >= SAME_WORDS) or _clash_alone(now, was, reason, likeness, sizes)):
            yield Comparison("conflict", likeness, was.text, now.text, was.line, reason)


def is_outright(clash: Comparison) -> bool:
    """Whether one fact alone differs. Long texts have sentences that differ by a name or a word, and are both true."""
    is_fact = clash.reason in ("negation", "value", "opposite")
    return is_fact and places_changed(readable(clash.before), readable(clash.after)) <= 1


def subject(text: Statements) -> frozenset[str]:
    """The terms of `text`, without those of its headings, which a template may have supplied."""
    own = [statement.topic for statement in text if statement.role != "frame"]
    return frozenset().union(*own)


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """Dice's coefficient. It runs lower for Chinese, where one changed character breaks three terms."""
    shared = first & second
    if not shared:
        return 0.0
    unspaced = sum(map(is_unspaced, shared)) / len(shared)
    return float((2 * len(shared) / (len(first) + len(second))) ** (1 - 0.3 * unspaced))


def as_text(text: Statements) -> str:
    """Statements as text again, on as many lines as they had."""
    lines: dict[int, list[str]] = {}
    for statement in text:
        lines.setdefault(statement.line, []).append(statement.text)
    return "\n".join(" ".join(parts) for parts in lines.values())


def _related(likeness: float, cosine: float | None, size: float, in_passing: bool) -> bool:
    by_words = SAME_WORDS_IN_PASSING if in_passing else SAME_WORDS_ALONE if cosine is None else SAME_WORDS
    by_meaning = SAME_MEANING + (SAME_MEANING_LONG - SAME_MEANING) * min(size / 30, 1)
    by_meaning = SAME_MEANING_WRITE_UP if size >= _WRITE_UP else by_meaning
    return likeness >= by_words or (cosine or 0) + OVERLAP_WEIGHT * likeness >= by_meaning


def _keys(text: Statements) -> tuple[str, ...]:
    return tuple(key for statement in text for key in statement.keys)


def _same_words(new: Statements, old: Statements) -> Iterator[Statements]:
    """The runs of `old` that begin with all the words of `new`, last first. A gap could hide another subject."""
    wanted, said = _keys(new), _keys(old)
    starts = [0, *accumulate(len(statement.keys) for statement in old)]
    for first in reversed(range(len(old) if wanted else 0)):
        start, end = starts[first], starts[first] + len(wanted)
        if said[start] == wanted[0] and said[start:end] == wanted and old[first].denied == new[0].denied:
            last = next(number for number in range(first, len(starts)) if starts[number] >= end)
            yield old[first:last]


def _reordered(new: Statements, old: Statements) -> bool:
    now, was = [statement.keys for statement in new], [statement.keys for statement in old]
    return now != was and sorted(now) == sorted(was)


def _best_window(new: Statements, old: Statements) -> tuple[float, Statements]:
    """The run of `old` that is most like the whole of `new`."""
    wanted = subject(new)
    own = [each for each in old if each.role not in ("frame", "pointer")] or [e for e in old if e.role != "frame"]
    best: tuple[float, Statements] = (overlap(wanted, subject(own)), own)
    starts = sorted(range(len(own)), key=lambda number: -len(own[number].topic & wanted))[:8]
    for first in {0, *starts, *(max(number - 2, 0) for number in starts)}:
        held: frozenset[str] = frozenset()
        for last, statement in enumerate(own[first : first + _LONGEST_WINDOW], first + 1):
            held |= statement.topic
            if (likeness := overlap(wanted, held)) > best[0]:
                best = (likeness, own[first:last])
            if len(held) > 2 * len(wanted):
                break
    return best


def _partners(new: Statements, old: Statements) -> Iterator[tuple[float, Statement, Statement]]:
    """Each statement that only `new` makes, with the likest one that only `old` makes."""
    made_now, made_before = ({(each.keys, each.denied) for each in text} for text in (new, old))
    earlier = [each for each in old if each.role in ("prose", "title") and (each.keys, each.denied) not in made_now]
    for now in new[:_MOST_STATEMENTS]:
        if earlier and now.role in ("prose", "title") and (now.keys, now.denied) not in made_before:
            size, about = len(now.topic), now.topic
            was = max(earlier, key=lambda each: len(each.topic & about) / (len(each.topic) + size + 1))
            if (likeness := overlap(now.topic, was.topic)) >= 0.5 or _restates(now, was):
                yield likeness, now, was


def _restates(now: Statement, was: Statement) -> bool:
    """Whether `now` is a shorter `was`, but for its values."""
    return weight_of(now.shape & was.shape) >= max(3, 0.75 * weight_of(now.shape))


def weight_of(terms: frozenset[str]) -> float:
    """Roughly, how many words these terms stand for."""
    return sum(0.3 if is_unspaced(term) else 1 for term in terms)


def _clash_alone(now: Statement, was: Statement, reason: str, likeness: float, sizes: tuple[int, int]) -> bool:
    """Whether two statements clash whatever surrounds them: they share a subject and differ in little else."""
    weight = weight_of(now.shape & was.shape)
    if reason == "word" or not weight or (reason == "order" and likeness < 0.85):
        return False
    if len(now.topic) == sizes[0] and _restates(now, was) and (reason == "value" or now.shape <= was.shape):
        return reason != "order"
    if (len(now.topic), len(was.topic)) == sizes:
        return len(now.topic ^ was.topic) <= 2
    is_main = len(now.topic) * 2 >= sizes[0] or len(was.topic) * 2 >= sizes[1]
    return (
        likeness >= 0.65 and weight >= (2 if is_main else 4) and (reason != "name" or len(now.topic ^ was.topic) <= 3)
    )
