"""Merging a near-duplicate into the note that is kept: whatever only it says is carried over, as it was written."""

import re
from collections import defaultdict
from collections.abc import Iterable

from memwall.audit.contexts import said_in
from memwall.audit.inspection import Inspection
from memwall.catalog import Catalog, Note
from memwall.catalog.access import may_copy
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.dates import day_of
from memwall.writing.reconcile.spelling import spelt_alike
from memwall.writing.reconcile.statements import Statement, addition, statements


def lasting_first(seen: Inspection, notes: Iterable[Note], oldest: bool = True) -> list[Note]:
    """With the one to keep first: the one that fewer may read, else that a host loads, else the more lasting one."""

    def standing(n: Note) -> tuple[float, ...]:
        closed = not n.private, not n.scope, not n.secret
        return *closed, not seen.is_loaded(n.file), not n.pinned, -n.half_life, n.born * oldest

    return sorted(notes, key=standing)


def can_merge(seen: Inspection, kept: Note, other: Note) -> bool:
    """An entry takes in only what would stay part of it: no heading, and nothing at all if it is a table's row."""
    if not seen.editable(kept, other) or other.secret or not may_copy(other, kept):
        return False
    if not kept.entry:
        return True
    body = seen.texts[kept.path].body
    extra = _only_in(said_in(other, seen.texts[other.path].body), said_in(kept, body))
    is_row = "\n" not in body and body.lstrip().startswith("|")
    return not extra or not (is_row or any(block.level for block in parse(extra).outermost))


def carry_over(catalog: Catalog, action: Action, kept: Note, other: Note) -> None:
    if other.secret or not may_copy(other, kept):
        raise MemwallError(f"{other.path} is no longer open to all who read {kept.path}", "Run the audit again.")
    texts = catalog.texts([kept.path, other.path])
    if extra := _only_in(said_in(other, texts[other.path].body), said_in(kept, texts[kept.path].body)):
        # Under a bare date it would pass for a correction, and lead the lesson.
        action.append(kept.path, addition(f"+ {day_of(catalog.vault.now())}", extra))


def _only_in(body: str, kept: str) -> str:
    """The blocks of `body` that say something new, each under its heading or lead-in: "Never:" may be all it means."""
    known: dict[object, list[Statement]] = defaultdict(list)
    for statement in statements(markdown.prose(kept)):
        known[statement.keys, statement.denied].append(statement)
    said = statements(body)
    said = said[1:] if said and said[0].role == "title" else said
    fresh = {new.line for new in said if not any(spelt_alike([new], [old]) for old in known[new.keys, new.denied])}
    frames = {each.line for each in said if each.role in ("frame", "title")}
    carried: list[str] = []
    frame: list[str] = []
    document = parse(body)
    for outer in document.outermost:
        numbers, block = range(outer.line, outer.end + 1), document.source(outer.line, outer.end)
        if not fresh.isdisjoint(numbers) or (re.search(r"(?<!~)~~[^~]", block) and block not in kept):
            carried += [*frame * (numbers[0] not in frames), block]
            frame = []
        elif not frames.isdisjoint(numbers):
            frame = [block]
    return "\n\n".join(carried)
