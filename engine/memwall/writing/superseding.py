"""Letting one memory take over from another, when both are already written."""

from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.system.errors import MemwallError, UsageError
from memwall.writing import filing, new_notes
from memwall.writing.proposals import CHANGES_IDENTITY, WAITING, propose_successor

_LASTING = ("identity", "rule")


class Supersession(NamedTuple):
    """`action` is "superseded"; or, with no path, "unconfirmed" or "proposed"."""

    action: str
    message: str
    path: str | None = None  # the memory that took over
    superseded: str | None = None  # the address of the one that is now archived
    finding: str | None = None  # a proposal's id in the review queue
    entry: str = ""  # its id, where an entry of the file at `path` took over


def supersede(catalog: Catalog, old: str, new: str, confirmed: bool = False) -> Supersession:
    """Archive `old` with a link to `new`. A person's change of identity needs `confirmed`; an agent only proposes."""
    with Action(catalog):
        retired, successor = new_notes.target(catalog, old), catalog.note(new)
        _require_fit(retired, successor)
        if not catalog.vault.by_person:
            name = propose_successor(catalog, retired.path, successor.path)
            return Supersession("proposed", WAITING.format(name), finding=name)
        if retired.kind == "identity" and not confirmed:
            return Supersession("unconfirmed", CHANGES_IDENTITY)
        _take_over(catalog, retired, successor)
    message = f"{retired.path} is archived, and links to {successor.path}"
    return Supersession("superseded", message, successor.file, retired.path, entry=successor.entry)


def _require_fit(old: Note, new: Note) -> None:
    if old.path in (new.path, new.file) or new.path == old.file:
        raise UsageError(f"{old.path} cannot be superseded by itself", "Name two memories; an entry is PATH#ID.")
    if "daily" in (old.kind, new.kind):
        cure = "Save what now holds as a note of its own, with `memwall remember`."
        raise MemwallError("A day's log is a record: it neither supersedes nor is superseded", cure)
    if new.state == "archived":
        raise MemwallError(f"{new.path} is archived", "Name the old memory first, or `memwall unarchive` this one.")


def _take_over(catalog: Catalog, old: Note, new: Note) -> None:
    """The successor gets what kept the old one before agents, so that they do not come to know less."""
    with Action(catalog, f"supersede {old.path}") as action:
        may_link = (new.private or not old.private) and old.scope in ("", None, new.scope)
        has_link = "supersedes" in catalog.details([new.path])[new.path].fields
        gains = {
            "supersedes": may_link and not has_link and filing.link_from(catalog.vault, new.path, old.path),
            "kind": old.kind in _LASTING and new.kind not in _LASTING and old.kind,
            "importance": old.importance > max(new.importance, 3) and old.importance,
            "pinned": old.pinned and not new.pinned,
        }
        if gained := {key: value for key, value in gains.items() if value}:
            action.set_fields(new.path, gained)
        new_notes.retire(catalog, old.path, new.path)
        action.use([new.path], "wake")
