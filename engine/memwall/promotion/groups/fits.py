"""Later cases on the subject of a rule that already exists."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import audience
from memwall.promotion.groups.find import promotable_cases
from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.reading import read_gists
from memwall.text.phrases import is_vague

_SUBJECT_TERMS = 6
_IN_PASSING = 0.4  # what a term counts for in a case that does not stress it
_FITS = 0.45  # of the rule's subject
_ROUNDING = 0.001  # seconds; the ledger keeps times to this, so one of two equal dates may have moved


class Fit(NamedTuple):
    rule: str
    cases: tuple[str, ...]


def fits(catalog: Catalog) -> list[Fit]:
    """For each rule, the newer cases that fit it best. Older ones were left out of it on purpose."""
    notes = {note.path: note for note in catalog.notes()}
    rules = [note for note in notes.values() if note.kind == "rule" and note.state != "archived"]
    cases = promotable_cases(catalog, notes.values())
    if not rules or not cases:
        return []

    families = _with_sources(catalog, rules, notes)
    read = list({note.path: note for note in (*cases, *(note for family in families for note in family))}.values())
    gist = dict(zip((note.path for note in read), read_gists(catalog, read), strict=True))
    uses = Counter(term for note in gist.values() for term in note.weights)
    about: dict[str, list[tuple[Note, float]]] = defaultdict(list)
    for rule, family in zip(rules, families, strict=True):
        for term, share in _subject([gist[note.path] for note in family], uses, len(gist)).items():
            about[term].append((rule, share))
    offered = defaultdict(list)
    cited = {note.path for family in families for note in family}
    for case in cases:
        if case.path not in cited and (path := _best_rule(case, gist[case.path], about)):
            offered[path].append(case.path)
    return [Fit(rule, tuple(paths)) for rule, paths in sorted(offered.items())]


def _with_sources(catalog: Catalog, rules: list[Note], notes: dict[str, Note]) -> list[list[Note]]:
    """Each rule followed by the cases that it was made from."""
    details, resolver = catalog.details([rule.path for rule in rules]), catalog.resolver()
    links = {path: [resolver.resolve(link, path) for link in found.sources] for path, found in details.items()}
    return [[rule, *(notes[path] for path in links.get(rule.path, ()) if path in notes)] for rule in rules]


def _subject(family: Sequence[Gist], uses: Counter[str], total: int) -> dict[str, float]:
    """The terms that a rule and its cases keep coming back to, as shares that add up to one."""
    inside = Counter(term for note in family for term in note.weights if not is_vague(term))
    scores = {}
    for term, count in inside.items():
        stress = sum(note.weights.get(term, 0.0) ** 2 for note in family) / len(family)
        elsewhere = (uses[term] - count) / (total - len(family) + 10)
        scores[term] = (stress * (1 - elsewhere) ** 2) ** 3
    best = sorted(scores, key=lambda term: (-scores[term], term))[:_SUBJECT_TERMS]
    return {term: scores[term] / sum(scores[other] for other in best) for term in best}


def _best_rule(case: Note, gist: Gist, about: dict[str, list[tuple[Note, float]]]) -> str:
    scores: dict[str, float] = defaultdict(float)
    for term in gist.weights.keys() & about.keys():
        for rule, share in about[term]:
            if case.born >= rule.born - _ROUNDING and audience(case) == audience(rule):
                scores[rule.path] += share * (1.0 if gist.stresses(term) else _IN_PASSING)
    score, rule_path = max(((round(score, 6), path) for path, score in scores.items()), default=(0.0, ""))
    return rule_path if score >= _FITS else ""
