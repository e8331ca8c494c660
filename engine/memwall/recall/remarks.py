"""What in a prompt is worth searching for.

A prompt is no query. "Fix it" has a strong hit in any vault, and names no subject; and a remark in passing is lost
among the other words of a long prompt, unless it is searched for by itself.
"""

import re
from collections.abc import Iterator

from memwall.text.blocks import parse
from memwall.text.scripts import count_wide
from memwall.text.sentences import sentences
from memwall.text.stop_words import CHAT, NO_SUBJECT, STEERING, VAGUE
from memwall.text.strings import caseless, nfc
from memwall.text.words import find_words, replace_words

_ASKED = 1_000  # characters, from each end of a long prompt: the middle is usually pasted
_WHOLE, _READ = 400, 20_000  # characters: a shorter prompt is taken as it is, and of a longer only each end is read
_LETTERS = 0.8  # the least share of letters and spaces in a line that a person has typed
_OF_A_PROGRAM = (
    r"^(?:\[[^\]]+\] |\d{4}-\d\d-\d\d|\d\d:\d\d|at \S+ \(|File \""
    r"|(?:def|class|import|func|const|return) \S+ ?\S*$)|[{};]$|\S:\d+:"
)
_MOST_REMARKS = 3
_FILLER = NO_SUBJECT | CHAT
_EMPTY = _FILLER | STEERING


def asked(prompt: str) -> str:
    """The part of a prompt to search for: of a long one, what is not pasted. Empty if it names no subject."""
    text = prompt.strip()
    if len(text) > _WHOLE and _says_enough(typed := "\n".join(_typed(_ends(text, _READ)))):
        text = typed
    text = _ends(text, _ASKED)
    return text if _count(text, _EMPTY | VAGUE) else ""


def _ends(text: str, length: int) -> str:
    """Both ends of a long text. Code that the cut runs through is still fenced."""
    if len(text) <= 2 * length:
        return text
    first, last = text[:length], text[-length:]
    fence = "```\n" * ((text[: len(text) - length].count("```") - first.count("```")) % 2)
    return f"{first}\n{fence}{last}"


def _typed(text: str) -> Iterator[str]:
    """The lines that are neither code nor a program's output."""
    for block in parse(text).blocks:
        for line in block.text.split("\n") if block.kind != "code" else ():
            plain = re.sub(r"`[^`]*`", "x", line)
            letters = sum(map(str.isalpha, plain)) + plain.count(" ")
            if plain and letters >= _LETTERS * len(plain) and not re.search(_OF_A_PROGRAM, plain):
                yield line


def remarks(text: str) -> list[str]:
    """The last few sentences that say enough to be searched for alone, without their filler."""
    lines = (line for block in parse(text).blocks if not block.is_fenced for line in block.text.split("\n"))
    said, whole = dict.fromkeys(part.strip() for line in lines for part in sentences(line)), _count(text, _EMPTY)
    parts = [sentence for sentence in said if _says_enough(sentence) and _count(sentence, _EMPTY) < whole]
    return list(map(_without_filler, parts[-_MOST_REMARKS:]))


def _without_filler(text: str) -> str:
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
