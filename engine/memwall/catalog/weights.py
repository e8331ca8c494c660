"""What a memory costs an agent, in tokens, which is what every layer's gauge counts; and the colour of a gauge."""

import math
from collections.abc import Iterable

from memwall.catalog.records import Note
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config

RECALL_TOKENS = 300
"""The most that one recall of a memory hands over."""
LINE_SUMMARY = 110
"""The characters of a summary that a memory's line in the brief has room for."""


def weight(note: Note) -> int:
    """Identity is loaded whole. A daily log is given as its line, and any other memory as one recall hands it over."""
    if note.kind == "identity":
        return note.tokens
    if note.kind == "daily":
        return min(note.tokens, estimate_tokens(f"- {note.path}: {note.summary[:LINE_SUMMARY]}"))
    return recalled(note.tokens)


def recalled(tokens: int) -> int:
    """The weight of a rule, a case or the like that has this many tokens."""
    return min(tokens, RECALL_TOKENS)


def load(notes: Iterable[Note]) -> int:
    """The weight of those that are awake."""
    return sum(weight(note) for note in notes if note.awake)


def excess(size: int, limit: int, fill: float) -> int:
    """What a gauge has to lose to be below this fill."""
    return max(size - math.ceil(limit * fill) + 1, 0)


def gauge_level(fill: float, config: Config) -> str:
    return "red" if fill >= config.gauge.red else "amber" if fill >= config.gauge.amber else "green"
