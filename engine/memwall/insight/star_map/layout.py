"""Lays a whole chart out: related notes become constellations, and related constellations sit side by side."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from memwall.catalog import Note
from memwall.embedding.network import unit
from memwall.insight.star_map import geometry
from memwall.insight.star_map.chart import FIELD, HUB, SKY_HEIGHT, SKY_WIDTH, Chart, Constellation, Pair, Star
from memwall.insight.star_map.geometry import Pairs, Places
from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.sizes import SMALLEST
from memwall.promotion.groups.space import Matrix, directions
from memwall.promotion.groups.subjects import Grain, broad_subjects

_GRAIN = Grain(most=24, widest=0.08, by_project=False)
_FEWEST_STARS = 5
_LINK_PULL = 0.5
_TERMS_KEPT = 40
_MIDDLE = complex(SKY_WIDTH, SKY_HEIGHT) / 2


def lay_out(
    memories: list[Note], notes: list[Gist], embeddings: Matrix | None, links: list[Pair], before: Chart | None
) -> Chart:
    """A new chart. Constellations start from where their stars were `before`."""
    # In a sky of any size, three or four notes with a word in common are chance more often than a subject.
    fewest = max(min(_FEWEST_STARS, len(notes) // 30), SMALLEST)
    paths = [note.path for note in memories]
    points = directions(notes, embeddings)
    found = broad_subjects(notes, embeddings, points, [_filed_under(note) for note in memories], _GRAIN)
    names = [name for name, group in found.items() if len(group) >= fewest][: _GRAIN.most]
    groups = [found[name] for name in names]
    if not groups:
        stars = {path: _star(place, FIELD) for path, place in zip(paths, geometry.scattered(len(paths)), strict=True)}
        return Chart(stars, [], [], embeddings is not None)

    positions = {path: position for position, path in enumerate(paths)}
    linked = np.array([(positions[one], positions[other]) for one, other in links], dtype=np.intp).reshape(-1, 2)
    points = _pulled_by_links(points, linked)
    subjects = unit(np.array([points[group].mean(axis=0) for group in groups]))
    targets = _MIDDLE + _stretched(geometry.projected(subjects))
    if before:
        targets = np.array([_old_centre(before, paths, group, at) for group, at in zip(groups, targets, strict=True)])
    centres, radii = geometry.packed(targets, np.array([len(group) for group in groups], dtype=float))

    places, numbers = np.zeros(len(paths), dtype=complex), np.full(len(paths), FIELD)
    neighbours = []
    for number, group in enumerate(groups):
        pairs = geometry.nearest_pairs(points[group])
        figure = _hub_in_middle(geometry.figure(points[group], pairs), group, linked)
        places[group], numbers[group] = centres[number] + radii[number] * figure, number
        neighbours += [(paths[group[a]], paths[group[b]]) for a, b in geometry.spanning_tree(places[group], pairs)]
    loners = np.flatnonzero(numbers == FIELD)
    fits = points[loners] @ subjects.T
    surest = np.argsort(-fits.max(axis=1), kind="stable")
    places[loners[surest]] = geometry.free_places(centres[fits.argmax(axis=1)[surest]], centres, radii)

    named = zip(names, centres.tolist(), radii.tolist(), _terms(groups, notes), strict=True)
    return Chart(
        {path: _star(place, number) for path, place, number in zip(paths, places, numbers, strict=True)},
        [Constellation(label, centre.real, centre.imag, radius, terms) for label, centre, radius, terms in named],
        neighbours,
        embeddings is not None,
    )


def _filed_under(note: Note) -> str:
    return note.project or PurePosixPath(note.file).parent.name


def _pulled_by_links(points: Matrix, links: Pairs) -> Matrix:
    ends = np.concatenate([links, links[:, ::-1]])
    pull = np.zeros_like(points)
    np.add.at(pull, ends[:, 0], points[ends[:, 1]])
    return unit(points + _LINK_PULL * unit(pull))


def _hub_in_middle(figure: Places, group: Sequence[int], links: Pairs) -> Places:
    inside = links[np.isin(links, group).all(axis=1)]
    degrees = np.bincount(inside.ravel(), minlength=max(group) + 1)[group]
    if degrees.max() >= HUB:
        swapped = [degrees.argmax(), np.abs(figure).argmin()]
        figure[swapped] = figure[swapped[::-1]]
    return figure


def _stretched(places: Places) -> Places:
    return np.asarray(places.real * SKY_WIDTH / 4 + 1j * places.imag * SKY_HEIGHT / 4)


def _old_centre(before: Chart, paths: Sequence[str], group: Sequence[int], otherwise: complex) -> complex:
    known = [star for position in group if (star := before.stars.get(paths[position]))]
    return complex(*np.median([(star.x, star.y) for star in known], axis=0)) if known else otherwise


def _terms(groups: Sequence[Sequence[int]], notes: Sequence[Gist]) -> list[dict[str, float]]:
    """For each group, the terms that most of it uses and few other notes do."""
    everywhere = Counter(term for note in notes for term in note.weights)
    found = []
    for group in groups:
        inside = Counter(term for position in group for term in notes[position].weights)
        telling = {term: count / len(group) * count / everywhere[term] for term, count in inside.items() if count > 1}
        kept = sorted(telling, key=lambda term: (-telling[term], term))[:_TERMS_KEPT]
        found.append({term: round(telling[term], 3) for term in kept})
    return found


def _star(place: complex, constellation: int) -> Star:
    x, y = min(max(place.real, 0), SKY_WIDTH), min(max(place.imag, 0), SKY_HEIGHT)
    return Star(round(float(x), 4), round(float(y), 4), int(constellation))
