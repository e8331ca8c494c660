"""From points of many dimensions to places in the sky. Pure, deterministic, and close to linear in the notes."""

import numpy as np
from numpy.typing import NDArray

from memwall.insight.star_map.chart import SKY_HEIGHT, SKY_WIDTH
from memwall.promotion.groups.space import Matrix

Places = NDArray[np.complex128]
"""Points of the plane, as x + iy."""
Lengths = NDArray[np.float64]
Pairs = NDArray[np.intp]

_NEIGHBOURS = 5
_CLAIMED = 0.8  # the share of the sky that constellations claim, margins included
_LIT = 0.8  # the share of its claimed radius in which a constellation has stars
_EVENED = 0.6  # how far stars are spread round the centre, since lopsided subjects would waste their disc
_FEW = 200  # this many stars can each keep clear of every other
_PLASTIC = 1.324717957244746  # its powers spread points in a plane as the golden ratio does on a line


def projected(points: Matrix) -> Places:
    """The two directions in which the points differ most, scaled to a spread of one."""
    centred = points - points.mean(axis=0)
    axes = np.linalg.svd(centred[:: len(points) // 500 + 1], full_matrices=False)[2][:2]
    flat = np.pad(centred @ axes.T, ((0, 0), (0, 2 - len(axes))))
    flat *= np.where((flat**3).sum(axis=0) < 0, -1, 1)  # which way an axis points is otherwise up to the library
    flat /= np.maximum(flat.std(axis=0), 1e-6)
    nudge = scattered(len(points)) - complex(SKY_WIDTH, SKY_HEIGHT) / 2  # parts equal points
    return np.asarray(flat[:, 0] + 1j * flat[:, 1] + 0.05 * nudge)


def scattered(count: int) -> Places:
    """Places all over the sky, evenly but in no pattern that the eye picks out."""
    steps = np.arange(1, count + 1)
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, (2, count)) / max(count, 1) ** 0.5
    x, y = ((0.5 + steps / _PLASTIC**power + jitter[power - 1]) % 1 for power in (1, 2))
    return np.asarray((0.01 + 0.98 * x) * SKY_WIDTH + 1j * (0.02 + 0.96 * y) * SKY_HEIGHT)


def nearest_pairs(points: Matrix) -> Pairs:
    """Each point paired with each of the few most like it."""
    count = min(_NEIGHBOURS, len(points) - 1)
    found = []
    for start in range(0, len(points), 500):
        alike = points[start : start + 500] @ points.T
        rows = np.arange(len(alike))
        alike[rows, rows + start] = -np.inf
        found.append(np.argpartition(-alike, count - 1, axis=1)[:, :count])
    return np.column_stack([np.repeat(np.arange(len(points)), count), np.concatenate(found).ravel()])


def figure(points: Matrix, pairs: Pairs) -> Places:
    """One constellation's stars in the unit disc, with each pair close and the centre densest."""
    places = projected(points)
    places = _force_layout(places * len(places) ** 0.5 / 3, pairs)
    places -= places.mean()
    angles = np.angle(places)
    turns = np.exp(1j * (angles + _EVENED * (np.pi * (2 * _ranks(angles) - 1) - angles)))
    if len(places) > _FEW:
        return np.asarray(turns * 1.05 * _ranks(np.abs(places)) ** 0.7)
    places = turns * _ranks(np.abs(places)) ** 0.55
    room = np.full(len(places), 0.72 / len(places) ** 0.5)
    for _ in range(30):
        places = _separated(places, room)
        places /= np.maximum(np.abs(places), 1)
    return places


def packed(targets: Places, sizes: Lengths) -> tuple[Places, Lengths]:
    """Centres and radii for constellations: as near their targets as lets them fill the sky without touching."""
    shares = sizes**0.8 / (sizes**0.8).sum()
    claims = np.minimum(np.sqrt(_CLAIMED * SKY_WIDTH * SKY_HEIGHT * shares / np.pi), SKY_HEIGHT / 2)
    centres = targets + scattered(len(targets)) / 1000
    for growth in np.minimum(np.linspace(0.3, 1.4, 200), 1):
        centres = _separated(centres, claims * growth)
        edge = claims * 0.85
        centres = np.clip(centres.real, edge, SKY_WIDTH - edge) + 1j * np.clip(centres.imag, edge, SKY_HEIGHT - edge)
    return centres, claims * _LIT


def spanning_tree(places: Places, pairs: Pairs) -> list[tuple[int, int]]:
    """The shortest of `pairs` that still join everything they joined: the lines of a constellation."""
    from scipy.sparse import csgraph, csr_array  # the wall loads this module at every start, and seldom lays out

    lengths = 1 + np.abs(places[pairs[:, 0]] - places[pairs[:, 1]])  # a length of zero would be no edge
    graph = csr_array((lengths, (pairs[:, 0], pairs[:, 1])), shape=(len(places), len(places)))
    return list(zip(*csgraph.minimum_spanning_tree(graph).nonzero(), strict=True))


def free_places(targets: Places, centres: Places, radii: Lengths) -> Places:
    """For each target, the nearest place that no constellation and no earlier target has taken."""
    spots = scattered(3 * len(targets) + 40)
    cost = np.where((np.abs(spots[:, None] - centres) < radii * 1.1).any(axis=1), 2 * SKY_WIDTH, 0.0)
    chosen = []
    for target in targets:
        chosen.append(int(np.argmin(np.abs(spots - target) + cost)))
        cost[chosen[-1]] = np.inf
    return spots[chosen]


def _force_layout(places: Places, pairs: Pairs) -> Places:
    """Move the places so that pairs attract, and each star repels a few others picked at random."""
    random = np.random.default_rng(0)
    ends = np.concatenate([pairs, pairs[:, ::-1]])
    degree = np.maximum(np.bincount(ends[:, 0], minlength=len(places)), 1)
    for step in np.linspace(1, 0.05, 80):
        towards = places[ends[:, 1]] - places[ends[:, 0]]
        pull = np.zeros_like(places)
        np.add.at(pull, ends[:, 0], towards / (1 + np.abs(towards) / 2))
        away = places[:, None] - places[random.integers(len(places), size=(len(places), 6))]
        places = places + step * (pull / degree + (away / (0.3 + np.abs(away) ** 2)).mean(axis=1) * 1.5)
    return places


def _ranks(values: Lengths) -> Lengths:
    """Each value's place among the others, between 0 and 1."""
    return (np.argsort(np.argsort(values, kind="stable")) + 0.5) / len(values)


def _separated(centres: Places, radii: Lengths) -> Places:
    """Discs moved a step out of each other's way."""
    apart = centres[:, None] - centres
    distance = np.maximum(np.abs(apart), 1e-9)
    overlap = np.maximum(radii[:, None] + radii - distance, 0)
    return np.asarray(centres + 0.4 * (apart / distance * overlap).sum(axis=1))
