"""Which notes belong together. Pure and deterministic: gists and embeddings in, lists of positions out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from memwall.embedding.network import unit
from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.sizes import SMALLEST
from memwall.promotion.groups.space import Matrix, Space, likeness
from memwall.text.phrases import is_vague

Positions = NDArray[np.intp]

# Only this many notes are compared pairwise. The rest join the nearest group, which keeps the cost linear.
_SAMPLE = 500
_NEIGHBOURS = 6
_PULL = 0.5  # of its neighbours on a note
_ALIKE = 0.23  # the mean similarity at which two groups are one; by meaning alone, half of it
_BROAD = 0.3  # of that, for broad groups
_MARGIN = 0.75  # a note whose second group fits this nearly as well is left out
_BROAD_MARGIN = 0.9
_TYPICAL = 0.55  # a note is also left out if it fits less than this share of what its group's median note does
_SHARED_WORDS = 0.7  # of a typical note's words in common with the rest, for one that does not name their subject
_SPARE = 2  # to get a few broad groups, it is better to drop the smallest than to merge them all
_FEW = 16  # this many notes on one subject are one broad group
_MANY = 25
_BEYOND_CHANCE = 8  # a smaller group has to show what it is about
_CLOSE_IN_MEANING = 0.25  # over the square root of the group's size, as chance is
_CLOSE_IN_WORDS = 0.2  # likewise
_NEAREST = 2.0  # above any similarity, so that what is left of it is a distance
_MOSTLY_TEMPLATE = 0.3  # from this share on, a note's embedding tells of its boilerplate
_ROUNDING = 1e-6
_UNGROUPED = -1


def cluster(
    notes: Sequence[Gist], embeddings: Matrix | None = None, *, largest: int | None = None, most: int | None = None
) -> list[list[int]]:
    """Groups of three or more positions in `notes`, largest first. A note may be in none.

    `embeddings` has a unit row for each note, or zeros where it has none yet; without it, terms decide.
    Give `largest` for fine groups (bigger ones are split), or `most` for that many broad ones at most.
    """
    own = np.array([note.boilerplate < _MOSTLY_TEMPLATE for note in notes])
    if embeddings is not None and own.any():  # where all are so, centring takes the template away
        embeddings = embeddings * own[:, None]
    found = _Clustering(notes, embeddings, largest or len(notes), most).groups(np.arange(len(notes)))
    return sorted((sorted(group.tolist()) for group in found), key=lambda group: (-len(group), group))[:most]


class _Clustering:
    def __init__(self, notes: Sequence[Gist], embeddings: Matrix | None, largest: int, most: int | None) -> None:
        self._notes, self._embeddings, self._largest, self._most = notes, embeddings, largest, most

    def groups(self, positions: Positions, related: bool = False) -> list[Positions]:
        """`related` says that these notes are already known to share a subject, so none is left out."""
        if len(positions) < SMALLEST:
            return []
        # Centring takes away what all the notes share, so a subject that all share has to be seen beforehand.
        if not related and (subject := self._subject(positions, used_by=0.7, stressed_by=0.4)):
            on_subject = self._on_subject(positions, subject)
            if self._share_enough(positions[on_subject]):
                return self.groups(positions[on_subject], related=True) + self.groups(positions[~on_subject])
        if related and len(positions) <= (_FEW if self._most else 2 * self._largest):
            return self._halved(positions)
        found, rest = self._divide(positions)
        if len(positions) > _SAMPLE and self._most is None:
            found += [group for part in _parts(rest, _SAMPLE) for group in self.groups(part, related)]
        elif len(last := rest if related else self._sharing_a_term(rest)) >= SMALLEST:
            found.append(last)
        return [part for group in found for part in self._split(group, len(positions))]

    def _sharing_a_term(self, positions: Positions) -> Positions:
        subject = self._subject(positions, used_by=0.5, stressed_by=0.3)
        named = positions[[subject in note.weights for note in self._at(positions)[0]]]
        return named if self._share_enough(named) else named[:0]

    def _share_enough(self, positions: Positions) -> bool:
        """Whether these notes share more than chance gives. One common word may make a broad group, but no rule."""
        if self._most is not None or not SMALLEST <= len(positions) < _BEYOND_CHANCE:
            return True
        return bool(likeness(self._at(positions)[0]) >= _CLOSE_IN_WORDS / len(positions) ** 0.5)

    def _on_subject(self, positions: Positions, subject: str) -> NDArray[np.bool_]:
        """Which notes name the subject, or speak much as those do without naming it."""
        notes = self._at(positions)[0]
        named = np.array([subject in note.weights for note in notes])
        uses = Counter(term for note in notes if subject in note.weights for term in note.weights if term != subject)
        familiar = np.array([sum(uses[term] for term in note.weights) / (len(note.weights) or 1) for note in notes])
        enough = max(_SHARED_WORDS * (np.median(familiar[named]) - 1), 0.03 * named.sum())
        on_subject: NDArray[np.bool_] = named | (familiar > enough)
        return on_subject

    def _split(self, group: Positions, out_of: int) -> list[Positions]:
        if len(group) <= self._largest:
            return [group]
        is_divisible = len(group) < 0.8 * out_of or len(group) <= 2 * self._largest
        return self.groups(group, related=True) if is_divisible else _parts(group, self._largest)

    def _halved(self, group: Positions) -> list[Positions]:
        """One subject, cut where its notes differ most until no part is too large. A stray or two are dropped."""
        from scipy.cluster.hierarchy import cut_tree, linkage

        if len(group) <= self._largest:
            return [group] if len(group) >= SMALLEST else []
        points = Space(*self._at(group)).points
        if not (np.abs(points) > _ROUNDING).any():
            return _parts(group, self._largest)
        first = cut_tree(linkage(points, "ward"), 2).ravel() == 0
        return self._halved(group[first]) + self._halved(group[~first])

    def _divide(self, positions: Positions) -> tuple[list[Positions], Positions]:
        """The groups, and the notes left over, those near the same group side by side."""
        sample = positions
        if len(positions) > _SAMPLE:
            sample = np.sort(np.random.default_rng(0).choice(positions, _SAMPLE, replace=False))
        space = Space(*self._at(sample))
        points = _smoothed(space.points)
        placed = points.any(axis=1)
        # Centring leaves unrelated notes slightly opposed.
        similarity = points @ points.T + np.outer(placed, placed) * np.float32(0.5 / len(points))
        seeds, bar = _linkage_groups(similarity, _ALIKE * (1 + space.wordiness) / 2, self._most)
        margin = _MARGIN if self._most is None else _BROAD_MARGIN
        fits = _refined_fits(similarity, seeds, bar)
        members = _assign(fits, bar, margin)
        if len(sample) < len(positions) and fits.size:
            centres = _membership(members, fits.shape[1])
            centres = (centres / np.maximum(centres.sum(axis=0), 1)).T @ points
            fits = np.vstack([space.place(*self._at(part)) @ centres.T for part in _parts(positions, _SAMPLE)])
            members = _assign(fits, bar / 2, margin)
        elif len(sample) < len(positions):
            return [], positions
        for number in np.unique(members):
            if not self._is_group(positions[members == number], space):
                members[members == number] = _UNGROUPED
        loners = np.flatnonzero(members == _UNGROUPED)
        if fits.size:
            loners = loners[np.argsort(fits[loners].argmax(axis=1), kind="stable")]
        return [positions[members == number] for number in np.unique(members[members != _UNGROUPED])], positions[loners]

    def _is_group(self, positions: Positions, space: Space) -> bool:
        """Whether these notes are enough, or close enough, for a group. Some are always nearest by chance."""
        if not SMALLEST <= len(positions) < _BEYOND_CHANCE:
            return len(positions) >= SMALLEST
        closeness = space.closeness(self._at(positions)[1])
        if closeness >= _CLOSE_IN_MEANING / len(positions) ** 0.5:
            return True
        subject = self._subject(positions, used_by=0.5, stressed_by=0.3)
        return (
            closeness >= 0 and (bool(subject) or self._has_own_term(positions, space)) and self._share_enough(positions)
        )

    def _has_own_term(self, positions: Positions, space: Space) -> bool:
        """Whether half of these notes use a term that many other notes hardly do."""
        uses = Counter(term for note in self._at(positions)[0] for term in note.weights if not is_vague(term))
        enough = max(SMALLEST, len(positions) / 2)
        return len(space.points) >= _MANY and any(n >= max(enough, 0.6 * space.uses[term]) for term, n in uses.items())

    def _subject(self, positions: Positions, used_by: float, stressed_by: float) -> str:
        """A term that the share `used_by` of these notes uses and `stressed_by` stresses; empty if none."""
        notes = self._at(positions)[0]
        uses = Counter(term for note in notes for term in note.weights)
        common = (term for term, count in uses.items() if count >= max(SMALLEST, used_by * len(notes)))
        stressed = [(sum(note.stresses(term) for note in notes), term) for term in common if not is_vague(term)]
        count, term = max(stressed, default=(0, ""))
        return term if count >= max(2, stressed_by * len(notes)) else ""

    def _at(self, positions: Positions) -> tuple[list[Gist], Matrix | None]:
        embeddings = None if self._embeddings is None else self._embeddings[positions]
        return [self._notes[position] for position in positions], embeddings


def _parts(positions: Positions, largest: int) -> list[Positions]:
    return np.array_split(positions, -(-len(positions) // largest)) if len(positions) else []


def _smoothed(points: Matrix) -> Matrix:
    """Each note moved towards its nearest few, most where they are near it in turn."""
    pull = points @ points.T
    np.fill_diagonal(pull, 0)
    nearest = np.sort(pull, axis=1)[:, -min(_NEIGHBOURS, len(points) - 1)]
    pull[pull < np.maximum(nearest, 0)[:, None]] = 0
    return unit(points + _PULL * ((np.sqrt(pull * pull.T) + pull) / 2) @ points)


def _linkage_groups(similarity: Matrix, alike: float, most: int | None) -> tuple[Positions, float]:
    """Average-linkage groups, and the similarity at which merging stopped."""
    from scipy.cluster.hierarchy import linkage  # the stop hook loads this module, and groups nothing

    count = len(similarity)
    merges = linkage(_NEAREST - similarity[np.triu_indices(count, 1)], "average")
    bar = alike if most is None else min(alike, alike * _BROAD + 2 / count)  # few notes are alike by chance
    seeds = np.arange(count)
    for joined, (first, second, distance, _) in enumerate(merges, count):
        if _NEAREST - distance < bar:
            if most is None or (np.bincount(seeds) >= SMALLEST).sum() <= most * _SPARE:
                break
            bar = float(_NEAREST - distance)
        seeds[(seeds == first) | (seeds == second)] = joined
    kept = np.bincount(seeds) >= SMALLEST
    return np.where(kept, np.cumsum(kept) - 1, _UNGROUPED)[seeds], max(bar, _ALIKE / 4)


def _refined_fits(similarity: Matrix, members: Positions, bar: float) -> Matrix:
    """Each note's mean similarity to each group's other notes, once the notes have moved to where they fit best."""
    count = int(members.max()) + 1
    similarity = similarity - np.diag(similarity.diagonal())
    fits = np.zeros((len(members), 0), dtype=np.float32)
    for _ in range(4 if count else 0):
        inside = _membership(members, count)
        others = inside.sum(axis=0) - inside
        fits = np.where(others >= SMALLEST - 1, similarity @ inside / np.maximum(others, 1), np.float32(-1))
        members = np.where(fits.max(axis=1) > bar / 2, fits.argmax(axis=1), _UNGROUPED)
    return fits


def _membership(members: Positions, count: int) -> Matrix:
    inside: Matrix = (members[:, None] == np.arange(count)).astype(np.float32)
    return inside


def _assign(fits: Matrix, bar: float, margin: float) -> Positions:
    """Each note's group, where it clearly has one."""
    if not fits.size:
        return np.full(len(fits), _UNGROUPED)
    members, best = fits.argmax(axis=1), fits.max(axis=1)
    second = np.partition(fits, -2, axis=1)[:, -2] if fits.shape[1] > 1 else 0
    typical = np.zeros(fits.shape[1])
    for number in np.unique(members):
        typical[number] = np.median(best[members == number])
    clear = (best > bar / 2) & (best > _TYPICAL * typical[members]) & (second < margin * best)
    return np.where(clear, members, _UNGROUPED)
