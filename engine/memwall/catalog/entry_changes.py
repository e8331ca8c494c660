"""What has changed among the entries of one file. Those that are as they were are not read again."""

from collections import defaultdict
from typing import NamedTuple

from memwall.catalog import rows
from memwall.catalog.database import Database
from memwall.catalog.entry_ids import likeness
from memwall.text.addresses import split_address
from memwall.text.strings import nfc
from memwall.vault.config import Config
from memwall.vault.entries import Piece, needs_several, pieces_of, read_entry
from memwall.vault.note import Reading
from memwall.vault.records import SecretAt
from memwall.vault.secrets import MASK


class Fresh(NamedTuple):
    """An entry that is new or changed."""

    reading: Reading
    lines: range  # in the file
    stamp: str
    likeness: str
    after: str  # the id of the last unchanged entry above it


class EntryChanges(NamedTuple):
    entries: int  # how many the file has now
    fresh: list[Fresh]
    left: dict[str, str]  # the addresses whose text is no longer there, each with the id above it
    is_known: bool = True  # the file was a collection already


class Known(NamedTuple):
    path: str
    stamp: str
    line: int
    end: int


def entry_changes(database: Database, path: str, reading: Reading, config: Config, afresh: bool) -> EntryChanges | None:
    """None if the file is no collection. The entries that have only shifted get their new lines here."""
    if not (pieces := pieces_of(path, reading, config)):
        return None
    known = known_entries(database, path)
    is_known = bool(known) or _has_under(database, "gone", path)
    # A collection that has shrunk to one entry stays one, on every clone.
    if (
        len(pieces) == 1
        and needs_several(path, reading, config)
        and not (known or _has_under(database, "warmth", path))
    ):
        return None
    known = [row._replace(stamp="") for row in known] if afresh else known
    return compare(database, path, reading, config, pieces, known)._replace(is_known=is_known)


def known_entries(database: Database, path: str, first: int = 0, last: int = 2**62) -> list[Known]:
    """Those that begin within these lines, in order."""
    query = """SELECT path, stamp, line, end FROM lines JOIN entries USING (path)
        WHERE path > ?1 || '#' AND path < ?1 || '$' AND line BETWEEN ?2 AND ?3 AND file = ?1 ORDER BY line"""
    return list(map(Known._make, database.rows(query, path, first, last)))


def stamps(file: Reading, pieces: list[Piece]) -> list[str]:
    """For each piece, a value that changes whenever it has to be read again."""
    fields = {key: value for key, value in file.details.fields.items() if not value[:4].isdigit()}  # not `updated`
    stated = (file.kind, file.tier, file.importance, file.pinned, file.private, file.archived, file.project, file.scope)
    inherited = rows.digest(ascii((stated, fields, file.details.why, file.details.verified)).encode())
    secrets = _secrets(file, pieces)
    said = (f"{inherited}{piece.text}{piece[3:]}{len(secrets.get(piece.line, ()))}" for piece in pieces)
    return [rows.digest(text.encode(errors="replace")) for text in said]


def compare(
    database: Database, path: str, reading: Reading, config: Config, pieces: list[Piece], known: list[Known]
) -> EntryChanges:
    """What became of the `known` entries, whose place these pieces now have."""
    waiting = defaultdict(list)
    for row in reversed(known):
        waiting[row.stamp].append(row)
    secrets, shift = _secrets(reading, pieces), reading.body_line - 1
    kept, fresh, shifted = [""], [], []
    for piece, stamp in zip(pieces, stamps(reading, pieces), strict=True):
        line, end = piece.line + shift, piece.end + shift
        if same := waiting.get(stamp):
            kept.append((row := same.pop()).path)
            shifted += [(line, end, row.path)] if (row.line, row.end) != (line, end) else []
            continue
        entry = read_entry(piece, path, reading, config)
        entry = entry._replace(details=entry.details._replace(secrets=secrets.get(piece.line, ())))
        like = likeness(entry.body, entry.details.headings)
        fresh.append(Fresh(entry, range(line, end + 1), stamp, like, split_address(kept[-1])[1]))
    database.many("UPDATE lines SET line = ?, end = ? WHERE path = ?", shifted)
    left, above, staying = {}, "", set(kept)
    for row in known:
        if row.path in staying:
            above = row.path
        else:
            left[row.path] = split_address(above)[1]
    return EntryChanges(len(pieces), fresh, left)


def _has_under(database: Database, table: str, path: str) -> bool:
    return bool(database.rows(f"SELECT 1 FROM {table} WHERE key > ?1 || '#' AND key < ?1 || '$' LIMIT 1", nfc(path)))


def _secrets(file: Reading, pieces: list[Piece]) -> dict[int, tuple[SecretAt, ...]]:
    """By each piece's first line, the secrets that close it: its own, or any that stands in no entry."""
    if not file.details.secrets:
        return {}
    shift = file.body_line - 1
    own = {p.line: tuple(s for s in file.details.secrets if p.line <= s.line - shift <= p.end) for p in pieces}
    stray = tuple(sorted(set(file.details.secrets).difference(*own.values())))
    return {p.line: own[p.line] or stray or (file.details.secrets[:1] if MASK in p.text else ()) for p in pieces}
