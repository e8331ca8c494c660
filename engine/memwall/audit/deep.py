"""Contradictions in other words, which only the entailment model sees.

Asking it is slow, so what it found is kept in the cache, and every audit lists that until either memory changes.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from memwall.audit.contexts import are_apart, is_for_others, said_in
from memwall.audit.finding import Finding
from memwall.audit.inspection import Inspection
from memwall.audit.pairs import contradiction_between
from memwall.catalog import Note
from memwall.search.resident.client import Client
from memwall.system.files import write_atomically
from memwall.text import markdown
from memwall.text.strings import digest
from memwall.writing.reconcile.compare import Comparison, as_text
from memwall.writing.reconcile.reasoning import claim_of, question
from memwall.writing.reconcile.statements import statements

_NEIGHBOURS = 8
_LONGEST = 2_000  # characters; no longer text is one claim
_TOLD_EVERY = 100  # memories


class Clash(NamedTuple):
    """`texts` is a digest of both memories as the model read them."""

    old: str
    old_line: int
    before: str
    new: str
    new_line: int
    after: str
    texts: str


def find_clashes(seen: Inspection, client: Client, notify: Callable[[str], None]) -> list[Clash]:
    """Put each memory that makes one plain claim to the model, with its nearest neighbour."""
    client.contradictions([])  # a model that cannot be had is told of even where there is nothing to ask
    notes = {note.path: note for note in seen.layered if note.kind != "daily"}
    found: dict[frozenset[str], Clash] = {}
    for done, note in enumerate(notes.values(), 1):
        if done % _TOLD_EVERY == 0:
            notify(f"{done:,} of {len(notes):,} memories have been compared.")
        if clash := _clash(seen, client, note, notes):
            found.setdefault(frozenset((clash.old, clash.new)), clash)
    if seen.catalog.vault.recording and seen.catalog.vault.by_person:
        write_atomically(_file(seen), json.dumps(list(found.values())).encode())
    return list(found.values())


def kept_clashes(seen: Inspection) -> list[Clash]:
    try:
        return [Clash._make(kept) for kept in json.loads(_file(seen).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def reasoned(seen: Inspection, clashes: list[Clash]) -> Iterator[Finding]:
    """The clashes whose memories are still as they were."""
    for old, old_line, before, new, new_line, after, texts in clashes:
        if {old, new} <= seen.texts.keys() and texts == _digest(seen, old, new):
            clash = Comparison("conflict", 0.0, before, after, old_line, "meaning")
            yield contradiction_between(seen, seen.notes[old], seen.notes[new], clash, new_line)


def _clash(seen: Inspection, client: Client, note: Note, notes: dict[str, Note]) -> Clash | None:
    text = seen.texts[note.path]
    if len(text.body) > _LONGEST or not (
        claim := claim_of(statements(markdown.prose(said_in(note, text.body)), text.line))
    ):
        return None
    others = (
        (notes[near.path], near)
        for near in client.neighbours(as_text(claim), _NEIGHBOURS, exclude=[note.path])
        if near.path in notes and not is_for_others(note, notes[near.path])
    )
    other, near = next(others, (None, None))
    if not other or not near or are_apart(seen, note, other) or not (asked := question(claim, other, near)):
        return None
    if client.contradictions([(asked.premise, asked.claim)])[0] < asked.bar:
        return None
    sides = [(other, asked.line, asked.premise), (note, claim[0].line, asked.claim)]
    (old, *was), (new, *now) = sorted(sides, key=lambda side: (side[0].changed, side[0].born, side[0].file, side[1]))
    return Clash._make((old.path, *was, new.path, *now, _digest(seen, old.path, new.path)))


def _digest(seen: Inspection, old: str, new: str) -> str:
    return digest(seen.texts[old].body, seen.texts[new].body)


def _file(seen: Inspection) -> Path:
    return seen.catalog.vault.cache / "contradictions.json"
