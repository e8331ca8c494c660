"""Fits new notes into a chart without moving any star that is already there."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from memwall.insight.star_map.chart import FIELD, HUB, SKY_HEIGHT, SKY_WIDTH, Chart, Constellation, Pair, Star
from memwall.promotion.groups.gists import Gist

_FITS = 0.5  # about one telling term in the title, or two in the text
_LINK = 0.3  # what a link to one of a constellation's stars adds
_TRIES = 12
_STARS_AVOIDED = 200


def with_newcomers(chart: Chart, paths: Sequence[str], notes: Sequence[Gist], links: Sequence[Pair]) -> Chart:
    linked = defaultdict(list)
    for one, other in links:
        linked[one].append(other)
        linked[other].append(one)
    stars, neighbours = dict(chart.stars), list(chart.neighbours)
    members: dict[int, dict[str, complex]] = defaultdict(dict)
    for path, star in stars.items():
        members[star.constellation][path] = complex(star.x, star.y)
    for path, note in zip(paths, notes, strict=True):
        ends = [stars[other] for other in linked[path] if other in stars]
        number = _best_fit(chart.constellations, note, ends)
        others, is_hub = members[number], sum(star.constellation == number for star in ends) >= HUB
        place = _roomiest(_spots(path, chart.constellations, number, is_hub), list(others.values())[-_STARS_AVOIDED:])
        if number != FIELD and others:
            neighbours.append((path, min(others, key=lambda other: abs(others[other] - place))))
        others[path] = place
        stars[path] = Star(round(place.real, 4), round(place.imag, 4), number)
    return chart._replace(stars=stars, neighbours=neighbours, newcomers=chart.newcomers + len(notes))


def _best_fit(constellations: Sequence[Constellation], note: Gist, linked: Sequence[Star]) -> int:
    links = Counter(star.constellation for star in linked)
    fits = {
        number: _LINK * links[number] + sum(note.weights.get(term, 0) * worth for term, worth in found.terms.items())
        for number, found in enumerate(constellations)
    }
    fits[FIELD] = _FITS
    return max(fits, key=fits.__getitem__)


def _spots(path: str, constellations: Sequence[Constellation], number: int, is_hub: bool) -> list[complex]:
    random = Random(path).random
    if number != FIELD:
        _, x, y, radius, _ = constellations[number]
        radius /= 4 if is_hub else 1
        return [complex(x, y) + cmath.rect(radius * random() ** 0.5, math.tau * random()) for _ in range(_TRIES)]
    anywhere = [complex(SKY_WIDTH * random(), SKY_HEIGHT * random()) for _ in range(_TRIES)]
    clear = [place for place in anywhere if all(abs(place - complex(c.x, c.y)) > c.radius for c in constellations)]
    return clear or anywhere


def _roomiest(spots: Sequence[complex], taken: Sequence[complex]) -> complex:
    return max(spots, key=lambda place: min((abs(place - other) for other in taken), default=0))
