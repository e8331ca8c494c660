"""The wall's words. English stands in the source; each other language is one gettext catalogue in `locales/`."""

import gettext
import io
import os
from functools import cache
from pathlib import Path
from typing import Self

LANGUAGES = {"en": "English", "zh": "中文", "vi": "Tiếng Việt"}
LOCALES = Path(__file__).with_name("locales")

_language = "en"


def tr(text: str, plural: str = "", /, *, context: str = "", **values: object) -> str:
    """`text` in the wall's language, with `values` filled in. If it has a `plural`, the value `n` chooses the form.

    A `context` tells apart two uses of one English text that other languages word differently.
    """
    words, n = _catalogue(_language), values.get("n")
    if plural:
        count = 1 if n == 1 else n if isinstance(n, int) else 2  # gettext takes whole numbers only
        found = words.npgettext(context, text, plural, count) if context else words.ngettext(text, plural, count)
    else:
        found = words.pgettext(context, text) if context else words.gettext(text)
    return found.format(**values)


class Phrase(str):
    """`tr` for later, as in a table: it is translated each time that it is called with its values."""

    plural: str
    context: str

    def __new__(cls, text: str, plural: str = "", /, *, context: str = "") -> Self:
        phrase = super().__new__(cls, text)
        phrase.plural, phrase.context = plural, context
        return phrase

    def __call__(self, **values: object) -> str:
        return tr(str(self), self.plural, context=self.context, **values)


def phrases(*names: str) -> dict[str, Phrase]:
    """A table of names that are their own English."""
    return {name: Phrase(name) for name in names}


def current_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _language
    _language = language if language in LANGUAGES else "en"


def locale_language() -> str | None:
    """The language that the locale asks for, if the wall has it."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return name[:2] if name[:2] in LANGUAGES else None


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so there is no .mo file to build or to fall behind."""
    if language == "en":
        return gettext.NullTranslations()
    import polib

    return gettext.GNUTranslations(io.BytesIO(polib.pofile(LOCALES / f"{language}.po", encoding="utf-8").to_binary()))
