"""Saying that a recall was wrong, which takes its use out of the ledger. The ledger never hears of the conversation."""

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.vault.root import require_person

_SLACK = 1.0  # seconds; the ledger rounds its times


def marked_wrong(catalog: Catalog, since: float) -> set[str]:
    """The uses, by the ids that they first had, whose recalls stand marked as wrong."""
    marks = (event.data.get("wrong") for event in catalog.events("retract", since=since - _SLACK))
    return {use for use in marks if use and isinstance(use, str)}


def mark_wrong(catalog: Catalog, path: str, use: str, time: float) -> None:
    """One step that can be undone. `use` is the event by which recalling `path` at `time` warmed it, or its rule."""
    require_person(catalog.vault.actor, "says that a recall was wrong")
    with Action(catalog, f"take back a wrong recall of {path}") as action:
        standing = [e for e in catalog.events("use", since=time - _SLACK) if use in (e.id, e.data.get("again"))]
        if not standing:
            raise MemwallError(
                f"That recall of {path} has no warmth left to take back", "If it was marked, `memwall undo` unmarks it."
            )
        action.concerns([path])
        for event in standing:
            action.retract(event, wrong=use)
