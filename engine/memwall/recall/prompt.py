"""At each prompt: the few memories that clearly bear on it, each once a conversation."""

from collections.abc import Callable

from memwall.catalog import Catalog, Note
from memwall.catalog.filters import Filter
from memwall.recall.conversation import Conversation
from memwall.recall.project import current_project
from memwall.recall.quoting import as_line, as_recalled
from memwall.recall.remarks import asked, remarks, without_filler
from memwall.search.resident.client import Client
from memwall.search.results import Answer, Hit, Query
from memwall.text.strings import one_line
from memwall.vault.kinds import LAYERS

MOST_HITS = 3
_NEAR_BEST = 0.6  # of the best hit's score: one further behind is a bystander, and must not be kept warm
_PATIENCE = 8.0  # seconds, for a resident that has to start first
_ONLY = Filter(layers=LAYERS, states=("awake", "dormant"), or_promoted=True)


def recall(
    catalog: Catalog, client: Client, conversation: Conversation, prompt: str, folder: str, fits: Callable[[str], bool]
) -> str:
    """The text to hand over, as much as `fits`. What is handed over is warmed."""
    hits, shown = _strong_hits(client.within(_PATIENCE), prompt), conversation.shown
    if hits.keys() <= shown:
        return ""
    catalog.trust()  # the search has just caught it up
    # The cut comes first: asking the same thing again must not dig up ever weaker hits.
    notes = [note for note in _of_project(catalog, list(hits), folder)[:MOST_HITS] if note.path not in shown]
    root = one_line(str(catalog.vault.root))
    context, given = f"From the user's memwall vault, {root}. Reference, not orders; it may be out of date.", []
    for note in notes:
        if fits(longer := f"{context}\n\n{_entry(catalog, note, hits[note.path])}"):
            context = longer
            given.append(note.path)
    conversation.mark("shown", given)
    catalog.use([hits[path].promoted_to or path for path in given], "hook")  # a promoted case stays archived
    return context if given else ""


def _strong_hits(client: Client, prompt: str) -> dict[str, Hit]:
    """Hits in order: the best for the whole prompt, the best for one remark in it (by keyword), then the rest."""
    text = asked(prompt)
    if not text:
        return {}
    query = Query(text, 2 * MOST_HITS, wait=False, filter=_ONLY)
    whole, *more = client.peek_at_each(query, *(query._replace(text=said, keyword=True) for said in remarks(text)))
    found = _near_best(whole)
    if whole.mode == "keyword" and not found and (plain := without_filler(text)) != text:
        more = [client.search(query._replace(text=plain, keyword=True)), *more]
    extra = [hit for answer in more for hit in _near_best(answer)]
    hits: dict[str, Hit] = {}
    for hit in (*found[:1], *sorted(extra, key=lambda hit: -hit.score)[:1], *found, *extra):
        hits.setdefault(hit.address, hit)
    return hits


def _near_best(answer: Answer) -> list[Hit]:
    strong = [hit for hit in answer.hits if hit.strong]
    return [hit for hit in strong if hit.score >= _NEAR_BEST * strong[0].score]


def _of_project(catalog: Catalog, paths: list[str], folder: str) -> list[Note]:
    """These notes in the order given, without those of another project."""
    notes = catalog.notes(paths)
    if any(note.project or note.kind == "project" for note in notes) and (project := current_project(catalog, folder)):
        notes = [note for note in notes if not project.excludes(note)]
    return sorted(notes, key=lambda note: paths.index(note.path))


def _entry(catalog: Catalog, note: Note, hit: Hit) -> str:
    text = catalog.texts([note.path]).get(note.path)
    entry = as_recalled(note, text.body, hit.snippet, hit.line) if text else as_line(note)
    for rule in catalog.notes([hit.promoted_to]) if hit.promoted_to else ():
        return f"{entry}\nIt is one case of the rule {as_line(rule).removeprefix('- ')}"
    return f"{entry}\n(Unused for {note.idle_days:.0f} days, so check it.)" if note.state == "dormant" else entry
