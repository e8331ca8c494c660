"""The star map of a vault: its chart, kept up to date, and the links between its stars."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.embedding.vector_cache import note_vectors
from memwall.insight.star_map import chart as charts
from memwall.insight.star_map.chart import Chart, Pair
from memwall.insight.star_map.layout import lay_out
from memwall.insight.star_map.newcomers import with_newcomers
from memwall.promotion.groups.reading import read_embeddings, read_gists

_FILE = "star-map.json"
_OUTGROWN = 0.3  # the share of newcomers past which the constellations no longer describe the vault
_FEW_NEWCOMERS = 5
_SAMPLE = 50
_EMBEDDED = 0.95


class StarMap(NamedTuple):
    chart: Chart
    links: list[Pair]
    promotions: list[Pair]  # a rule, and one of its cases


def star_map(catalog: Catalog, afresh: bool = False) -> StarMap:
    """The vault's map. Stars move only if `afresh`, if the chart is outgrown, or if embeddings are newly done."""
    notes = catalog.notes()
    links, promotions = _links(catalog, notes)
    pairs, file = links + promotions, catalog.vault.cache / _FILE
    before = charts.load(file)
    chart = _without_gone(before, notes) if before else Chart({}, [], [], by_meaning=False)
    new = [note for note in notes if note.path not in chart.stars]
    settled = len(chart.stars) - chart.newcomers
    outgrown = chart.newcomers + len(new) > _OUTGROWN * settled + _FEW_NEWCOMERS or not chart.stars
    is_embedded = (afresh or outgrown or not chart.by_meaning) and _is_embedded(catalog, notes)
    if notes and (afresh or outgrown or is_embedded):
        embeddings = read_embeddings(catalog, notes, only_short=True) if is_embedded else None
        chart = lay_out(notes, read_gists(catalog, notes), embeddings, pairs, before)._replace(by_meaning=is_embedded)
    elif new:
        chart = with_newcomers(chart, [note.path for note in new], read_gists(catalog, new), pairs)
    if chart != before:
        charts.save(file, chart)
    return StarMap(chart, links, promotions)


def _links(catalog: Catalog, notes: Sequence[Note]) -> tuple[list[Pair], list[Pair]]:
    resolver, kinds = catalog.resolver(), {note.path: note.kind for note in notes}

    def meant(targets: Iterable[str], source: str) -> set[str]:
        return {path for target in targets if target and (path := resolver.resolve(target, source))} - {source}

    links: set[Pair] = set()
    promotions: set[Pair] = set()
    for path, details in catalog.details(kinds).items():
        links |= {(path, other) for other in meant((link.target for link in details.links), path) if other in kinds}
        promotions |= {(rule, path) for rule in meant([details.promoted_to], path) if rule in kinds}
        if kinds[path] == "rule":
            promotions |= {(path, case) for case in meant(details.sources, path) if case in kinds}
    plain = {(min(pair), max(pair)) for pair in links if pair not in promotions and pair[::-1] not in promotions}
    return sorted(plain), sorted(promotions)


def _without_gone(chart: Chart, notes: Sequence[Note]) -> Chart:
    present = {note.path for note in notes}
    stars = {path: star for path, star in chart.stars.items() if path in present}
    return chart._replace(stars=stars, neighbours=[pair for pair in chart.neighbours if present.issuperset(pair)])


def _is_embedded(catalog: Catalog, notes: Sequence[Note]) -> bool:
    worded = [note.path for note in notes if note.tokens]
    sample = worded[:: len(worded) // _SAMPLE + 1]
    return bool(sample) and len(note_vectors(catalog, sample)[0]) >= _EMBEDDED * len(sample)
