"""How some notes write a phrase, and what that says about it: a name, a thing, or a word in passing."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_letters, digits

from memwall.text.scripts import HAN, is_chinese

_NEARLY_ALWAYS = 0.8
_FEWEST_USES = 3
_LONGEST_GROWTH = 3  # characters
_CONTEXT = 16  # characters
_IN_A_WORD = frozenset(ascii_letters + digits + "_-")
_BEFORE_A_VERB = re.compile(r"\b(?:should|must|can|cannot|may|will|to|not|never|n't|still|it|that|we|is|are|be|stay) $")
_BEFORE_A_THING = re.compile(r"\b(?:the|an?|of|for|in|on|with|each|every|no|your|our|its) $")
_CLAUSE = re.compile(r"[a-z]{2}[^su ]s [a-z]+ing$")
_BEFORE_A_PARTICIPLE = re.compile(r"(?:\d|[^su ]s|all) $")
_NO_THING = re.compile(r"[a-z]{2}[^e]ed$|[a-z]{4}ly$|^[a-z]{2,4}ward$")
_IN_A_SENTENCE = re.compile(rf"(?:\s[^\W\dA-Z_]+|[,{HAN}])[ *`]*$")
_IDENTIFIER = re.compile(r"[a-z]{2,}[A-Z][a-z]")
_CAPITALISED_WORD = re.compile(r"\b[A-Z][a-z]{3,} $")
_HAN_IN_A_WORD = re.compile(rf"(?<!\d)(?![的了在和是与把])[{HAN}]$")
_NUMBER = re.compile(r"(?<=\d) ?$")


def is_name(phrase: str, text: str, more_text: str) -> bool:
    """Whether it has capitals that no sentence's start explains, or is run as a command.

    `more_text` is read only if `text` leaves it open.
    """
    if phrase == phrase.lower():
        return text.count(f"`{phrase} ") + text.count(f"\n$ {phrase} ") >= _FEWEST_USES and f"{phrase}s" not in text
    if _IDENTIFIER.match(phrase):
        return False
    if any(word[1:] != word[1:].lower() and "-" not in word for word in phrase.split()):
        return True
    inside, lowered = capitals(phrase, text)
    if inside <= lowered < _FEWEST_USES:
        inside, lowered = capitals(phrase, more_text)
    return inside > lowered


def capitals(phrase: str, text: str) -> tuple[int, int]:
    """How often it stands inside a sentence with its capitals, and how often without."""
    inside = sum(bool(_IN_A_SENTENCE.search(before)) for before in _before_each(phrase, text))
    return inside, sum(before.endswith(" ") for before in _before_each(phrase.lower(), text))


def is_action(phrase: str, text: str) -> bool:
    """Whether an English phrase is a clause, as `tests passing` is, or begins or ends with a verb or an adverb."""
    words = phrase.split()
    return bool(_CLAUSE.search(phrase) or _NO_THING.search(words[-1])) or any(
        _is_verb(word, text) for word in {words[0], words[-1]}
    )


def _is_verb(word: str, text: str) -> bool:
    if not (word.isascii() and word.replace("-", "").isalpha() and word.islower()):
        return False
    befores = list(_before_each(word, text.lower()))
    acts, things = (sum(bool(sign.search(each)) for each in befores) for sign in (_BEFORE_A_VERB, _BEFORE_A_THING))
    acts += sum(bool(_BEFORE_A_PARTICIPLE.search(each)) for each in befores if word.endswith("ing"))
    return acts > things


def whole(phrase: str, text: str) -> str:
    """The phrase with whatever always comes before it: `Better Ralph` for `Ralph`, `零回滚率` for `滚率`."""
    if phrase[0].isupper():
        return (_always_before(_CAPITALISED_WORD, phrase, text) or "") + phrase
    if not is_chinese(phrase[0]):
        return phrase
    if len(phrase) > 2 and _always_before(_NUMBER, phrase, text) is not None:
        return phrase[1:]  # it began with what a number counts
    for _ in range(_LONGEST_GROWTH):
        phrase = (_always_before(_HAN_IN_A_WORD, phrase, text) or "") + phrase
    return phrase


def plural(phrase: str, text: str) -> str:
    """In the plural, if the text has one: `webhooks`."""
    forms = (phrase + "s", phrase + "es", phrase[:-1] + "ies") if phrase.isascii() and phrase[-1] != "s" else ()
    return next((form for form in forms if any(_before_each(form, text)) and not is_action(form, text)), phrase)


def without_capitals(phrase: str) -> str:
    """Less those of a title. Words such as `DOM` and `GitHub` keep theirs."""
    if phrase[0].islower():
        return phrase
    return " ".join(word.lower() if word[1:] == word[1:].lower() else word for word in phrase.split(" "))


def _always_before(pattern: re.Pattern[str], phrase: str, text: str) -> str | None:
    found = Counter(match[0] if (match := pattern.search(before)) else None for before in _before_each(phrase, text))
    [(usual, count)] = found.most_common(1) or [(None, 0)]
    return usual if count >= max(_FEWEST_USES, _NEARLY_ALWAYS * found.total()) else None


def _before_each(phrase: str, text: str) -> Iterator[str]:
    """What stands before each use of it that is not a part of a longer word."""
    at = -1
    while (at := text.find(phrase, at + 1)) >= 0:
        before, after = text[max(at - _CONTEXT, 0) : at] or "\n", text[at + len(phrase) : at + len(phrase) + 1]
        if not (phrase.isascii() and _IN_A_WORD.intersection((before[-1], after))):
            yield before
