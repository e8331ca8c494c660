"""Findings about the layers' capacity: which are nearly full, what takes too much, and what promotion would free."""

import math
from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_name, quote_summary, quote_title
from memwall.audit.splitting import may_split, sections
from memwall.catalog import Note
from memwall.catalog.gauges import Gauge, gauge
from memwall.catalog.loaded import LoadedFile, loaded_files
from memwall.catalog.weights import RECALL_TOKENS, weight
from memwall.promotion import skills
from memwall.promotion.groups.find import groups
from memwall.promotion.groups.fits import fits
from memwall.text.strings import counted
from memwall.vault.kinds import LAYERS

# While there is room, a few cases on one subject are not worth a person's time.
_WORTH_PROMOTING = 6
_LARGEST_SHOWN = 8


def capacity(seen: Inspection) -> Iterator[Finding]:
    awake = {layer: [note for note in seen.layered if note.awake and note.layer == layer] for layer in LAYERS}
    gauges = {layer: gauge(layer, awake[layer], seen.catalog.vault.config) for layer in LAYERS}
    yield from (_cut(file) for file in loaded_files(seen.catalog, seen.files) if file.fill > 1)
    yield from (_full(layer, gauges[layer], awake[layer]) for layer in LAYERS if gauges[layer].level != "green")
    for layer in LAYERS:
        limit = min(seen.settings.oversized_tokens, gauges[layer].capacity)
        yield from filter(None, (_oversized(seen, note) for note in awake[layer] if note.tokens > limit))
    yield from _promotable(seen, pressed=gauges["procedural"].level != "green")
    yield from _fitting(seen)
    yield from _skills(seen)


def _cut(file: LoadedFile) -> Finding:
    return finding(
        "file_cut",
        "high",
        [file.path],
        f"{file.host} reads only {file.limit:,} of the {file.size:,} {file.unit} of {file.path}.",
        marks=range(int(math.log(file.fill, 1.5)) + 1),
        **{name: getattr(file, name) for name in ("path", "name", "host", "size", "limit", "unit", "fill")},
    )


def _full(layer: str, full: Gauge, notes: list[Note]) -> Finding:
    cures = {
        "identity": "Shorten the largest notes.",
        "procedural": "Promote cases to rules (`memwall groups`), or archive what is no longer needed.",
        "episodic": "Archive finished projects and loops.",
    }
    largest = sorted(notes, key=lambda note: (-weight(note), -note.tokens))[:_LARGEST_SHOWN]
    return finding(
        "layer_full",
        "high" if full.level == "red" else "medium",
        [],
        f"The {layer} layer is {full.fill:.0%} full ({full.tokens:,} of {full.capacity:,} tokens). {cures[layer]}",
        about=layer,
        evidence=[quote(note.path, note.line, f"{weight(note):,} · {note.title}") for note in largest],
        marks=[(layer, full.level, int(min(full.fill, 2) * 10))],
        layer=layer,
        fill=round(full.fill, 3),
        tokens=full.tokens,
        capacity=full.capacity,
    )


def _oversized(seen: Inspection, note: Note) -> Finding | None:
    """Identity costs all its tokens. Another memory costs one recall, so its size matters only if it is several."""
    text, is_whole = seen.texts[note.path], note.kind == "identity"
    parts = sections(text.body)
    is_several = len(parts) > 1 and note.kind not in ("case", "daily") and may_split(seen.catalog, note)
    if not is_several and not is_whole:
        return None
    cost = f"of the {note.layer} layer" if is_whole else f"where a recall hands over {RECALL_TOKENS}"
    can_split = is_several and seen.editable(note) and not note.secret
    return finding(
        "oversized",
        "low",
        [note.path],
        f"{quote_title(note)} takes {note.tokens:,} tokens {cost}, and can only fade as a whole.",
        evidence=[quote(note.path, text.line + part.heading.line - 1, part.title) for part in parts],
        fixes=["split"] if can_split else [],
        marks=range(int(math.log(max(note.tokens, 2), 1.5))),
        title=note.title,
        tokens=note.tokens,
        layer=note.layer,
        sections=len(parts),
    )


def _promotable(seen: Inspection, pressed: bool) -> Iterator[Finding]:
    for group in groups(seen.catalog):
        cases = [seen.notes[path] for path in group.paths if path in seen.notes]
        if cases and (pressed or len(cases) >= _WORTH_PROMOTING):
            yield finding(
                "promotable",
                "medium" if pressed else "low",
                [case.path for case in cases],
                f"{len(cases)} cases on “{group.label}” are ready to become one rule, freeing {group.frees:,} tokens.",
                about=min(cases, key=lambda case: (case.born, case.path)).path,  # the same id as the group grows
                evidence=map(quote_name, cases),
                marks=[case.title for case in cases],
                label=group.label,
                cases=len(cases),
                tokens=group.frees,
            )


def _fitting(seen: Inspection) -> Iterator[Finding]:
    for fit in fits(seen.catalog):
        cases = [seen.notes[path] for path in fit.cases if path in seen.notes]
        if cases and (rule := seen.notes.get(fit.rule)):
            yield finding(
                "fits_rule",
                "low",
                [rule.path, *(case.path for case in cases)],
                f"The rule {quote_title(rule)} could take in {counted(len(cases), 'later case')}.",
                about=rule.path,
                evidence=map(quote_name, cases),
                fixes=["join"] if seen.editable(rule, *cases) else [],
                marks=[case.title for case in cases],
                title=rule.title,
                cases=len(cases),
            )


def _skills(seen: Inspection) -> Iterator[Finding]:
    for candidate in skills.candidates(seen.catalog):
        if note := seen.notes.get(candidate.path):
            used = f"has been used on {counted(candidate.days_used, 'day')}, and could become the skill"
            why = "has changed since it was exported as the skill" if candidate.stale else used
            yield finding(
                "skill_candidate",
                "low",
                [note.path],
                f"{quote_title(note)} {why} `{candidate.name}`.",
                evidence=[quote_summary(note)],
                fixes=["export"],
                marks=[note.changed if candidate.stale else "unexported"],
                title=note.title,
                name=candidate.name,
                days=candidate.days_used,
                stale=candidate.stale,
            )
