"""Findings of notes that repeat or contradict each other. Being unasked, they take more evidence than `check`."""

from collections.abc import Collection, Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, preview, quote, quote_summary, quote_title
from memwall.audit.pairing import likely_pairs, without_templates
from memwall.catalog import Note
from memwall.embedding.vector_cache import note_vectors
from memwall.text import markdown
from memwall.text.strings import caseless
from memwall.writing.reconcile.compare import OVERLAP_WEIGHT, Comparison, Statements, contradiction, overlap, subject
from memwall.writing.reconcile.difference import places_changed
from memwall.writing.reconcile.statements import readable, statements

# Shared terms from which two notes are near-duplicates; between the two figures, the model's vectors decide.
ALIKE = 0.72
MAYBE_ALIKE = 0.45
ALIKE_IN_MEANING = 1.04
_COMPARED = 12_000


def pairs(seen: Inspection, touching: Collection[str] | None = None) -> Iterator[Finding]:
    """Duplicates and contradictions, at most one for each newer note. Logs repeat by nature, and are left out."""
    notes = [note for note in seen.layered if note.kind != "daily" and not seen.details[note.path].is_reflection]
    notes.sort(key=lambda note: (note.changed, note.born, note.path))
    texts = without_templates({note.path: _read(seen, note) for note in notes})
    candidates = [
        (overlap(subject(texts[older]), subject(texts[newer])), seen.notes[older], seen.notes[newer])
        for older, newer in likely_pairs(texts)
        if (touching is None or older in touching or newer in touching) and _comparable(seen, older, newer)
    ]
    cosines = _cosines(seen, [(old.path, new.path) for alike, old, new in candidates if MAYBE_ALIKE <= alike < ALIKE])
    raised = set()
    for alike, old, new in sorted(candidates, key=lambda candidate: -candidate[0]):
        if new.path in raised:
            continue
        meaning = cosines.get((old.path, new.path), 0) + OVERLAP_WEIGHT * alike
        clash = contradiction(texts[new.path], texts[old.path], related=alike >= ALIKE)
        if clash and _is_convincing(clash, alike):
            raised.add(new.path)
            line = next(statement.line for statement in texts[new.path] if statement.text == clash.after)
            yield _contradiction(seen, old, new, clash, line)
        elif (alike >= ALIKE or meaning >= ALIKE_IN_MEANING) and _says_enough(texts[new.path], alike):
            raised.add(new.path)
            yield _duplicate(seen, old, new, alike)


def _read(seen: Inspection, note: Note) -> Statements:
    text = seen.texts[note.path]
    return statements(markdown.prose(text.body[: 4 * _COMPARED])[:_COMPARED], text.line)


def _comparable(seen: Inspection, first: str, second: str) -> bool:
    """Whether two notes can be compared: they are not for different projects or different agents."""
    one, other = seen.notes[first], seen.notes[second]
    apart = [(caseless(one.project), caseless(other.project)), (one.scope, other.scope)]
    return not any(mine and theirs and mine != theirs for mine, theirs in apart)


def _is_convincing(clash: Comparison, alike: float) -> bool:
    """Whether a clash changes few enough places. With another name and another port, it is another service."""
    if clash.reason == "word" or (clash.reason == "name" and alike < MAYBE_ALIKE):
        return False
    changes = places_changed(readable(clash.before), readable(clash.after))
    return changes <= (3 if clash.reason == "order" else 1 + (alike >= ALIKE and len(clash.before) > 80))


def _says_enough(text: Statements, alike: float) -> bool:
    """Whether a note has enough prose to repeat another. Stubs and lists of links only look alike."""
    prose = subject([statement for statement in text if statement.role == "prose"])
    return len(prose) >= 3 and (alike == 1 or len(prose) * 3 >= len(subject(text)))


def _cosines(seen: Inspection, wanted: list[tuple[str, str]]) -> dict[tuple[str, str], float]:
    vector = dict(zip(*note_vectors(seen.catalog, sorted({path for pair in wanted for path in pair})), strict=True))
    return {(a, b): float(vector[a] @ vector[b]) for a, b in wanted if a in vector and b in vector}


def _contradiction(seen: Inspection, old: Note, new: Note, clash: Comparison, line: int) -> Finding:
    return finding(
        "contradiction",
        "high" if old.awake and new.awake else "medium" if old.awake or new.awake else "low",
        [old.path, new.path],
        f"{quote_title(old)} and the newer {quote_title(new)} seem to contradict each other.",
        evidence=[quote(old.path, clash.line, clash.before), quote(new.path, line, clash.after)],
        fixes=("supersede", "keep-older") if seen.editable(old, new) else (),
        marks=[sorted([clash.before, clash.after])],
        titles=[old.title, new.title],
        reason=clash.reason,
        before=clash.before,
        after=clash.after,
    )


def _duplicate(seen: Inspection, old: Note, new: Note, alike: float) -> Finding:
    """The finding, with the note to keep first: the one that fewer may read, else the more lasting one."""
    kept, other = sorted(
        (old, new), key=lambda n: (not n.private, not n.scope, not n.secret, not n.pinned, -n.half_life, n.born)
    )
    before, after = (preview(seen.texts[note.path].body) for note in (kept, other))
    return finding(
        "duplicate",
        "medium" if old.awake and new.awake else "low",
        [kept.path, other.path],
        f"{quote_title(kept)} and {quote_title(other)} say {'the same' if alike == 1 else 'nearly the same'}.",
        evidence=[quote_summary(kept), quote_summary(other)],
        fixes=["merge"] if seen.editable(old, new) and not other.secret else [],
        marks=[sorted([before, after])],
        titles=[kept.title, other.title],
        overlap=round(alike, 2),
        before=before,
        after=after,
    )
