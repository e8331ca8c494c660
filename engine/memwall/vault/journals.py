"""The daily notes of Obsidian and Logseq: the day that a path stands for, and the path for a day."""

import posixpath
from collections.abc import Iterable
from datetime import date

from memwall.text.day_formats import LOCALES, read_day, spell_day
from memwall.text.strings import caseless
from memwall.vault.editors import Journal


def day_of_log(path: str, journals: Iterable[Journal]) -> float | None:
    """None if it is no daily note. One that has been filed in a subfolder, or out of one, still is."""
    for journal in journals:
        if name := journal.name_in(path):
            last = journal.format.rpartition("/")[2]
            if day := read_day(name, journal.format) or read_day(posixpath.basename(name), last):
                return day
    return None


def log_for(day: date, journal: Journal, paths: Iterable[str], language: str) -> str:
    """That day's note among `paths`, else a new path in the language of the latest one, else in `language`."""
    logs = sorted((date.fromtimestamp(found), path) for path in paths if (found := day_of_log(path, [journal])))
    if same := [path for found, path in logs if found == day]:
        return same[0]
    for earlier, path in logs[-1:]:
        written = caseless(journal.name_in(path) or "")
        fitting = [locale for locale in LOCALES if caseless(spell_day(earlier, journal.format, locale)) == written]
        language = language if language in fitting or not fitting else fitting[0]
    return posixpath.join(journal.folder, f"{spell_day(day, journal.format, language)}.md")
