"""Agents' proposals, as findings."""

from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, preview, quote
from memwall.text.strings import counted
from memwall.writing.new_notes import DEFAULT_KIND
from memwall.writing.proposals import SUCCESSOR, Proposal, proposals

_GONE = " A note that it names has since been superseded, archived or removed."


def proposed(seen: Inspection) -> Iterator[Finding]:
    return ((_succession if each.change == SUCCESSOR else _finding)(seen, each) for each in proposals(seen.catalog))


def _succession(seen: Inspection, proposal: Proposal) -> Finding:
    """The proposal that one written memory takes over from another."""
    notes = [seen.notes[path] for path in proposal.paths if path in seen.notes]
    possible = len(notes) == 2 and notes[1].state != "archived" and not seen.details[notes[0].path].superseded_by
    titles, texts = {note.path: note.title for note in notes}, seen.catalog.texts(proposal.paths)
    old, new, *_ = *(titles.get(path, path) for path in proposal.paths), "", ""
    before, after, *_ = *(preview(texts[path].body) if path in texts else "" for path in proposal.paths), "", ""
    return finding(
        "proposal",
        "high",
        proposal.paths,
        f"{proposal.agent or 'An agent'} proposes to supersede “{old}” with “{new}”.{'' if possible else _GONE}",
        about=proposal.id,
        evidence=[quote(note.path, note.line, note.summary) for note in notes],
        fixes=["apply"] if possible else [],
        marks=[proposal.id],
        proposal=proposal.id,
        agent=proposal.agent,
        change=proposal.change,
        note_kind=notes[0].kind if notes else DEFAULT_KIND,
        title=old,
        before=before,
        after=after,
    )


def _finding(seen: Inspection, proposal: Proposal) -> Finding:
    memo, notes = proposal.memo, [seen.notes[path] for path in proposal.paths if path in seen.notes]
    target = notes[0] if notes and proposal.change in ("update", "supersede") else None
    kind = target.kind if target and (proposal.change == "update" or not memo.kind) else memo.kind or DEFAULT_KIND
    title = target.title if target else memo.heading
    wish = {
        "create": f"a new {'identity note' if kind == 'identity' else kind}, “{title}”",
        "update": f"to add to the {kind} note “{title}”",
        "supersede": f"to supersede “{title}” with a new {'identity note' if kind == 'identity' else kind}",
        "promote": f"the rule “{title}” in place of {counted(len(proposal.paths), 'case')}",
    }[proposal.change]
    usable = [note for note in notes if not seen.details[note.path].superseded_by]
    usable = [note for note in usable if target or note.state != "archived"]
    possible = len(usable) == len(proposal.paths) and (proposal.change == "create" or bool(usable))
    gone = "" if possible else _GONE
    replaced = seen.catalog.texts(proposal.paths if proposal.change == "supersede" else ()).values()
    return finding(
        "proposal",
        "high",
        proposal.paths,
        f"{proposal.agent or 'An agent'} proposes {wish}.{gone}",
        about=proposal.id,
        evidence=[quote(note.path, note.line, note.summary if target else note.title) for note in notes],
        fixes=["apply"] if possible else [],
        marks=[proposal.id],
        proposal=proposal.id,
        agent=proposal.agent,
        change=proposal.change,
        note_kind=kind,
        title=title,
        before="".join(preview(text.body) for text in replaced),
        after=memo.text,
    )
