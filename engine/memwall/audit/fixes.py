"""What accepting a finding does. Every fix runs inside the action that records the answer, and deletes nothing."""

from memwall.audit import imported, merging, relinking, splitting
from memwall.audit.finding import Finding
from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.promotion import skills
from memwall.promotion.plans import carry_out, plan
from memwall.system.errors import MemwallError
from memwall.text.dates import day_of
from memwall.text.decode import LEGACY, decode
from memwall.writing import edits, new_notes, proposals
from memwall.writing.superseding import supersede
from memwall.writing.trimming.trim import trim_again
from memwall.writing.trimming.way_back import bring_back

FIXES = {  # worded with the finding's facts, and its `first`, `second` and all `others` but the first of its paths
    "verify": "mark {first} as checked today",
    "archive": "archive {first}",
    "unarchive": "bring the cases back, so that they can be promoted again",
    "wake": "wake {first}, so that it is hot again",
    "merge": "add what only {others} says to {first}, and archive the former",
    "supersede": "keep {second}, and archive {first} with a link to it",
    "keep-older": "keep {first}, and archive {second} with a link to it",
    "keep-first": "keep {first}, and archive the others with a link to it",
    "split": "move its {sections} sections to notes of their own, leaving a link to each",
    "relink": "point the links at the notes shown",
    "convert": "save {first} as UTF-8, with the text as it is shown",
    "take-source": "import what its source says now, and archive {first} with a link to that",
    "join": "add their lessons to {first}, and archive the cases",
    "back": "move it back under its heading in {source}",
    "trim-again": "take them out of {first} again; they stay in {cold}",
    "export": "write the skill {name} into the vault; `memwall skill` then installs it",
    "apply": "write it as proposed",
}
KEEPS = {"merge": 0, "keep-first": 0, "supersede": 1, "keep-older": 0}  # which of the finding's paths is not archived
RETIRES = {"archive", "take-source", *KEEPS}


def effect(found: Finding, fix: str) -> str:
    if found.members:
        return f"{fix} each of the {sum(fix in member.fixes for member in found.members):,}"
    first, second, *_ = (*found.paths, "", "")
    return FIXES[fix].format(first=first, second=second, others=" or ".join(found.paths[1:]), **found.facts)


def run_fix(catalog: Catalog, action: Action, found: Finding, fix: str) -> None:
    match fix:
        case "verify" | "archive":
            key = "verified_at" if fix == "verify" else "archived"
            action.set_fields(_notes(catalog, found)[0].path, {key: day_of(catalog.vault.now())})
        case "unarchive":
            edits.unarchive(catalog, found.paths)
        case "wake":
            action.use([note.path for note in _notes(catalog, found)], "wake")
        case "merge" | "keep-first" | "supersede" | "keep-older":
            others = _notes(catalog, found)
            kept = others.pop(KEEPS[fix])
            for retired in others:
                if fix == "merge":
                    merging.carry_over(catalog, action, kept, retired)
                new_notes.retire(catalog, retired.path, kept.path)
            action.use([kept.path], "wake")
        case "split":
            splitting.split(catalog, action, _notes(catalog, found)[0])
        case "relink":
            for note in _notes(catalog, found):
                relinking.relink(action, note.path, found.facts["meant"])
        case "convert":
            _convert(action, found)
        case "take-source":
            imported.take_source(catalog, action, _notes(catalog, found)[0].path)
        case "join":
            carry_out(catalog, plan(catalog, found.paths[1:], into=found.paths[0]))
        case "back":
            bring_back(catalog, found.paths[0])
        case "trim-again":
            trim_again(catalog, found.paths[0])
        case "export":
            skills.export(catalog, found.paths[0])
        case "apply":
            _apply(catalog, found.facts["proposal"])


def _notes(catalog: Catalog, found: Finding) -> list[Note]:
    """The finding's notes. It raises if one has been moved or archived since the audit."""
    notes = {note.path: note for note in catalog.notes(found.paths) if note.state != "archived"}
    if gone := [path for path in found.paths if path not in notes]:
        raise MemwallError(f"{gone[0]} has been moved or archived since the audit", "Run the audit again.")
    return [notes[path] for path in found.paths]


def _convert(action: Action, found: Finding) -> None:
    path = found.paths[0]
    decoded = decode(action.read(path) or b"")
    if LEGACY.get(decoded.encoding) != found.facts["encoding"] or "\ufffd" in decoded.text:
        raise MemwallError(f"{path} has changed since the audit", "Run the audit again.")
    action.put(path, decoded.text.encode())


def _apply(catalog: Catalog, proposal_id: str) -> None:
    proposal = next((each for each in proposals.proposals(catalog) if each.id == proposal_id), None)
    if proposal is None:
        raise MemwallError("That proposal has been withdrawn", "Run the audit again.")
    memo = proposal.memo
    if proposal.change == "create":
        new_notes.create(catalog, memo)
    elif proposal.change == proposals.SUCCESSOR:
        supersede(catalog, proposal.paths[0], proposal.paths[1], confirmed=True)
    elif proposal.change == "promote":
        carry_out(catalog, plan(catalog, proposal.paths, title=memo.heading, text=memo.text))
    else:
        note = new_notes.target(catalog, proposal.paths[0] if proposal.paths else "")
        (new_notes.add_to if proposal.change == "update" else new_notes.supersede)(catalog, memo, note)
