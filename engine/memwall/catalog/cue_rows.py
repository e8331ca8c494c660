"""What calls a memory up unasked: the errors that it has met, the files that it names and its globs."""

from typing import NamedTuple

from memwall.catalog.cues import KEY_WORDS
from memwall.catalog.database import Database
from memwall.vault.note import Reading
from memwall.vault.quoted_errors import Quote, quoted_errors
from memwall.vault.triggers import triggers


class Cues(NamedTuple):
    triggers: list[tuple[str, str]]
    quotes: list[Quote]


def cues_of(reading: Reading, is_entry: bool = False) -> Cues:
    return Cues(list(triggers(reading, is_entry)), quoted_errors(reading))


def add_cues(database: Database, path: str, cues: Cues) -> None:
    """For a memory that has none in the catalog."""
    if cues.triggers:
        database.many("INSERT INTO triggers VALUES (?, ?, ?)", ((path, *each) for each in cues.triggers))
    for words, end, verbatim in cues.quotes:
        database.rows("INSERT INTO quotes VALUES (NULL, ?, ?, ?, ?)", path, " ".join(words), end, verbatim)
        [(quote,)] = database.rows("SELECT last_insert_rowid()")
        # Any run of five words holds one of these.
        keys = {" ".join(words[at : at + KEY_WORDS]) for at in range(0, max(len(words) - KEY_WORDS, 0) + 1, KEY_WORDS)}
        database.many("INSERT INTO quote_keys VALUES (?, ?)", ((key, quote) for key in keys))
