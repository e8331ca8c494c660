"""Brings the wall's catalogues into line with its source: adds each new text, untranslated, and drops the unused.

usage: python tests/wall_words.py
"""

import ast

import polib

from memwall_tui.wall.language import LANGUAGES, LOCALES

CATALOGUES = [LOCALES / f"{language}.po" for language in LANGUAGES if language != "en"]


def texts_in_source():
    """The context, text and plural of each `tr`, `Phrase` and `phrases`, and of each label given to `key`."""
    found = set()
    for file in LOCALES.parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                texts = [getattr(argument, "value", None) for argument in call.args]
                named = {keyword.arg: getattr(keyword.value, "value", None) for keyword in call.keywords}
                if call.func.id in ("tr", "Phrase"):
                    found.add((named.get("context", ""), *[*texts, ""][:2]))
                elif call.func.id == "phrases":
                    found |= {("", text, "") for text in texts}
                elif call.func.id == "key":
                    found |= {("", text, "") for text in (*texts[2:], named.get("about"))}
    return {entry for entry in found if isinstance(entry[1], str)}


def identity(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def update(file):
    """Entries are kept in alphabetical order, so that two people's additions seldom conflict."""
    catalogue = polib.pofile(file, wrapwidth=120)
    known = {identity(entry): entry for entry in catalogue}
    catalogue[:] = [
        known.get((context, text, plural))
        or polib.POEntry(
            msgctxt=context or None, msgid=text, msgid_plural=plural, msgstr_plural={0: ""} if plural else {}
        )
        for context, text, plural in sorted(texts_in_source(), key=lambda entry: (entry[1].lower(), entry))
    ]
    catalogue.save(file)
    for entry in catalogue.untranslated_entries():
        print(f"{file}: translate {entry.msgid!r}")


if __name__ == "__main__":
    for each in CATALOGUES:
        update(each)
