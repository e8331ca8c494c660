"""Scored notes as the hits that a person or an agent is shown."""

from collections.abc import Callable
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.search.ranking.fusion import Scored, coverage
from memwall.search.ranking.retrieval import Retrieval
from memwall.search.ranking.snippets import snippet
from memwall.search.results import Hit, Query
from memwall.search.store.table import Scope
from memwall.text.addresses import file_in
from memwall.text.scripts import language

HEAT_WEIGHT = 0.01  # enough to break a near tie, and no more: an old exact answer must win
_SPARE = 10  # notes beyond the limit that heat might lift into it

Resolve = Callable[[str, str], str | None]


class _Links(NamedTuple):
    rule: str  # that it was promoted to
    successor: str
    in_scope: bool  # whether the successor may be shown


def hits(
    catalog: Catalog, query: Query, retrieval: Retrieval, found: list[Scored], scope: Scope, resolve: Resolve
) -> list[Hit]:
    """The hits for `found`, which has a passage for each note, best first. A successor comes before its note."""
    by_path = {scored.candidate.path: scored for scored in found}
    notes = {note.path: note for note in catalog.notes(_shown(list(by_path), query)[: query.limit + _SPARE])}
    for path, note in notes.items():
        by_path[path] = by_path[path]._replace(parts=by_path[path].parts | {"heat": HEAT_WEIGHT * note.heat})
    order = sorted(notes, key=lambda path: -by_path[path].score)[: query.limit]
    links = _links_of(catalog, order, scope, resolve)
    order = _shown(_successors_first(order, links), query)[: query.limit]
    by_path |= {scored.candidate.path: scored for scored in retrieval.openings(set(order) - by_path.keys())}
    notes |= {note.path: note for note in catalog.notes(set(order) - notes.keys())}
    ranked: list[Hit] = []
    for path in reversed([path for path in order if path in notes and path in by_path]):
        scored = by_path[path]
        if ranked and (lift := ranked[-1].score - scored.score) > 0:
            scored = scored._replace(parts=scored.parts | {"successor": lift})
        ranked.append(_hit(query, retrieval, scored, notes[path], links[path]))
    return ranked[::-1]


def _shown(paths: list[str], query: Query) -> list[str]:
    """Unless entries were asked for, the first of each file."""
    firsts = {path if query.entries else file_in(path): path for path in reversed(paths)}
    return [path for path in paths if firsts.get(path if query.entries else file_in(path)) == path]


def _links_of(catalog: Catalog, paths: list[str], scope: Scope, resolve: Resolve) -> dict[str, _Links]:
    """The links of these notes, and of their successors in turn."""
    links: dict[str, _Links] = {}
    while paths:
        details = catalog.details(paths)
        for path in paths:
            written = (details[path].promoted_to, details[path].superseded_by) if path in details else ("", "")
            rule, successor = ((resolve(target, path) or "") if target else "" for target in written)
            links[path] = _Links(rule, successor, bool(successor) and scope.holds(successor))
        paths = list({successor for _, successor, shown in links.values() if shown} - links.keys())
    return links


def _successors_first(order: list[str], links: dict[str, _Links]) -> list[str]:
    placed: dict[str, None] = {}
    for path in order:
        chain = [path]
        while (last := links[chain[-1]]).in_scope and last.successor not in chain:
            chain.append(last.successor)
        placed.update(dict.fromkeys(reversed(chain)))
    return list(placed)


def _hit(query: Query, retrieval: Retrieval, scored: Scored, note: Note, links: _Links) -> Hit:
    keywords, passage = retrieval.keywords, scored.candidate
    weights = keywords.weights(language(passage.text))
    literal = "" if keywords.has_words else query.text.strip()
    quoted = snippet(passage.text, {term: weights[term] for term in keywords.telling}, literal)
    evidence = {"coverage": coverage(scored.match)} | ({} if scored.cosine is None else {"cosine": scored.cosine})
    evidence |= {"bar": retrieval.chance.bar_for(note.kind)} if retrieval.chance else {}
    return Hit(
        path=note.file,
        line=note.line + passage.line + quoted.line,
        title=note.title,
        snippet=quoted.text,
        marks=quoted.marks,
        score=scored.score,
        strong=scored.strong,
        state=note.state,
        heat=note.heat,
        kind=note.kind,
        layer=note.layer,
        promoted_to=links.rule,
        superseded_by=links.successor,
        parts=scored.parts if query.explain else {},
        evidence=evidence if query.explain else {},
        entry=note.entry,
        end=note.end,
    )
