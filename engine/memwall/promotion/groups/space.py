"""Notes as unit vectors in which a shared subject counts, and what all of them have in common does not."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from memwall.embedding.network import unit
from memwall.promotion.groups.gists import Gist
from memwall.text.phrases import is_vague

Matrix = NDArray[np.float32]

# The embeddings' part in a similarity. More groups notes by what they do (sorting, say) across unrelated tools.
_MEANING = 0.2
_FITTED = 500  # notes
_DIMENSIONS = 64
_CHANCE = 0.2  # over the square root of a group's size: a few notes are easily alike
_TAKEN_AWAY = 0.5
_ENOUGH_TERMS = 6
_LEAST_COHERENCE = 0.03


class Space:
    """A space fitted to a few hundred notes, in which any number can be placed. Zeros are a missing embedding."""

    def __init__(self, notes: Sequence[Gist], embeddings: Matrix | None) -> None:
        self.uses = uses = Counter(term for note in notes for term in note.weights)
        shared = sorted(term for term, count in uses.items() if count > 1)
        self._columns = {term: column for column, term in enumerate(shared)}
        self._centre = _centre(embeddings)
        terms = self._terms(notes)
        users = np.array([uses[term] for term in shared], dtype=np.float32)
        self._weights: Matrix = (np.log1p(len(notes) / users) * (1 - 1 / users) ** 2).astype(np.float32)
        self._term_centre: Matrix = unit(terms * self._weights).mean(axis=0)
        self._weights = self._weights * _coherence(terms, self._place(terms, embeddings))
        self._term_centre = unit(terms * self._weights).mean(axis=0)
        self.wordiness = 1.0 if self._centre is None else float(_evidence(terms).mean())
        self.points = self._place(terms, embeddings)

    def place(self, notes: Sequence[Gist], embeddings: Matrix | None) -> Matrix:
        return self._place(self._terms(notes), embeddings)

    def closeness(self, embeddings: Matrix | None) -> float:
        """The mean similarity of some notes by meaning alone; zero where that is not known."""
        if embeddings is None or self._centre is None:
            return 0.0
        return _mean_cosine(_centred(embeddings, self._centre)) + 0.5 / len(self.points)

    def _terms(self, notes: Sequence[Gist]) -> Matrix:
        terms = np.zeros((len(notes), len(self._columns)), dtype=np.float32)
        for row, note in enumerate(notes):
            known = [term for term in note.weights if term in self._columns]
            terms[row, [self._columns[term] for term in known]] = [note.weights[term] for term in known]
        return terms

    def _place(self, terms: Matrix, embeddings: Matrix | None) -> Matrix:
        by_terms = _centred(unit(terms * self._weights), self._term_centre)
        if embeddings is None or self._centre is None:
            return by_terms
        by_meaning = _centred(embeddings, self._centre)
        return unit(np.hstack([by_terms * _evidence(terms) * (1 - _MEANING) ** 0.5, by_meaning * _MEANING**0.5]))


def fitted(notes: Sequence[Gist], embeddings: Matrix | None) -> Space:
    """To an even sample of any number of notes."""
    sample = slice(None, None, -(-len(notes) // _FITTED))
    return Space(notes[sample], None if embeddings is None else embeddings[sample])


def directions(notes: Sequence[Gist], embeddings: Matrix | None) -> Matrix:
    """Every note in such a space, cut down to its main directions."""
    space = fitted(notes, embeddings)
    strengths, ways = np.linalg.eigh(space.points @ space.points.T)
    axes = unit(ways[:, strengths > 1e-4][:, -_DIMENSIONS:].T @ space.points)
    parts = (slice(start, start + _FITTED) for start in range(0, len(notes), _FITTED))
    placed = [space.place(notes[part], None if embeddings is None else embeddings[part]) @ axes.T for part in parts]
    return unit(np.pad(np.vstack(placed), ((0, 0), (0, 1))))  # notes that are all alike have no direction at all


def tightness(groups: Sequence[Sequence[int]], notes: Sequence[Gist], embeddings: Matrix | None) -> list[float]:
    """How alike each group's notes are, beyond chance and what all notes share: from about 0 to 1 for copies."""
    space = fitted(notes, embeddings)
    found = []
    for group in map(list, groups):
        own, vectors = [notes[at] for at in group], None if embeddings is None else embeddings[group]
        # The more of all the notes a group holds, the more of its likeness is taken away as common.
        alike = _mean_cosine(space.place(own, vectors)) + len(group) / len(notes) * _TAKEN_AWAY
        # Notes that share nothing are alike here, in what they all lack.
        shared = 2 * likeness(own)
        alike = min(max(alike, shared - 1), max(shared, 2 * space.closeness(vectors)))
        found.append(alike - _CHANCE / len(group) ** 0.5)
    return found


def likeness(notes: Sequence[Gist]) -> float:
    """The mean cosine of a few notes by their own words. It needs no other notes to compare them with."""
    terms = sorted({term for note in notes for term in note.weights if not is_vague(term)})
    points = unit(np.array([[note.weights.get(term, 0.0) for term in terms] for note in notes], dtype=np.float32))
    return _mean_cosine(points)


def _mean_cosine(points: Matrix) -> float:
    return float((points @ points.T)[np.triu_indices(len(points), 1)].mean())


def _evidence(terms: Matrix) -> Matrix:
    """How far each note's terms can be trusted, from 0 to 1. With a shared word or two, its meaning decides."""
    evidence: Matrix = np.minimum((terms > 0).sum(axis=1, keepdims=True, dtype=np.float32) / _ENOUGH_TERMS, 1)
    return evidence


def _centre(embeddings: Matrix | None) -> Matrix | None:
    if embeddings is None or (present := embeddings.any(axis=1)).sum() * 2 < len(embeddings):
        return None
    centre: Matrix = embeddings[present].mean(axis=0)
    return centre


def _centred(rows: Matrix, centre: Matrix) -> Matrix:
    """Unit rows with `centre` taken away. Empty rows stay empty, or they would all look alike."""
    return unit((rows - centre) * rows.any(axis=1, keepdims=True))


def _coherence(terms: Matrix, points: Matrix) -> Matrix:
    """How alike the notes that use each term are. "docker" gathers its notes; "problem", just as rare, does not."""
    used = (terms > 0).astype(np.float32)
    users = used.sum(axis=0)
    similarity = points @ points.T
    np.fill_diagonal(similarity, 0)
    alike = ((similarity @ used) * used).sum(axis=0) / (users * (users - 1)) + 1 / len(terms)
    coherence: Matrix = np.maximum(alike, 0) + _LEAST_COHERENCE
    return coherence
