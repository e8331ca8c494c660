"""The heat model's figures, for drawing and explaining them."""

from collections.abc import Iterable
from typing import NamedTuple

from memwall.catalog import Note
from memwall.heat.model import STATES, half_life, heat, state
from memwall.vault.config import Config

__all__ = ["STATES", "Config", "heat"]
IMPORTANCES = range(1, 6)
_USUAL_IMPORTANCE = 3


class HalfLife(NamedTuple):
    """A note's half-life is the product of the three."""

    tier_days: float
    importance: float
    use: float


def half_life_of(note: Note, config: Config) -> HalfLife:
    use = half_life(1, _USUAL_IMPORTANCE, note.days_used, config.heat)
    return HalfLife(config.half_lives[note.tier], importance_factor(note.importance), use)


def importance_factor(importance: int) -> float:
    return half_life(1, importance, 0)


def state_at(level: float, config: Config) -> str:
    """The state of an ordinary note that has this heat."""
    return state(level, settings=config.heat)


def heat_counts(notes: Iterable[Note], steps: int) -> list[int]:
    """How many notes have each heat, from 1 down to 0 in `steps`. The archived have no place on that scale."""
    counts = [0] * (steps + 1)
    for note in notes:
        counts[round((1 - note.heat) * steps)] += note.state != "archived"
    return counts
