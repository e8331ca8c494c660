"""The part of the audit that closeout runs on the notes that changed."""

from collections.abc import Iterable, Iterator

from memwall.audit.finding import Finding
from memwall.audit.inspection import Inspection
from memwall.audit.past_answers import PastAnswers
from memwall.catalog import Catalog, Note
from memwall.search.resident.client import Client
from memwall.vault.kinds import LIBRARY

_NEIGHBOURS = 8
_ASKED = 2_000


def reconcile_changed(catalog: Catalog, client: Client, paths: Iterable[str]) -> list[Finding]:
    """The open duplicates and contradictions that these notes are part of. Only their neighbours are read."""
    changed = [note.path for note in _changed_in(catalog, paths) if note.layer != LIBRARY and note.kind != "daily"]
    if not changed:
        return []
    from memwall.audit.pairs import pairs  # with numpy; most turns change only a daily log

    near = None
    if len(changed) <= catalog.vault.config.heat.bulk:
        texts = catalog.texts(changed).values()
        asked = (
            client.neighbours(text.body[:_ASKED], _NEIGHBOURS, keyword=True) for text in texts if text.body.strip()
        )
        near = sorted({*changed, *(neighbour.path for found in asked for neighbour in found)})
    answers = PastAnswers(catalog)
    return answers.still_open(pairs(Inspection(catalog, near), answers, set(changed)))


def _changed_in(catalog: Catalog, paths: Iterable[str]) -> Iterator[Note]:
    """These notes and, of a collection, the entries that were written since the last closeout."""
    since = next((event.time for event in catalog.events("closeout", limit=1)), 0.0)
    for note in catalog.notes(paths):
        yield from (
            (entry for entry in catalog.entries_of(note.path) if entry.changed > since) if note.entries else [note]
        )
