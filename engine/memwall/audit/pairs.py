"""Notes that say the same thing, or opposite things. It takes more evidence than `check` needs: nobody asked."""

from collections.abc import Collection, Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, named, quoted, shown
from memwall.audit.pairing import likely_pairs, without_boilerplate
from memwall.catalog import Note
from memwall.embedding.vector_cache import note_vectors
from memwall.text import markdown
from memwall.text.strings import caseless
from memwall.writing.reconcile.compare import OVERLAP_WEIGHT, Comparison, Text, contradiction, overlap, subject
from memwall.writing.reconcile.difference import places_changed
from memwall.writing.reconcile.statements import readable, statements

# Shared terms from which two notes are near-duplicates; between the two figures, the model's vectors decide.
ALIKE = 0.72
MAYBE_ALIKE = 0.45
ALIKE_IN_MEANING = 1.04
_COMPARED = 12_000


def pairs(seen: Inspection, touching: Collection[str] | None = None) -> Iterator[Finding]:
    """Logs repeat themselves by nature, and are left out. A note is raised against one older note at most."""
    notes = [note for note in seen.layered if note.kind != "daily" and not seen.details[note.path].is_reflection]
    notes.sort(key=lambda note: (note.changed, note.born, note.path))
    texts = without_boilerplate({note.path: _read(seen, note) for note in notes})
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
            yield _contradiction(seen, old, new, clash, _line_of(texts[new.path], clash.after))
        elif (alike >= ALIKE or meaning >= ALIKE_IN_MEANING) and _says_enough(texts[new.path], alike):
            raised.add(new.path)
            yield _duplicate(seen, old, new, alike)


def _read(seen: Inspection, note: Note) -> Text:
    text = seen.texts[note.path]
    return statements(markdown.prose(text.body[: 4 * _COMPARED])[:_COMPARED], text.line)


def _comparable(seen: Inspection, first: str, second: str) -> bool:
    """What holds for one project, or one agent, says nothing of another."""
    one, other = seen.notes[first], seen.notes[second]
    apart = [(caseless(one.project), caseless(other.project)), (one.scope, other.scope)]
    return not any(mine and theirs and mine != theirs for mine, theirs in apart)


def _is_convincing(clash: Comparison, alike: float) -> bool:
    """Two sentences that differ in both a name and a port are about two services, so only one change may be found."""
    if clash.reason == "word" or (clash.reason == "name" and alike < MAYBE_ALIKE):
        return False
    changes = places_changed(readable(clash.before), readable(clash.after))
    return changes <= (3 if clash.reason == "order" else 1 + (alike >= ALIKE and len(clash.before) > 80))


def _says_enough(text: Text, alike: float) -> bool:
    """Stubs, lists of links and generated blocks look alike without repeating anything."""
    prose = subject([statement for statement in text if statement.role == "prose"])
    return len(prose) >= 3 and (alike == 1 or len(prose) * 3 >= len(subject(text)))


def _cosines(seen: Inspection, wanted: list[tuple[str, str]]) -> dict[tuple[str, str], float]:
    if not wanted:
        return {}

    vector = dict(zip(*note_vectors(seen.catalog, sorted({path for pair in wanted for path in pair})), strict=True))
    return {(a, b): float(vector[a] @ vector[b]) for a, b in wanted if a in vector and b in vector}


def _contradiction(seen: Inspection, old: Note, new: Note, clash: Comparison, line: int) -> Finding:
    return finding(
        "contradiction",
        "high" if old.awake and new.awake else "medium" if old.awake or new.awake else "low",
        [old.path, new.path],
        f"{named(old)} and the newer {named(new)} seem to contradict each other.",
        evidence=[quoted(old.path, clash.line, clash.before), quoted(new.path, line, clash.after)],
        fixes=("supersede", "keep-older") if seen.editable(old, new) else (),
        marks=[sorted([clash.before, clash.after])],
        titles=[old.title, new.title],
        reason=clash.reason,
        before=clash.before,
        after=clash.after,
    )


def _duplicate(seen: Inspection, old: Note, new: Note, alike: float) -> Finding:
    """The note to keep comes first: the one that fewer may read, else the more lasting, else the more used."""
    kept, other = sorted(
        (old, new), key=lambda n: (not n.private, not n.scope, not n.secret, not n.pinned, -n.half_life, n.born)
    )
    before, after = (shown(seen.texts[note.path].body) for note in (kept, other))
    return finding(
        "duplicate",
        "medium" if old.awake and new.awake else "low",
        [kept.path, other.path],
        f"{named(kept)} and {named(other)} say {'the same' if alike == 1 else 'nearly the same'}.",
        evidence=[quoted(note.path, 0, note.summary) for note in (kept, other)],
        fixes=["merge"] if seen.editable(old, new) and not other.secret else [],
        marks=[sorted([before, after])],
        titles=[kept.title, other.title],
        overlap=round(alike, 2),
        before=before,
        after=after,
    )


def _line_of(text: Text, said: str) -> int:
    return next(statement.line for statement in text if statement.text == said)
