"""What accepting a finding does. Every fix runs inside the action that records the answer, and deletes nothing."""

from collections.abc import Callable
from typing import NamedTuple

from memwall.audit import links, merging, splitting
from memwall.audit.finding import Finding
from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.promotion import skills
from memwall.promotion.rules import add_to_rule, promote
from memwall.system.errors import MemwallError
from memwall.text.dates import day_of
from memwall.text.decode import LEGACY, decode
from memwall.writing import new_notes, proposals


class Fix(NamedTuple):
    """`effect` is worded with the finding's facts, and its `first` and `second` paths."""

    effect: str
    run: Callable[[Catalog, Action, Finding], object]
    retires: int | None = None  # which of the finding's paths it archives


def effect(found: Finding, fix: str) -> str:
    if found.members:
        return f"{fix} each of the {sum(fix in member.fixes for member in found.members):,}"
    first, second, *_ = (*found.paths, "", "")
    return FIXES[fix].effect.format(first=first, second=second, **found.facts)


def _notes(catalog: Catalog, found: Finding) -> list[Note]:
    """The queue may have been on the screen for a while."""
    notes = {note.path: note for note in catalog.notes(found.paths) if note.state != "archived"}
    if gone := [path for path in found.paths if path not in notes]:
        raise MemwallError(f"{gone[0]} has been moved or archived since the audit", "Run the audit again.")
    return [notes[path] for path in found.paths]


def _dated(key: str) -> Callable[[Catalog, Action, Finding], None]:
    def run(catalog: Catalog, action: Action, found: Finding) -> None:
        action.set_fields(_notes(catalog, found)[0].path, {key: day_of(catalog.vault.now())})

    return run


def _wake(catalog: Catalog, action: Action, found: Finding) -> None:
    action.use([note.path for note in _notes(catalog, found)], "wake")


def _superseding(loser: int) -> Callable[[Catalog, Action, Finding], None]:
    def run(catalog: Catalog, action: Action, found: Finding) -> None:
        notes = _notes(catalog, found)
        new_notes.retire(catalog, notes[loser].path, notes[1 - loser].path)
        action.use([notes[1 - loser].path], "wake")

    return run


def _merge(catalog: Catalog, action: Action, found: Finding) -> None:
    merging.merge(catalog, *_notes(catalog, found))


def _split(catalog: Catalog, action: Action, found: Finding) -> None:
    splitting.split(catalog, _notes(catalog, found)[0])


def _relink(catalog: Catalog, action: Action, found: Finding) -> None:
    links.relink(catalog, _notes(catalog, found)[0].path, found.facts["meant"])


def _convert(catalog: Catalog, action: Action, found: Finding) -> None:
    path = found.paths[0]
    decoded = decode(action.read(path) or b"")
    if LEGACY.get(decoded.encoding) != found.facts["encoding"] or "\ufffd" in decoded.text:
        raise MemwallError(f"{path} has changed since the audit", "Run the audit again.")
    action.put(path, decoded.text.encode())


def _join(catalog: Catalog, action: Action, found: Finding) -> None:
    add_to_rule(catalog, found.paths[0], found.paths[1:])


def _export(catalog: Catalog, action: Action, found: Finding) -> None:
    skills.export(catalog, found.paths[0])


def _carry_out(catalog: Catalog, proposal: proposals.Proposal) -> str:
    """Do what was proposed, and return the path of the note that holds it."""
    memo = proposal.memo
    if proposal.change == "create":
        return new_notes.create(catalog, memo)
    if proposal.change == "promote":
        return promote(catalog, proposal.paths, memo.heading, memo.text).path
    note = new_notes.target(catalog, proposal.paths[0] if proposal.paths else "")
    return (new_notes.add_to if proposal.change == "update" else new_notes.supersede)(catalog, memo, note)


def _apply(catalog: Catalog, action: Action, found: Finding) -> None:
    for proposal in proposals.proposals(catalog):
        if proposal.id == found.facts["proposal"]:
            _carry_out(catalog, proposal)
            return
    raise MemwallError("That proposal has been withdrawn", "Run the audit again.")


FIXES = {
    "verify": Fix("mark {first} as checked today", _dated("verified_at")),
    "archive": Fix("send {first} to the cold store", _dated("archived"), retires=0),
    "wake": Fix("wake {first}, so that it is hot again", _wake),
    "merge": Fix("add what only {second} says to {first}, and archive the former", _merge, retires=1),
    "supersede": Fix("keep {second}, and archive {first} with a link to it", _superseding(0), retires=0),
    "keep-older": Fix("keep {first}, and archive {second} with a link to it", _superseding(1), retires=1),
    "split": Fix("move its {sections} sections to notes of their own, leaving a link to each", _split),
    "relink": Fix("point the links at the notes shown", _relink),
    "convert": Fix("save {first} as UTF-8, with the text as it is shown", _convert),
    "join": Fix("add their lessons to {first}, and archive the cases", _join),
    "export": Fix("write the skill {name} into the vault; `memwall skill` then installs it", _export),
    "apply": Fix("write it as proposed", _apply),
}
