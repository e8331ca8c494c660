"""What an agent wants done and only a person may do. A proposal waits in the ledger, and audit lists it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.heat.events import Event
from memwall.system.errors import Held, UsageError, newer_format
from memwall.text.strings import digest
from memwall.vault.secrets import mask
from memwall.writing import new_notes
from memwall.writing.new_notes import NewNote

FORMAT = 1
LONGEST = 20_000
CHANGES = ("create", "update", "supersede", "promote")
SUCCESSOR = "successor"  # the change that names two memories, and has no text
WAITING = "Only a person can confirm this, so it waits in the review queue as {}. Tell the user."
CHANGES_IDENTITY = "This changes identity, which opens every agent's brief."


class Proposal(NamedTuple):
    """`paths` is the note to update or supersede, the cases to promote, or a memory and then its successor."""

    id: str
    change: str
    memo: NewNote
    paths: tuple[str, ...]
    agent: str
    time: float


def propose(catalog: Catalog, change: str, memo: NewNote, paths: Iterable[str] = ()) -> str:
    """Leave a proposal, and return the id of its finding. Proposing the same thing again adds nothing."""
    memo, paths = memo.tidied(), sorted(set(paths))
    if len(memo.text) > LONGEST:
        raise UsageError(f"A proposal may have {LONGEST:,} characters", "Shorten it: a person has to read it.")
    if secrets := memo.secrets(_allowed(catalog)):
        raise Held(f"The proposal holds a secret ({secrets[0].rule})", "Say where the secret is kept instead.")
    name = digest(change, memo, paths)
    with Action(catalog, f"propose {memo.heading}") as action:
        if all(waiting.id != name for waiting in proposals(catalog)):
            stated = {key: value for key, value in memo._asdict().items() if value}
            action.record("proposal", format=FORMAT, proposal=name, change=change, **stated)
            for path in paths:  # an event of its own follows its note through renames
                action.record("proposal_note", path, proposal=name)
    return digest("proposal", name)


def propose_successor(catalog: Catalog, old: str, new: str) -> str:
    """Propose that the memory at `new` takes over from the one at `old`."""
    name = digest(SUCCESSOR, old, new)
    with Action(catalog, f"propose a successor to {old}") as action:
        if all(waiting.id != name for waiting in proposals(catalog)):
            action.record("proposal", old, format=FORMAT, proposal=name, change=SUCCESSOR)
            action.record("proposal_note", old, proposal=name)
            action.record("proposal_note", new, proposal=name, successor=True)
    return digest("proposal", name)


def propose_rule(catalog: Catalog, title: str, text: str, paths: Iterable[str] = ()) -> str:
    """Propose a rule that takes over from the cases at `paths`, if any are given."""
    with Action(catalog):
        cases = [new_notes.target(catalog, path) for path in paths]
        if others := [note.path for note in cases if note.kind != "case" or note.state == "archived"]:
            raise UsageError(f"{others[0]} is not a case, or is archived", "Name the cases that the rule sums up.")
        return propose(catalog, "promote" if cases else "create", NewNote(text, "rule", title), (n.path for n in cases))


def proposals(catalog: Catalog) -> list[Proposal]:
    """Every proposal made, answered or not, oldest first."""
    notes: dict[object, set[tuple[bool, str]]] = {}
    for event in catalog.whole.events("proposal_note"):
        notes.setdefault(str(event.data.get("proposal")), set()).add(("successor" in event.data, event.path))
    made = (found for event in reversed(catalog.events("proposal")) for found in _read(catalog, event))
    latest = {
        found.id: found._replace(paths=tuple(path for _, path in sorted(notes.get(found.id, ())))) for found in made
    }
    names = catalog.names()
    return [found for found in latest.values() if names.knows(*found.paths)]


def _read(catalog: Catalog, event: Event) -> Iterator[Proposal]:
    """The ledger may come from another machine, or a bad merge: an event that makes no sense is passed over."""
    data: dict[str, Any] = event.data
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise newer_format("A proposal in the ledger", data["format"])
    if data.get("change") == SUCCESSOR:
        yield Proposal(str(data.get("proposal")), SUCCESSOR, NewNote(""), (), event.actor, event.time)
        return
    text, kind, title, project = (
        mask(str(data.get(key, "")), _allowed(catalog), str(data.get("title")))
        for key in ("text", "kind", "title", "project")
    )
    tags, when = (tuple(map(str, data[key])) if isinstance(data.get(key), list) else () for key in ("tags", "when"))
    try:
        memo = NewNote(text, kind, title, data.get("importance"), project, tags, when).tidied()
    except UsageError:
        return
    if data.get("change") in CHANGES:
        yield Proposal(str(data.get("proposal")), data["change"], memo, (), event.actor, event.time)


def _allowed(catalog: Catalog) -> tuple[str, ...]:
    return catalog.vault.config.allow_secrets
