"""The star map at one moment, as arrays. Stars are numbered from the brightest down."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memwall.api.notes import Note
from memwall.api.star_map import FIELD, Constellation, StarMap
from memwall_tui.wall.look.lines import Span

NEIGHBOUR, LINK, PROMOTION = range(3)
HUES = ("experience", "core", "case", "accent")  # cool colours, against which warm stars stand out
SHAPES = {"braille": ("✶", "✦", "•", "·"), "blocks": ("*", "+", "•", "·"), "ascii": ("#", "*", "o", ".")}
_BRIGHTEST = 0.9

Numbers = NDArray[np.intp]


class Figure(NamedTuple):
    """A constellation, as far as its notes exist at this moment."""

    label: str
    stars: Numbers
    light: float
    hue: int


class Sky:
    """Built off the UI thread, so that a change of view costs a few array operations however many stars there are."""

    def __init__(self, found: StarMap, notes: Sequence[Note]) -> None:
        chart = found.chart
        self.notes = sorted((note for note in notes if note.path in chart.stars), key=light_of, reverse=True)
        self.numbers = {note.path: number for number, note in enumerate(self.notes)}
        stars = np.array([chart.stars[note.path] for note in self.notes]).reshape(-1, 3)
        self.x, self.y, self.constellation = stars[:, 0], stars[:, 1], stars[:, 2].astype(int)
        self.light = np.array(list(map(light_of, self.notes)))
        self.awake = sum(note.awake for note in self.notes)
        self.lines = self._lines(found)

        hues = _hues(chart.constellations)
        self.hue = np.array([*hues, 0])[self.constellation]
        members = [np.flatnonzero(self.constellation == number) for number in range(len(chart.constellations))]
        self.figures = [
            Figure(constellation.label, stars, float(self.light[stars].mean()), hue)
            for constellation, stars, hue in zip(chart.constellations, members, hues, strict=True)
            if len(stars)
        ]
        self._constellations = chart.constellations

    @cached_property
    def latest(self) -> tuple[float, float]:
        """The place of the star that was used last, drawn towards the middle of its constellation."""
        star = max(range(self.awake or len(self.notes)), key=lambda star: self.notes[star].last_used)
        x, y, number = float(self.x[star]), float(self.y[star]), self.constellation[star]
        if number == FIELD:
            return x, y
        return (x + 2 * self._constellations[number].x) / 3, (y + 2 * self._constellations[number].y) / 3

    def label_of(self, path: str) -> str:
        number = self.constellation[self.numbers[path]] if path in self.numbers else FIELD
        return "" if number == FIELD else self._constellations[number].label

    def lines_of(self, star: int) -> Numbers:
        touching: Numbers = self.lines[(self.lines[:, 0] == star) | (self.lines[:, 1] == star)]
        return touching

    def _lines(self, found: StarMap) -> Numbers:
        """Two stars and a kind for each, the brightest first."""
        kinds = {NEIGHBOUR: found.chart.neighbours, LINK: found.links, PROMOTION: found.promotions}
        numbered = [
            (self.numbers[one], self.numbers[other], kind)
            for kind, pairs in kinds.items()
            for one, other in pairs
            if one in self.numbers and other in self.numbers
        ]
        lines = np.array(numbered, dtype=np.intp).reshape(-1, 3)
        lines = lines[self.light[lines[:, :2]].any(axis=1)]  # promoted cases hang from their rule, not from each other
        return lines[np.argsort(lines[:, :2].max(axis=1), kind="stable")]


def _hues(constellations: Sequence[Constellation]) -> list[int]:
    """Each takes the hue whose nearest constellation is furthest away."""
    centres: list[list[complex]] = [[] for _ in HUES]
    hues = []
    for constellation in constellations:
        centre = complex(constellation.x, constellation.y)
        gaps = [min((abs(centre - other) for other in others), default=np.inf) for others in centres]
        hues.append(gaps.index(max(gaps)))
        centres[hues[-1]].append(centre)
    return hues


def light_of(note: Note) -> float:
    """Its heat; but an archived note is dark however lately it was read, and any awake one outshines the rest."""
    return 0.0 if note.state == "archived" else max(note.heat, 0.26) if note.awake else min(max(note.heat, 0.01), 0.25)


def star_look(note: Note, glyphs: str) -> Span:
    """A shape for its state, so that colour is never the only sign, and a brightness for its heat."""
    blazing, hot, cooling, dark = SHAPES[glyphs]
    if note.state == "hot":
        return (blazing, "hot bold") if note.heat >= _BRIGHTEST else (hot, f"hot/{10 * round(1 + 10 * note.heat)}")
    if note.state == "cooling":
        return cooling, f"cooling/{min(10 * round(4 + 10 * note.heat), 100)}"
    return dark, note.state
