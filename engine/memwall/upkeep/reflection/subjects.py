"""Sorting notes into themes, and finding those that belong to a declared focus."""

from collections.abc import Sequence
from typing import NamedTuple

from memwall.index.catalog import Catalog, Note
from memwall.upkeep.groups.clustering import cluster
from memwall.upkeep.groups.reading import read_embeddings, read_gists
from memwall.upkeep.phrases.gists import Gist, gists
from memwall.upkeep.phrases.labels import key_phrases, label
from memwall.upkeep.phrases.words import is_vague
from memwall.vault.markdown import plain_text

_MOST_THEMES = 12
_REAL_WORDS = 0.3  # of a theme's notes must use its first phrase


class Subjects(NamedTuple):
    """Positions in the notes that were given."""

    themes: list[tuple[str, list[int]]]
    focus: dict[str, set[int]]


def subjects(catalog: Catalog, notes: Sequence[Note], focuses: Sequence[str]) -> Subjects:
    words = read_gists(catalog, notes)
    clusters = cluster(words, read_embeddings(catalog, notes), most=_MOST_THEMES)
    themes: dict[str, list[int]] = {}
    for members, phrases in zip(clusters, key_phrases(clusters, words), strict=True):
        if phrases and phrases[0].share >= _REAL_WORDS and phrases[0].share * len(members) > 1.5:
            themes.setdefault(label(phrases), []).extend(members)
    return Subjects(list(themes.items()), {focus: _on_focus(focus, notes, words, themes) for focus in focuses})


def _on_focus(focus: str, notes: Sequence[Note], words: list[Gist], themes: dict[str, list[int]]) -> set[int]:
    """Notes of the project that it names or that are about its words, and the rest of a theme that they dominate."""
    wanted = _terms(focus)
    projects = {project: _terms(project) for project in {note.project for note in notes}}
    named = {project for project, terms in projects.items() if terms and (terms <= wanted or wanted <= terms)}
    found = {at for at, note in enumerate(notes) if wanted and (note.project in named or _is_about(words[at], wanted))}
    for members in themes.values():
        if len(found.intersection(members)) * 2 > len(members):
            found.update(members)
    return found


def _terms(text: str) -> frozenset[str]:
    [gist] = gists([(plain_text(text).replace("-", " ").replace("_", " "), "")])
    return frozenset(term for term in gist.weights if not is_vague(term)) or frozenset(gist.weights)


def _is_about(note: Gist, terms: frozenset[str]) -> bool:
    used = [term for term in terms if term in note.weights]
    return len(used) >= max(min(2, len(terms)), len(terms) / 2) and (len(used) > 1 or note.leans_on(used[0]))
