"""Writing the rows of a note or an entry."""

import hashlib
import json
from collections.abc import Collection
from typing import TYPE_CHECKING

from memwall.catalog.cues import forget_cues
from memwall.catalog.database import AMONG, Database, among
from memwall.text.strings import nfc

if TYPE_CHECKING:
    from memwall.catalog.dating import Dates
    from memwall.vault.note import Reading


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def put_text(database: Database, path: str, reading: "Reading") -> None:
    details = json.dumps(reading.details)
    database.rows("REPLACE INTO texts VALUES (?, ?, ?, ?)", path, reading.body_line, details, reading.body)


def put_note(
    database: Database, path: str, reading: "Reading", dates: "Dates", inode: int = 0, entries: int = 0
) -> None:
    facts = (reading.title, reading.kind, reading.tier, reading.importance, reading.pinned, reading.private)
    more = (bool(reading.details.secrets), reading.archived, reading.project, reading.scope, reading.summary)
    row = (path, nfc(path), *facts, *more, reading.tokens, *dates, reading.prose_hash, inode, entries, reading.lesson)
    database.rows(f"REPLACE INTO notes VALUES ({', '.join('?' * len(row))})", *row)
    database.rows("DELETE FROM gone WHERE key = ?", nfc(path))


def remove(database: Database, paths: Collection[str]) -> None:
    """A memory's dates outlast it, since it may come back, or turn up under another name."""
    removed, remembered = among(paths), "key, prose_hash, dated, born, changed, declared, local, private, scope"
    database.rows(f"REPLACE INTO gone SELECT {remembered} FROM notes WHERE path {AMONG}", removed)
    for table in ("notes", "texts", "entries", "lines"):
        database.rows(f"DELETE FROM {table} WHERE path {AMONG}", removed)
    forget_cues(database, paths)


def signs(prose_hash: str, likeness: str, private: bool) -> dict[str, str]:
    """What an event holds so that its entry is known again. Of a private one, that is no sketch of its words."""
    return {"hash": prose_hash, "like": likeness.partition(":")[0] + ":" if private else likeness}
