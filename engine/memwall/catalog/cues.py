"""Finding memories by the errors that they quote, and keeping the file of triggers level with the catalog."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from memwall.catalog.database import AMONG, Database, among
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there, write_atomically
from memwall.vault.trigger_file import GLOB, NAME, split_globs

KEY_WORDS = 3
QUOTES_BY_KEY = (
    f"SELECT path, words, end, verbatim FROM quotes WHERE id IN (SELECT quote FROM quote_keys WHERE key {AMONG})"
)
_MARKED = """SELECT path, marks FROM warmth JOIN notes USING (key) WHERE marks LIKE '%"when"%'"""
_LINES = "SELECT group_concat(char(10) || name || char(9) || written || char(9) || path, '') FROM triggers"


def forget_cues(database: Database, paths: Iterable[str]) -> None:
    gone = among(paths)
    database.rows(f"DELETE FROM quote_keys WHERE quote IN (SELECT id FROM quotes WHERE path {AMONG})", gone)
    for table in ("quotes", "triggers"):
        database.rows(f"DELETE FROM {table} WHERE path {AMONG}", gone)


def trigger_lines(database: Database) -> bytes:
    lines = [database.rows(_LINES)[0][0] or ""]
    for path, marks in database.rows(_MARKED):
        when = json.loads(marks).get("when") or []
        globs = split_globs(map(str, when if isinstance(when, list) else [when]))
        lines += [f"\n{GLOB}\t{glob}\t{path}" for glob in globs]
    return "".join(lines).encode(errors="replace")


def write_triggers(database: Database, cache: Path) -> None:
    """Where the cache cannot be written, the catalog has said so already."""
    with suppress(MemwallError):
        if not database.in_memory and (lines := trigger_lines(database)) != read_if_there(cache / NAME):
            write_atomically(cache / NAME, lines)
