"""Writing what calls a memory up unasked: the errors that it has met, the files that it names and its globs."""

from memwall.catalog.cues import KEY_WORDS, forget_cues
from memwall.catalog.database import Database, among
from memwall.vault.note import Reading
from memwall.vault.quoted_errors import quoted_errors
from memwall.vault.triggers import triggers


def put_cues(database: Database, path: str, reading: Reading | None, is_entry: bool = False) -> None:
    """A collection has no `reading` here, since its entries speak for it."""
    forget_cues(database, among([path]))
    if reading is None:
        return
    database.many("INSERT INTO triggers VALUES (?, ?, ?)", ((path, *each) for each in triggers(reading, is_entry)))
    for words, end, verbatim in quoted_errors(reading):
        row = (path, " ".join(words), end, verbatim)
        [(quote,)] = database.rows("INSERT INTO quotes VALUES (NULL, ?, ?, ?, ?) RETURNING id", *row)
        # Any run of five words holds one of these.
        keys = {" ".join(words[at : at + KEY_WORDS]) for at in range(0, max(len(words) - KEY_WORDS, 0) + 1, KEY_WORDS)}
        database.many("INSERT INTO quote_keys VALUES (?, ?)", ((key, quote) for key in keys))
