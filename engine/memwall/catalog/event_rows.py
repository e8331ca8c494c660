"""Events as rows of the catalog, and back."""

import json
import os
from collections.abc import Sequence
from typing import Any

from memwall.catalog.database import Database
from memwall.heat.events import Event
from memwall.heat.ledger import LEDGER
from memwall.heat.moves import Move, Moves

SELECT = "SELECT id, time, type, path, actor, data, day FROM events"
NO_USE = "type != 'use'"  # the index of types leaves out the many uses, and serves only a query that says so
_INSERT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_UPSERT = f"{_INSERT} ON CONFLICT (id) DO UPDATE SET source = excluded.source WHERE source NOT LIKE '{LEDGER}/%'"
_as_json = json.JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":")).encode


def insert(database: Database, events: Sequence[Event], source: str, in_bulk: bool = False) -> Sequence[Event]:
    """Returns those that were not there yet. One that only went to another file keeps its row.

    During a bulk load, all are taken for new.
    """
    try:
        rows = _rows(events, source)
    except ValueError:
        rows = _rows(events := list(map(_without_nan, events)), source)
    last = last_row(database)
    database.many(_INSERT if in_bulk else _UPSERT, rows)
    if last_row(database) == last + len(rows):
        return events
    return as_events(database.rows(f"{SELECT} WHERE rowid > ?", last))


def last_row(database: Database) -> int:
    return int(database.rows("SELECT ifnull(max(rowid), 0) FROM events")[0][0])


def as_events(rows: list[Any]) -> list[Event]:
    """Of the rows that `SELECT` gives. One call to the JSON parser serves all: a well-used note has thousands."""
    parsed = json.loads(f"[{','.join(row[5] for row in rows)}]")
    return [Event._make((*row[:5], data, row[6])) for row, data in zip(rows, parsed, strict=True)]


def moves_in(database: Database) -> Moves:
    rows = database.rows(f"SELECT time, json_extract(data, '$.was'), path FROM events WHERE type = 'move' AND {NO_USE}")
    return Moves(
        (Move(*row) for row in rows if isinstance(row[1], str)),
        lambda key: bool(database.rows("SELECT 1 FROM notes WHERE key = ?", key)),
    )


def _rows(events: Sequence[Event], source: str) -> list[tuple[Any, ...]]:
    """One call to the JSON encoder serves all, with a random word between them at which its text is cut."""
    between = os.urandom(8).hex()
    texts = _as_json([part for event in events for part in (event.data, between)])[1:].split(f',"{between}"')
    return [
        (event_id, time, kind, path, actor, text.lstrip(","), day, source, woke)
        for (event_id, time, kind, path, actor, data, day), text in zip(events, texts, strict=False)
        for woke in [1 if data.get("woke") is True and kind == "use" else 0]  # the driver is slow to bind a bool
    ]


def _without_nan(event: Event) -> Event:
    """SQLite's JSON has no such number."""
    try:
        _as_json(event.data)
    except ValueError:
        return event._replace(data={})
    return event
