"""What in a prompt is worth searching for.

A prompt is no query. "Fix it" has a strong hit in any vault, and names no subject; and a remark in passing is lost
among the other words of a long prompt, unless it is searched for by itself.
"""

import re

from memwall.text.blocks import parse
from memwall.text.scripts import count_wide
from memwall.text.sentences import sentences
from memwall.text.stop_words import CHAT, NO_SUBJECT, STEERING
from memwall.text.strings import caseless, nfc
from memwall.text.words import find_words, replace_words

_ASKED = 1_000  # characters, from each end of a long prompt: the middle is usually pasted
_MOST_REMARKS = 3
_FILLER = NO_SUBJECT | CHAT
_EMPTY = _FILLER | STEERING


def asked(prompt: str) -> str:
    """The part of a prompt to search for; empty if it names no subject."""
    text = prompt.strip()
    text = text if len(text) <= 2 * _ASKED else f"{text[:_ASKED]}\n{text[-_ASKED:]}"
    return text if _count(text, _EMPTY) else ""


def remarks(text: str) -> list[str]:
    """The last few sentences that say enough to be searched for alone, without their filler."""
    lines = (line for block in parse(text).blocks if not block.is_fenced for line in block.text.split("\n"))
    said, whole = dict.fromkeys(part.strip() for line in lines for part in sentences(line)), _count(text, _EMPTY)
    parts = [sentence for sentence in said if _says_enough(sentence) and _count(sentence, _EMPTY) < whole]
    return list(map(without_filler, parts[-_MOST_REMARKS:]))


def without_filler(text: str) -> str:
    """The text without words of chat, which a search by keyword would miss in the right note."""
    return " ".join(_without(text, _FILLER).split()) if _says_enough(text) else text


def _says_enough(text: str) -> bool:
    """Whether a text has enough words to search for: two meet by chance in too many notes."""
    return _count(text, _EMPTY) >= 2 and _count(text, _FILLER) >= 3


def _count(text: str, ignored: frozenset[str]) -> int:
    """How many different words a text has besides the `ignored`. Two characters of Chinese count as one."""
    found = list(find_words(caseless(_without(re.sub(r"^/\w+", "", text), ignored))))
    spaced = {word[0] for word in found if word["word"] and len(word[0]) > 1}
    return len(spaced) + sum(len(run[0]) // 2 for run in found if run["unspaced"])


def _without(text: str, words: frozenset[str]) -> str:
    if not text.isascii():
        for word in sorted(filter(count_wide, words & (CHAT | STEERING)), key=lambda word: (-len(word), word)):
            text = text.replace(word, " ")
    return replace_words(nfc(text), lambda word: "" if _is_among(caseless(word), words) else word)


def _is_among(word: str, words: frozenset[str]) -> bool:
    stems = (word.removesuffix(ending) + tail for ending in ("s", "es", "ed", "ing") for tail in ("", "e"))
    return re.split("['’]", word)[0] in words or (len(word) > 4 and any(stem in words for stem in stems))
