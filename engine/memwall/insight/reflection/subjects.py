"""Sorting notes into themes, and finding those that belong to a declared focus."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from memwall.catalog import Catalog, Note
from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.gists import Gist, gists
from memwall.promotion.groups.labels import every_nth, key_phrases, label
from memwall.promotion.groups.reading import read_embeddings, read_texts
from memwall.promotion.groups.sizes import SMALLEST
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.phrases import is_vague

_MOST_THEMES = 12
_MOST_ENTRIES = 8  # of one day's log
_REAL_WORDS = 0.35  # of a theme's entries must use one of its phrases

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
    entries = _entries(notes, read_texts(catalog, notes))
    tags = {path: details.tags for path, details in catalog.details(note.path for note in notes).items()}
    owners = [notes[entry.position] for entry in entries]
    words = gists([(entry.title, entry.text) for entry in entries], [tags.get(note.path, ()) for note in owners])
    if (embeddings := read_embeddings(catalog, notes)) is not None:
        whole = np.array([[entry.part == 1] for entry in entries])
        embeddings = embeddings[[entry.position for entry in entries]] * whole
    clusters = _merged(cluster(words, embeddings, most=_MOST_THEMES), words)
    themes: dict[str, list[int]] = defaultdict(list)
    for members, phrases in zip(clusters, key_phrases(clusters, words), strict=True):
        is_named = any(phrase.share >= max(_REAL_WORDS, 1.5 / len(members)) for phrase in phrases)
        if is_named and len({entries[member].position for member in members}) >= SMALLEST:
            themes[label(phrases)] += members
    return Subjects(
        {name: _parts(entries, members) for name, members in themes.items()},
        {focus: _parts(entries, _on_focus(focus, owners, words, themes.values())) for focus in focuses},
    )


def _merged(clusters: list[list[int]], words: list[Gist]) -> list[list[int]]:
    """Merge the clusters that name the same subject, as the pieces of a dominant one do."""
    kept: list[tuple[list[str], list[int]]] = []
    for members, phrases in zip(clusters, key_phrases(clusters, words), strict=True):
        names = [phrase.text.casefold() for phrase in phrases if phrase.share >= _REAL_WORDS]
        same = (whole for others, whole in kept if names and others and (names[0] in others or others[0] in names))
        if (whole := next(same, None)) is None:
            kept.append((names, list(members)))
        else:
            whole.extend(members)
    return [sorted(members) for _, members in kept]


def _entries(notes: Sequence[Note], texts: list[tuple[str, str]]) -> list[_Item]:
    entries = []
    for position, (note, (title, body)) in enumerate(zip(notes, texts, strict=True)):
        told = _log_items(body) if note.kind == "daily" else []
        entries += [_Item(position, 1 / len(told), "", text) for text in told] or [_Item(position, 1.0, title, body)]
    return entries


def _log_items(log: str) -> list[str]:
    """A log's sections, else its bullets; none if it has just one."""
    document = parse(log)
    sections = [part.line for part in document.sections(3) if part.heading and part.heading.level > 1 and part.blocks]
    starts = sections if len(sections) > 1 else [block.line for block in document.outermost if block.kind == "item"]
    starts = list(every_nth(starts, _MOST_ENTRIES))
    told = [document.source(line, following - 1) for line, following in pairwise([*starts, len(document.lines) + 1])]
    return told if len(told) > 1 else []


def _parts(entries: list[_Item], members: Iterable[int]) -> Parts:
    parts: Parts = defaultdict(float)
    for member in sorted(members):
        parts[entries[member].position] += entries[member].part
    return dict(parts)


def _on_focus(focus: str, notes: Sequence[Note], words: list[Gist], themes: Iterable[list[int]]) -> set[int]:
    """Entries of the project that it names or about its words, and the rest of any theme that those dominate."""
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
