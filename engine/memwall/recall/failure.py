"""When a command fails: the memories that have met its error, found by the runs of words that the two share."""

import errno
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.cues import KEY_WORDS
from memwall.recall.conversation import Conversation
from memwall.recall.handover import Handover, Offer, hand_over, recallable
from memwall.recall.settings import recall_settings
from memwall.text.error_messages import complains, error_codes, error_words, telling_lines
from memwall.text.scripts import is_unspaced
from memwall.text.stop_words import FUNCTION_WORDS

_RUN = 5  # words
_CHARACTER = 0.6  # of a word, in a script without spaces
_NEAR_BEST = 0.6
# Every program says these, as it does the system's own messages, so they tell nothing of what went wrong.
_STOCK = """command not found|traceback most recent call last|exited with code|exit code|exit status|non zero
|command failed|failed with|returned|process completed|cannot read properties of undefined reading
|cannot read properties of null reading|is not a function|is not defined|is not assignable to|parameter of type
|argument of type|does not exist on type|object has no attribute|no module named|cannot find module|unexpected token
|during handling of the above exception another exception occurred|a complete log of this run can be found in
|for more information|build failed|task failed|tests failed|test failed|not found|syntax error|npm err|npm error
|elifecycle"""
_EMPTY = FUNCTION_WORDS | {
    "error",
    "err",
    "fatal",
    "failed",
    "fail",
    "warning",
    "not",
    "no",
    "bash",
    "sh",
    "zsh",
    "line",
}


class Met(NamedTuple):
    """How far a memory's quote agrees with a line of the log."""

    weight: float  # of the words in common that say something
    is_sure: bool
    end: int
    line: int  # which of the log's


def recall_failure(catalog: Catalog, conversation: Conversation, output: str, fits: Callable[[str], bool]) -> Handover:
    if not recall_settings(catalog.vault.config).failure:
        return Handover()
    offers, weak = having_met(catalog, output, conversation.folder)
    return hand_over(catalog, conversation, "failure", offers, fits, weak) if offers or weak else Handover()


def having_met(catalog: Catalog, output: str, folder: str) -> tuple[list[Offer], list[str]]:
    """The memories that have met an error in this output, and those that nearly count as such."""
    lines = telling_lines(output)
    messages = [words for line in lines if len(words := error_words(line)) >= KEY_WORDS]
    met = _best_of_each(catalog, [*messages, *([code] for code in error_codes("\n".join(lines)))])
    notes = recallable(catalog, met, folder)
    sure = sorted((note for note in notes if met[note.path].is_sure), key=lambda n: (-met[n.path].weight, -n.heat))
    # A log or the library is heard only where no memory has anything to say.
    chosen = [note for note in sure if note.kind not in ("daily", "note")] or [
        note for note in sure[:1] if met[note.path].weight >= KEY_WORDS
    ]
    best = {met[note.path].line: met[note.path].weight for note in reversed(chosen)}
    chosen = [note for note in chosen if met[note.path].weight >= _NEAR_BEST * best[met[note.path].line]]
    offers = [_offer(catalog, note, met[note.path].end) for note in chosen]
    weak = sorted((note.path for note in notes if note not in chosen), key=lambda path: -met[path].weight)[:3]
    return offers, weak


def _best_of_each(catalog: Catalog, lines: list[list[str]]) -> dict[str, Met]:
    places: dict[str, list[int]] = {}
    for number, words in enumerate(lines):
        for key in set(_keys(words)):
            places.setdefault(key, []).append(number)
    best: dict[str, Met] = {}
    for path, written, end, verbatim in catalog.quotes(places):
        keys = _keys(quote := written.split())
        shared: dict[int, set[int]] = {}
        for at, key in enumerate(keys):
            for number in places.get(key, ())[:50]:
                shared.setdefault(number, set()).update(range(at, at + KEY_WORDS))
        number = max(shared, key=lambda each: (len(shared[each]), -len(lines[each])))
        weight, is_sure = _agreement(quote, shared[number], lines[number], verbatim)
        if (is_sure or weight >= 3) and (
            path not in best or (is_sure, weight) > (best[path].is_sure, best[path].weight)
        ):
            best[path] = Met(weight, is_sure, end, number)
    return best


def _agreement(quote: list[str], shared: set[int], line: list[str], verbatim: bool) -> tuple[float, bool]:
    """A short message must be there whole. Of a longer one, a run that is half of it or of the line is enough."""
    if len(quote) == 1:  # a code
        return 2, True
    common = [quote[at] for at in sorted(shared)]
    size = _size(common)
    if not (is_whole := len(common) == (len(quote) if verbatim else len(line))) and size < _RUN:
        return 0, False
    text = f" {' '.join(common)} "
    for phrase in _stock():
        text = text.replace(phrase, " ")
    weight = _size([word for word in text.split() if word not in _EMPTY and not word.endswith("error")])
    is_message = verbatim or complains(" ".join(common)) or complains("".join(common))
    if is_whole:
        return weight, is_message and size >= KEY_WORDS and weight >= (1 if verbatim else 2)
    is_enough = 2 * len(common) >= min(len(quote), len(line)) or weight >= _RUN
    return weight, is_message and is_enough and weight >= 2


def _keys(words: Sequence[str]) -> list[str]:
    return [" ".join(words[at : at + KEY_WORDS]) for at in range(max(len(words) - KEY_WORDS, 0) + 1)]


def _size(words: list[str]) -> float:
    return sum(_CHARACTER if is_unspaced(word) else 1 for word in words)


@cache
def _stock() -> list[str]:
    def phrases() -> Iterator[str]:
        yield from _STOCK.replace("\n", "").split("|")
        yield from map(os.strerror, (errno.ENOENT, errno.EACCES, errno.EPERM, errno.EEXIST, errno.EINVAL))

    return [f" {phrase.lower()} " for phrase in phrases()]


def _offer(catalog: Catalog, note: Note, end: int) -> Offer:
    """Where a long memory marks no lesson, the cure is most often what follows the error."""
    text = catalog.texts([note.path]).get(note.path)
    after = "\n".join(text.body.split("\n")[end:]).strip() if text else ""
    return Offer(note.path, after[:1_000], text.line + end if text else 0)
