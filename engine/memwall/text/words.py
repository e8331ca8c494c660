"""What a word is. Search terms, phrases and reconcile's keys are all made from these."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from memwall.text.scripts import MARKS, PICTURES, UNSPACED

LETTER = f"(?:[^\\W_{UNSPACED}]|[{MARKS}])"  # or digit, of a script with spaces


def find_words(text: str) -> Iterator[re.Match[str]]:
    """Each `word`, such as `won't`, `open_id`, `v1.2` or `C++`, and each `unspaced` run of a script like Chinese."""
    return _pattern(text.isascii()).finditer(text)


def replace_words(text: str, replacement: Callable[[str], str]) -> str:
    return _pattern(text.isascii()).sub(lambda found: replacement(found[0]), text)


@cache
def _pattern(only_ascii: bool) -> re.Pattern[str]:
    """The ranges of other scripts take milliseconds to compile, which a hook does not spend on plain English."""
    letter, unspaced, picture = (
        ("[A-Za-z0-9]", "(?!)", "(?!)") if only_ascii else (LETTER, f"[{UNSPACED}]+", f"[{PICTURES}]")
    )
    word = f"(?![-.'’_:])(?:(?:[-.'’]|_++|::)?{letter}++)++(?:(?:\\+\\+|#)(?![a-zA-Z0-9]))?"
    return re.compile(f"(?P<unspaced>{unspaced})|(?P<word>{word}|{picture})")
