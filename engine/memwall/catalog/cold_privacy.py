"""A cold file is as closed as the file that it was trimmed from, even if that was closed after the trim."""

from contextlib import suppress

from memwall.catalog.database import Database
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.vault.note import NotANote, Reading, read_note
from memwall.vault.root import Vault


def as_closed_as_its_source(vault: Vault, reading: Reading) -> Reading:
    if not (source := reading.details.fields.get("trimmed_from")):
        return reading
    with suppress(MemwallError, NotANote):
        data = read_if_there(vault.locate(source))
        its = read_note(source, data, vault.config) if data else reading
        return reading._replace(private=reading.private or its.private, scope=its.scope or reading.scope)
    return reading._replace(private=True)


def cold_files_to_read_again(database: Database, path: str, reading: Reading) -> list[str]:
    """Those that were trimmed from a file whose readers have just changed. Call it before its row is replaced."""
    before = database.rows("SELECT private, scope FROM notes WHERE path = ?", path)
    if (before or [(False, "")]) == [(reading.private, reading.scope)]:
        return []
    query = """SELECT notes.path FROM notes JOIN texts USING (path), json_each(details)
        WHERE entries AND type = 'object' AND json_extract(value, '$.trimmed_from') = ?"""
    return [cold for (cold,) in database.rows(query, path)]
