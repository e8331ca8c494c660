"""The awake cases that could become rules, by subject."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import audience
from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.labels import labels
from memwall.promotion.groups.reading import read_embeddings, read_gists, read_tags, read_texts
from memwall.promotion.groups.sizes import SMALLEST, largest_group, tokens_freed
from memwall.promotion.groups.space import tightness

_LOOSE, _TIGHT = 0.07, 0.17
_LEFT_OVER = 0.3  # of a group
_MUCH_THE_SAME = 0.6
_OTHER_CASES_READ = 100  # to tell what is special to some cases from what all cases say


class Group(NamedTuple):
    label: str
    paths: tuple[str, ...]
    tokens: int
    frees: int  # of the gauge's tokens, if its rule takes all that a draft may


class _Subject(NamedTuple):
    label: str
    paths: frozenset[str]
    is_tight: bool


class _Grouping(NamedTuple):
    meanings: int  # a hash of the embeddings that it was made with
    subjects: list[_Subject]


_last: dict[int, _Grouping] = {}


def groups(catalog: Catalog) -> list[Group]:
    """The groups of promotable cases: the tight ones first, and of those the one that would free the most tokens."""
    cases = _cases(catalog)
    found = []
    for subject in _subjects(catalog, cases):
        waiting = [case for case in cases if case.path in subject.paths and case.awake]
        # What a person left out of a rule is not offered as another.
        if len(waiting) >= max(SMALLEST, len(subject.paths) * _LEFT_OVER):
            tokens, paths = sum(case.tokens for case in waiting), tuple(case.path for case in waiting)
            found.append((subject.is_tight, Group(subject.label, paths, tokens, tokens_freed(waiting))))
    return [group for _, group in sorted(found, key=lambda each: (not each[0], -each[1].frees, each[1].paths))]


def cases_to_group(catalog: Catalog) -> int:
    """How many there are, which says why there may be no group."""
    return len(promotable_cases(catalog, catalog.notes()))


def name_for(catalog: Catalog, chosen: Sequence[Note]) -> str:
    """What to call these cases: their group's label, if they are much the same cases."""
    cases, paths = _cases(catalog), {case.path for case in chosen}
    known = _last.get(_key(catalog, cases))
    for subject in known.subjects if known else _subjects(catalog, cases):
        if len(paths & subject.paths) >= _MUCH_THE_SAME * len(paths | subject.paths):
            return subject.label
    others = [case for case in cases if case.path not in paths]
    others = others[:: len(others) // _OTHER_CASES_READ + 1]
    return labels([range(len(chosen))], read_gists(catalog, [*chosen, *others]))[0].text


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


def _cases(catalog: Catalog) -> list[Note]:
    """The promotable cases, and the promoted ones until they would have gone dormant.

    Each case bears on how the others are grouped, so a promotion moves no other group only if its cases still count.
    """
    notes, dormant = catalog.notes(), catalog.vault.config.heat.dormant
    archived = [
        note.path for note in notes if note.kind == "case" and note.state == "archived" and note.heat >= dormant
    ]
    counted = {path for path, details in catalog.details(archived).items() if details.promoted_to}
    counted.update(case.path for case in promotable_cases(catalog, notes))
    return [note for note in notes if note.path in counted]


def _subjects(catalog: Catalog, cases: list[Note]) -> list[_Subject]:
    """Those that are not loose. The last result is kept: a promotion leaves it as it is, and each draft asks for it."""
    if sum(case.awake for case in cases) < SMALLEST:
        return []
    key, embeddings = _key(catalog, cases), read_embeddings(catalog, cases)
    meanings = 0 if embeddings is None else hash(embeddings.tobytes())
    if (known := _last.get(key)) and known.meanings == meanings:
        return known.subjects
    notes = read_gists(catalog, cases)
    clusters = cluster(notes, embeddings, largest=largest_group(catalog.vault.config))
    parts = [part for members in clusters for part in _by_audience(members, cases)]
    kept = [
        (part, alike) for part, alike in zip(parts, tightness(parts, notes, embeddings), strict=True) if alike >= _LOOSE
    ]
    found = [
        _Subject(label.text, frozenset(cases[at].path for at in part), alike >= _TIGHT)
        for (part, alike), label in zip(kept, labels([part for part, _ in kept], notes), strict=True)
    ]
    _last.clear()
    _last[key] = _Grouping(meanings, found)
    return found


def _key(catalog: Catalog, cases: list[Note]) -> int:
    """Of all that grouping reads, but for the embeddings."""
    read = zip(cases, read_texts(catalog, cases), read_tags(catalog, cases), strict=True)
    return hash((largest_group(catalog.vault.config), *((case.path, audience(case), *rest) for case, *rest in read)))
