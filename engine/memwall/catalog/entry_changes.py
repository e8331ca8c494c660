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
    kept: list[str]
    fresh: list[Fresh]
    left: dict[str, str]  # the addresses whose text is no longer there, each with the id above it
    is_known: bool  # the file was a collection already

    @property
    def entries(self) -> int:
        return len(self.kept) + len(self.fresh)


def entry_changes(database: Database, path: str, reading: Reading, config: Config, afresh: bool) -> EntryChanges | None:
    """None if the file is no collection. The entries that have only shifted get their new lines here."""
    if not (pieces := pieces_of(path, reading, config)):
        return None
    query = "SELECT path, stamp, line, end FROM entries JOIN lines USING (path) WHERE file = ? ORDER BY line"
    known = database.rows(query, path)
    if len(pieces) == 1 and not known and needs_several(path, reading, config) and not _had_entries(database, path):
        return None
    waiting = defaultdict(list)
    for row in () if afresh else reversed(known):
        waiting[row[1]].append(row)
    inherited, secrets, shift = _inherited(reading), _secrets(reading, pieces), reading.body_line - 1
    kept, fresh, shifted = [""], [], []
    for piece in pieces:
        lines, held = (piece.line + shift, piece.end + shift), secrets.get(piece.line, ())
        stamp = rows.digest(f"{inherited}{piece._replace(line=0, end=0)[:]}{len(held)}".encode(errors="replace"))
        if same := waiting.get(stamp):
            kept.append((row := same.pop())[0])
            shifted += [(*lines, row[0])] if row[2:] != lines else []
            continue
        entry = read_entry(piece, path, reading, config)
        entry = entry._replace(details=entry.details._replace(secrets=held))
        like = likeness(entry.body, entry.details.headings)
        fresh.append(Fresh(entry, range(lines[0], lines[1] + 1), stamp, like, split_address(kept[-1])[1]))
    database.many("UPDATE lines SET line = ?, end = ? WHERE path = ?", shifted)
    left, above, staying = {}, "", set(kept)
    for old, *_ in known:
        if old in staying:
            above = old
        else:
            left[old] = split_address(above)[1]
    return EntryChanges(kept[1:], fresh, left, bool(known))


def _had_entries(database: Database, path: str) -> bool:
    """A collection that has shrunk to one entry stays one, on every clone."""
    return bool(database.rows("SELECT 1 FROM warmth WHERE key > ?1 || '#' AND key < ?1 || '$' LIMIT 1", nfc(path)))


def _inherited(file: Reading) -> str:
    """Stands for all that an entry takes from its file."""
    stated = (file.kind, file.tier, file.importance, file.pinned, file.private, file.archived, file.project, file.scope)
    return rows.digest(ascii((stated, file.details.fields, file.details.why)).encode())


def _secrets(file: Reading, pieces: list[Piece]) -> dict[int, tuple[SecretAt, ...]]:
    """By each piece's first line, the secrets that close it: its own, or any that stands in no entry."""
    if not file.details.secrets:
        return {}
    shift = file.body_line - 1
    own = {p.line: tuple(s for s in file.details.secrets if p.line <= s.line - shift <= p.end) for p in pieces}
    stray = tuple(sorted(set(file.details.secrets).difference(*own.values())))
    return {p.line: own[p.line] or stray or (file.details.secrets[:1] if MASK in p.text else ()) for p in pieces}
