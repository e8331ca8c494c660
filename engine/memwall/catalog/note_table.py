"""The catalog's rows, as notes with heat at a given time."""

import os
import time
from collections.abc import Collection
from typing import Any

from memwall.catalog.database import AMONG, Database, among
from memwall.catalog.event_table import EventTable
from memwall.catalog.records import Note
from memwall.heat import model
from memwall.heat.warmth import Warmth
from memwall.system.errors import MemwallError
from memwall.text.dates import DAY
from memwall.text.strings import caseless, nfc
from memwall.vault.config import Config
from memwall.vault.kinds import KINDS
from memwall.vault.root import Vault
from memwall.vault.walk import why_not_a_note

_SELECT = """SELECT path, title, kind, tier, importance, pinned, private, secret, archived, project, scope, summary,
    tokens, dated, born, changed, last_used, days_used, seen FROM notes LEFT JOIN warmth USING (key)"""
_LAST_USED = 16


def notes_at(database: Database, vault: Vault, paths: list[str] | None) -> list[Note]:
    if paths is None:
        rows = database.rows(f"{_SELECT} ORDER BY path")
    else:
        rows = database.rows(f"{_SELECT} WHERE path {AMONG} ORDER BY path", among(paths))
    if vault.as_at is not None:
        rows = _before_later_uses(database, rows, vault.as_at)
    now, config = vault.now(), vault.config
    return [_note(row, now, config) for row in rows]


def written_later(database: Database, moment: float) -> set[str]:
    """The notes that did not exist yet at a past moment, going by their own dates, by git or by the ledger.

    A file's modification time tells only when it last changed, so a note with no other date is taken to be there.
    """
    if moment >= time.time():
        return set()
    created = {event.path for event in EventTable(database).select(("create",), None, moment, None, None)}
    rows = database.rows("SELECT path, key, local AND declared IS NULL FROM notes WHERE born > ?", moment)
    later = {key: path for path, key, undated in rows if not undated or key in created}
    used = EventTable(database).warmth(later, moment)
    return {path for key, path in later.items() if key not in used}


def note_named(database: Database, vault: Vault, given: str, hidden: Collection[str], explain: bool) -> str:
    """The path of the note that a user means. With `explain`, the error may say that a file is there but is no note."""
    is_text = given.encode("utf-8", "replace").decode() == given
    if is_text and given not in hidden and database.rows("SELECT 1 FROM notes WHERE path = ?", given):
        return given
    path = vault.relative(given)
    paths = [known for (known,) in database.rows("SELECT path FROM notes") if known not in hidden]
    wanted = caseless(path).removesuffix(".md") + ".md"
    fitting = (
        [known for known in paths if nfc(known) == nfc(path)]
        or [known for known in paths if caseless(known) == wanted]
        or [known for known in paths if caseless(known).endswith("/" + wanted)]
    )
    if len(fitting) == 1:
        return str(fitting[0])
    if fitting:
        raise MemwallError(f"{given} could be {' or '.join(fitting[:5])}", "Give its whole path.")
    if explain and path in hidden:
        raise MemwallError(f"{path} had not been written by then", "Look at a later time.")
    if explain and os.path.lexists(vault.root / path):
        why = why_not_a_note(vault, path) or "left out"
        raise MemwallError(f"{path} is not a note ({why})", "`memwall status` says what is left out, and why.")
    raise _not_found(path, paths)


def _not_found(path: str, paths: list[str]) -> MemwallError:
    import difflib

    close = difflib.get_close_matches(path, paths[:20_000], 1, 0.8)
    return MemwallError(
        f"There is no note {path}", f"Did you mean {close[0]}?" if close else "`memwall list` shows them all."
    )


def _before_later_uses(database: Database, rows: list[Any], moment: float) -> list[Any]:
    later = {nfc(row[0]) for row in rows if (row[_LAST_USED] or 0) > moment}
    if not later:
        return rows
    then = EventTable(database).warmth(later, moment)
    return [(*row[:_LAST_USED], *then.get(nfc(row[0]), Warmth())[:3]) if nfc(row[0]) in later else row for row in rows]


def _note(row: tuple[Any, ...], now: float, config: Config) -> Note:
    path, title, kind, tier, importance, pinned, private, secret, archived, project, scope, summary = row[:12]
    tokens, dated, born, changed, last_used, days_used, seen = row[12:]
    if seen and born < seen < born + DAY:  # the ledger is finer than a date, or a commit's whole seconds
        born, dated = seen, max(dated, seen)
    if last_used is None:
        last_used = dated if seen is None else min(dated, seen)
        if born <= now < last_used - DAY:  # looking back to before its last change
            last_used = born
    idle_days = max(now - last_used, 0) / DAY
    half_life = model.half_life(config.half_lives[tier], importance, days_used or 0, config.heat)
    heat = model.heat(idle_days, half_life)
    sleeps = model.can_sleep(kind, pinned)
    state = model.state(heat, sleeps, archived, config.heat)
    sleeps_in = (
        model.days_until(config.heat.dormant, half_life) - idle_days if sleeps and state in model.AWAKE else None
    )
    return Note(
        path, title, kind, KINDS[kind].layer, tier, state, heat, idle_days, days_used or 0, tokens, half_life,
        sleeps_in, last_used, min(born, last_used), changed, importance, bool(pinned), bool(private), bool(secret),
        project, scope, summary,
    )  # fmt: skip
