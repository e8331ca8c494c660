import string

import polib
import pytest

from memwall_tui.wall.language import Phrase, set_language, tr
from wall_words import CATALOGUES, identity, texts_in_source

CURE = "Run `python tests/wall_words.py`, and translate what it names."


def placeholders(text):
    return {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("file", CATALOGUES, ids=lambda file: file.stem)
def test_a_catalogue_has_every_text_and_no_other_with_the_same_placeholders(file):
    entries = polib.pofile(file, check_for_duplicates=True)
    assert {identity(entry) for entry in entries} == texts_in_source(), CURE
    assert [entry.msgid for entry in entries if not entry.translated()] == [], CURE
    for entry in entries:
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(translation) == placeholders(entry.msgid_plural or entry.msgid), entry.msgid


def test_plurals_and_contexts_follow_the_language():
    notes = Phrase("{n:,} note", "{n:,} notes")
    assert [notes(n=n) for n in (0, 1, 1.5, 2000)] == ["0 notes", "1 note", "1.5 notes", "2,000 notes"]
    try:
        set_language("zh")
        assert [notes(n=1), notes(n=2), tr("new"), tr("new", context="trend")] == ["1 条笔记", "2 条笔记", "新建", "新"]
    finally:
        set_language("en")
