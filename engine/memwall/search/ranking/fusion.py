"""One score from keywords and meaning, and whether the evidence is strong."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp, log, log1p
from typing import NamedTuple

from memwall.search.ranking.keywords import Match
from memwall.search.store.table import Candidate

KEYWORD_WEIGHTS = {"passage": 0.45, "note": 0.35, "line": 0.3, "phrase": 0.9, "label": 0.45}
KEYWORD_FLOOR = 0.23  # below this a keyword match is chance, and would bury a true match in another language
SECOND_PASSAGE = 0.04
# A passage still waiting for its vector is given the similarity that its keywords would usually come with.
LIKELY_SIMILARITY = 0.45

STRONG_COVERAGE = 0.6
STRONG_SIMILARITY = 0.52
COVERAGE_AS_SIMILARITY = 0.6
# The best of many unrelated passages is likelier to look alike, so past this many the bar rises with each e-fold.
FEW_PASSAGES, RISE = 300, 0.03


class Scored(NamedTuple):
    candidate: Candidate
    match: Match
    cosine: float | None
    similarity: float | None
    parts: dict[str, float]
    strong: bool

    @property
    def score(self) -> float:
        return sum(self.parts.values())


def fuse(match: Match, similarity: float | None, hybrid: bool) -> dict[str, float]:
    """The parts of a passage's score."""
    parts = {name: weight * getattr(match, name) for name, weight in KEYWORD_WEIGHTS.items()}
    if not hybrid:
        return parts
    total = sum(parts.values())
    kept = max(0.0, 1 - KEYWORD_FLOOR / total) if total else 0.0
    meaning = LIKELY_SIMILARITY * match.held if similarity is None else similarity
    return {"meaning": meaning} | {name: part * kept for name, part in parts.items()}


def coverage(match: Match) -> float:
    """The share of the query's words that is found. The note adds only so much: a long one holds any word."""
    return min(match.held_by_note, 1.5 * match.held)


def is_strong(match: Match, similarity: float | None, passages: int) -> bool:
    """Whether a passage is strong, whatever its rank: by most of the query's words, a clear likeness, or both."""
    if coverage(match) >= STRONG_COVERAGE:
        return True
    bar = STRONG_SIMILARITY + RISE * log(max(1, passages / FEW_PASSAGES))
    return similarity is not None and similarity + COVERAGE_AS_SIMILARITY * coverage(match) >= bar


def best_of_each_note(passages: Iterable[Scored]) -> list[Scored]:
    """Each note's best passage, best first. A second passage that is nearly as good adds a little."""
    by_note = defaultdict(list)
    for scored in sorted(passages, key=_order):
        by_note[scored.candidate.path].append(scored)
    notes = []
    for best, *others in by_note.values():
        extra = SECOND_PASSAGE * log1p(exp((others[0].score - best.score) / SECOND_PASSAGE)) if others else 0.0
        strong = best.strong or any(other.strong for other in others)
        notes.append(best._replace(parts=best.parts | {"second_passage": extra}, strong=strong))
    return sorted(notes, key=_order)


def _order(scored: Scored) -> tuple[float, str, int]:
    return -scored.score, scored.candidate.path, scored.candidate.position
