"""Sorting notes into themes, and finding those that belong to a declared focus."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from memwall.catalog import Catalog, Note
from memwall.promotion.groups.gists import Gist, gists
from memwall.promotion.groups.reading import read_embeddings, read_tags, read_texts
from memwall.promotion.groups.sizes import SMALLEST
from memwall.promotion.groups.space import Matrix, directions
from memwall.promotion.groups.subjects import Grain, broad_subjects
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.phrases import is_vague

_GRAIN = Grain(most=12, widest=0.5, by_project=True)
_MOST_ITEMS = 8  # of one day's log

Parts = dict[int, float]
"""How much of each note, by its position among those given."""


class Subjects(NamedTuple):
    themes: dict[str, Parts]
    focus: dict[str, Parts]


class _Item(NamedTuple):
    """A note, or one of the things that a day's log tells of."""

    position: int
    part: float
    title: str
    text: str


def subjects(catalog: Catalog, notes: Sequence[Note], focuses: Sequence[str]) -> Subjects:
    items = _items(notes, read_texts(catalog, notes))
    tags = read_tags(catalog, notes)
    owners = [notes[item.position] for item in items]
    words = gists([(item.title, item.text) for item in items], [tags[item.position] for item in items])
    embeddings = _embeddings(catalog, notes, items)
    found = broad_subjects(words, embeddings, directions(words, embeddings), [note.project for note in owners], _GRAIN)
    themes = {name: held for name, held in found.items() if len({items[at].position for at in held}) >= SMALLEST}
    return Subjects(
        {name: _parts(items, members) for name, members in themes.items()},
        {focus: _parts(items, _on_focus(focus, owners, words, themes.values())) for focus in focuses},
    )


def _embeddings(catalog: Catalog, notes: Sequence[Note], items: list[_Item]) -> Matrix | None:
    """A log's embedding says nothing of any one thing in it."""
    whole = [at for at, item in enumerate(items) if item.part == 1]
    if (found := read_embeddings(catalog, [notes[items[at].position] for at in whole], only_short=True)) is None:
        return None
    embeddings = np.zeros((len(items), found.shape[1]), dtype=np.float32)
    embeddings[whole] = found
    return embeddings


def _items(notes: Sequence[Note], texts: list[tuple[str, str]]) -> list[_Item]:
    items = []
    for position, (note, (title, body)) in enumerate(zip(notes, texts, strict=True)):
        told = _log_items(body) if note.kind == "daily" and not note.entry else []
        items += [_Item(position, 1 / len(told), *item) for item in told] or [_Item(position, 1.0, title, body)]
    return items


def _log_items(log: str) -> list[tuple[str, str]]:
    """The heading and text of a log's outermost sections, else its bullets; none if it tells of just one thing."""
    document = parse(log)
    headings = [block for block in document.outermost if block.level > 1]
    top = min((block.level for block in headings), default=0)
    starts = [block for block in headings if block.level == top]
    if len(headings) < 2:
        starts = [block for block in document.outermost if block.kind == "item"]
    starts = starts[:: -(-len(starts) // _MOST_ITEMS) or 1]
    ends = [*(block.line - 1 for block in starts[1:]), len(document.lines)]
    told = [
        (markdown.plain_text(block.text) if block.level else "", document.source(block.line, end))
        for block, end in zip(starts, ends, strict=False)
    ]
    return told if len(told) > 1 else []


def _parts(items: list[_Item], members: Iterable[int]) -> Parts:
    parts: Parts = defaultdict(float)
    for member in sorted(members):
        parts[items[member].position] += items[member].part
    return dict(parts)


def _on_focus(focus: str, notes: Sequence[Note], words: list[Gist], themes: Iterable[list[int]]) -> set[int]:
    """Items of the project that it names or about its words, and the rest of any theme that those dominate."""
    wanted = _terms(focus)
    projects = {project: _terms(project) for project in {note.project for note in notes}}
    named = {project for project, terms in projects.items() if terms and (terms <= wanted or wanted <= terms)}
    found = {at for at, note in enumerate(notes) if wanted and (note.project in named or _is_about(words[at], wanted))}
    for members in themes:
        if len(found.intersection(members)) * 2 > len(members):
            found.update(members)
    return found


def _terms(text: str) -> frozenset[str]:
    [gist] = gists([(markdown.plain_text(text).replace("-", " ").replace("_", " "), "")])
    return frozenset(term for term in gist.weights if not is_vague(term)) or frozenset(gist.weights)


def _is_about(note: Gist, terms: frozenset[str]) -> bool:
    used = [term for term in terms if term in note.weights]
    return len(used) >= max(min(2, len(terms)), len(terms) / 2) and (len(used) > 1 or note.stresses(used[0]))
