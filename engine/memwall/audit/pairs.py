"""Findings of notes that repeat or contradict each other. Being unasked, they take more evidence than `check`."""

from collections.abc import Collection, Iterator

from memwall.audit.contexts import are_apart, is_for_others, said_in
from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, preview, quote, quote_summary, quote_title
from memwall.audit.merging import can_merge, lasting_first
from memwall.audit.pairing import likely_pairs, without_templates
from memwall.audit.past_answers import PastAnswers
from memwall.catalog import Note
from memwall.embedding.vector_cache import note_vectors
from memwall.text import markdown
from memwall.writing.reconcile.compare import OVERLAP_WEIGHT, Comparison, Statements, contradiction, overlap, subject
from memwall.writing.reconcile.difference import places_changed
from memwall.writing.reconcile.statements import readable, statements

# Shared terms from which two notes are near-duplicates; between the two figures, the model's vectors decide.
ALIKE = 0.72
MAYBE_ALIKE = 0.45
ALIKE_IN_MEANING = 1.04
# Under headings of different subjects, an entry repeats another only if it is this long, in terms, and this alike.
_STANDS_ALONE = 8
_SAME_ANYWHERE = 0.9
_COMPARED = 12_000


def pairs(seen: Inspection, answers: PastAnswers, touching: Collection[str] | None = None) -> Iterator[Finding]:
    """Duplicates and contradictions, at most one for each newer note. Logs repeat by nature, and are left out."""
    notes = [note for note in seen.layered if note.kind != "daily" and not seen.details[note.path].is_reflection]
    notes.sort(key=lambda note: (note.changed, note.born, note.file, note.line))
    texts = without_templates({note.path: _read(seen, note) for note in notes})
    candidates = [
        (overlap(subject(texts[older]), subject(texts[newer])), seen.notes[older], seen.notes[newer])
        for older, newer in likely_pairs(texts)
        if touching is None or older in touching or newer in touching
    ]
    cosines = _cosines(seen, [(old.path, new.path) for alike, old, new in candidates if MAYBE_ALIKE <= alike < ALIKE])
    raised = set()
    for alike, old, new in sorted(candidates, key=lambda candidate: -candidate[0]):
        if new.path in raised or is_for_others(old, new):
            continue
        is_apart = are_apart(seen, old, new)
        meaning = cosines.get((old.path, new.path), 0) + OVERLAP_WEIGHT * alike
        clash = contradiction(texts[new.path], texts[old.path], related=alike >= ALIKE)
        if is_apart and (clash or len(subject(texts[new.path])) < _STANDS_ALONE or alike < _SAME_ANYWHERE):
            continue
        if clash and _is_convincing(clash, alike):
            raised.add(new.path)
            line = next(statement.line for statement in texts[new.path] if statement.text == clash.after)
            yield contradiction_between(seen, old, new, clash, line)
        elif (alike >= ALIKE or meaning >= ALIKE_IN_MEANING) and _says_enough(texts[new.path], alike):
            raised.add(new.path)
            if not (clash and old.entry and new.entry) and not answers.answered_for_files("duplicate", old, new):
                yield _duplicate(seen, old, new, alike)


def _read(seen: Inspection, note: Note) -> Statements:
    text = seen.texts[note.path]
    return statements(markdown.prose(said_in(note, text.body[: 4 * _COMPARED]))[:_COMPARED], text.line)


def _as_written(seen: Inspection, note: Note, sentence: str) -> str:
    """A sentence with its date stamp, as an answer knows it that was given when the file was read whole."""
    whole = statements(markdown.prose(seen.texts[note.path].body[:_COMPARED])) if note.entry else []
    return next((each.text for each in whole if sentence in each.text), sentence)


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


def contradiction_between(seen: Inspection, old: Note, new: Note, clash: Comparison, line: int) -> Finding:
    return finding(
        "contradiction",
        "high" if old.awake and new.awake else "medium" if old.awake or new.awake else "low",
        [old.path, new.path],
        f"{quote_title(old)} and the newer {quote_title(new)} seem to contradict each other.",
        evidence=[quote(old.path, clash.line, clash.before), quote(new.path, line, clash.after)],
        fixes=("supersede", "keep-older") if seen.editable(old, new) else (),
        marks=[sorted([_as_written(seen, old, clash.before), _as_written(seen, new, clash.after)])],
        titles=[old.title, new.title],
        reason=clash.reason,
        before=clash.before,
        after=clash.after,
    )


def _duplicate(seen: Inspection, old: Note, new: Note, alike: float) -> Finding:
    """The finding, with the note to keep first."""
    kept, other = lasting_first(seen, [old, new])
    before, after = (preview(seen.texts[note.path].body) for note in (kept, other))
    return finding(
        "duplicate",
        "medium" if old.awake and new.awake else "low",
        [kept.path, other.path],
        f"{quote_title(kept)} and {quote_title(other)} say {'the same' if alike == 1 else 'nearly the same'}.",
        evidence=[quote_summary(kept), quote_summary(other)],
        fixes=["merge"] * can_merge(seen, kept, other),
        marks=[sorted([before, after])],
        titles=[kept.title, other.title],
        overlap=round(alike, 2),
        before=before,
        after=after,
    )
