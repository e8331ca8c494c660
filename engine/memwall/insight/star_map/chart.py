"""The star chart, and its file in the cache, which is what keeps the stars in place from one run to the next."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there, write_atomically

VERSION = 2
SKY_WIDTH, SKY_HEIGHT = 2.0, 1.0
HUB = 4  # a note with this many links inside its constellation, as a rule has, sits in the middle of it
FIELD = -1  # the constellation of a star that is in none

Pair = tuple[str, str]  # of paths


class Star(NamedTuple):
    x: float
    y: float
    constellation: int


class Constellation(NamedTuple):
    label: str
    x: float
    y: float
    radius: float
    terms: dict[str, float]  # what a new note has to share to join it


class Chart(NamedTuple):
    stars: dict[str, Star]
    constellations: list[Constellation]
    neighbours: list[Pair]
    by_meaning: bool  # whether embeddings had a say, or only terms and links
    newcomers: int = 0  # stars fitted in since it was laid out


def load(file: Path) -> Chart | None:
    """The stored chart, or None where the file is missing, damaged or of another version."""
    try:
        stored = json.loads(read_if_there(file) or b"")
        if stored["version"] != VERSION:
            return None
        constellations = [
            Constellation(str(label), float(x), float(y), float(radius), dict(terms))
            for label, x, y, radius, terms in stored["constellations"]
        ]
        numbers = range(FIELD, len(constellations))
        stars = {path: Star(float(x), float(y), numbers[n - FIELD]) for path, (x, y, n) in stored["stars"].items()}
        paths = list(stars)
        neighbours = [(paths[one], paths[other]) for one, other in stored["neighbours"]]
        return Chart(stars, constellations, neighbours, bool(stored["by_meaning"]), int(stored["newcomers"]))
    except (MemwallError, ValueError, LookupError, TypeError, AttributeError):
        return None


def save(file: Path, chart: Chart) -> None:
    numbers = {path: number for number, path in enumerate(chart.stars)}
    neighbours = [(numbers[one], numbers[other]) for one, other in chart.neighbours]
    stored = {"version": VERSION, **chart._asdict(), "neighbours": neighbours}
    with suppress(MemwallError):  # without a cache the same notes still get the same places, only more slowly
        write_atomically(file, json.dumps(stored, separators=(",", ":")).encode())
