"""The awake cases that could become rules, by subject."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import audience
from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.labels import labels
from memwall.promotion.groups.reading import read_embeddings, read_gists
from memwall.promotion.groups.sizes import LARGEST, SMALLEST, tokens_freed


class Group(NamedTuple):
    label: str
    paths: tuple[str, ...]
    tokens: int
    frees: int  # of the gauge's tokens, if its rule takes all that a draft may


def groups(catalog: Catalog) -> list[Group]:
    """The groups of promotable cases, the one that would free the most tokens first."""
    cases = promotable_cases(catalog, catalog.notes())
    if len(cases) < SMALLEST:
        return []

    notes = read_gists(catalog, cases)
    clusters = cluster(notes, read_embeddings(catalog, cases), largest=LARGEST)
    parts = [part for members in clusters for part in _by_audience(members, cases)]
    found = [_group(name, [cases[at] for at in part]) for name, part in zip(labels(parts, notes), parts, strict=True)]
    return sorted(found, key=lambda group: (-group.frees, group.paths))


def promotable_cases(catalog: Catalog, notes: Iterable[Note]) -> list[Note]:
    """The awake cases that are not pinned, and whose frontmatter can safely be edited."""
    cases = [note for note in notes if note.kind == "case" and note.awake and not note.pinned]
    details = catalog.details([note.path for note in cases])
    damaged = {
        path for path, found in details.items() if any(p.kind in ("frontmatter", "merge") for p in found.problems)
    }
    return [note for note in cases if note.path not in damaged]


def _by_audience(members: Sequence[int], cases: Sequence[Note]) -> Iterator[list[int]]:
    parts = defaultdict(list)
    for position in members:
        parts[audience(cases[position])].append(position)
    return (part for part in parts.values() if len(part) >= SMALLEST)


def _group(label: str, cases: list[Note]) -> Group:
    tokens = sum(note.tokens for note in cases)
    return Group(label or cases[0].title, tuple(note.path for note in cases), tokens, tokens_freed(cases))
