"""The wall's own words, each written once in English, Chinese and Vietnamese."""

import os
from typing import Self

LANGUAGES = {"en": "English", "zh": "中文", "vi": "Tiếng Việt"}


class Phrase(str):
    """Call it for its text in the wall's language: `NOTES(n=3)`. English may give `singular|plural`, chosen by `n`.

    It is a `str`, so that a Textual binding can carry one as its description.
    """

    language = "en"
    forms: dict[str, str]

    def __new__(cls, en: str, zh: str, vi: str) -> Self:
        phrase = super().__new__(cls, en)
        phrase.forms = {"en": en, "zh": zh, "vi": vi}
        return phrase

    def __call__(self, **values: object) -> str:
        singular, _, plural = self.forms[Phrase.language].partition("|")
        return (plural if plural and values.get("n") != 1 else singular).format(**values)


def speak(language: str) -> None:
    """Choose the language of every phrase."""
    Phrase.language = language if language in LANGUAGES else "en"


def locale_language() -> str | None:
    """The language that the locale asks for, if the wall speaks it."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return name[:2] if name[:2] in LANGUAGES else None
