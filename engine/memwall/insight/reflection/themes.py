"""A reflection: each theme's share of attention, its trend, and how much went to the declared focus."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.insight.reflection.attention import Attention, attention
from memwall.insight.reflection.subjects import Parts, Subjects, subjects
from memwall.system.errors import UsageError
from memwall.text.markdown import plain_text
from memwall.text.strings import one_line

DAYS = 30
_LONGEST = 36_500
_MOST_NOTES = 1500  # those with the most attention; past this, more would only make the wall wait
_PAST = 0.2  # what a share of the period before counts for, where there are more themes than room
_MOST_THEMES = 15
_SPANS = 15  # in each period's timeline


class Theme(NamedTuple):
    label: str
    share: float
    before: float | None  # its share in the period before; None if nothing at all happened then
    paths: tuple[str, ...]  # the most attended first
    timeline: tuple[float, ...]  # attention over the period before and then this one, in equal spans
    in_focus: bool = False

    @property
    def trend(self) -> float | None:
        return None if self.before is None else self.share - self.before


class Reflection(NamedTuple):
    days: int
    themes: tuple[Theme, ...]  # the largest first; those that have faded to nothing come last
    focus: tuple[Theme, ...]  # one for each `focus:` of the identity notes
    other: Theme  # the notes that are in no theme
    notes: dict[str, tuple[int, int]]  # for each, the days of this period on which it was written, and recalled


_last_subjects: dict[object, Subjects] = {}


def reflect(catalog: Catalog, days: int = DAYS) -> Reflection:
    """The reflection on the last `days`. It warms no note."""
    if not 1 <= days <= _LONGEST:
        raise UsageError(f"A reflection covers 1 to {_LONGEST:,} days")
    notes = catalog.notes()
    attended = _most_attended(attention(catalog, 2 * days, notes), days)
    focuses = _focuses(catalog, notes)
    measure = _Measure(attended, days)
    if not measure.now:
        return Reflection(days, (), tuple(measure.theme(focus, {}) for focus in focuses), measure.theme("", {}), {})
    found = _subjects(catalog, [each.note for each in attended], focuses)
    themes = [
        measure.theme(label, parts)._replace(in_focus=any(_is_within(parts, focus) for focus in found.focus.values()))
        for label, parts in found.themes.items()
    ]
    themes = sorted(themes, key=lambda theme: (-theme.share - (theme.before or 0) * _PAST, theme.label))[:_MOST_THEMES]
    rest = {at: 1 - sum(found.themes[theme.label].get(at, 0) for theme in themes) for at in range(len(attended))}
    return Reflection(
        days,
        tuple(sorted(themes, key=lambda theme: (-theme.share, -(theme.before or 0), theme.label))),
        tuple(measure.theme(focus, parts)._replace(in_focus=True) for focus, parts in found.focus.items()),
        measure.theme("", {at: part for at, part in rest.items() if part > 1e-6}),
        {
            each.note.path: (sum(day < days for day in each.written), sum(day < days for day in each.recalled))
            for each in attended
            if each.during(0, days)
        },
    )


class _Measure:
    def __init__(self, attended: list[Attention], days: int) -> None:
        self._attended, self._days = attended, days
        self.now, self._before = self._totals(dict.fromkeys(range(len(attended)), 1.0))

    def theme(self, label: str, parts: Parts) -> Theme:
        now, before = self._totals(parts)
        lately = {self._attended[at].note.path: self._attended[at].during(0, self._days) * parts[at] for at in parts}
        paths = tuple(sorted(filter(lately.__getitem__, lately), key=lambda path: -lately[path]))
        share_before = before / self._before if self._before else None
        return Theme(label, now / (self.now or 1), share_before, paths, self._timeline(parts))

    def _totals(self, parts: Parts) -> tuple[float, float]:
        now, before = (
            sum(self._attended[at].during(first, first + self._days) * part for at, part in parts.items())
            for first in (0, self._days)
        )
        return now, before

    def _timeline(self, parts: Parts) -> tuple[float, ...]:
        spans = min(_SPANS, self._days)
        amounts = [0.0] * 2 * spans
        for at, part in parts.items():
            for day in (*self._attended[at].written, *self._attended[at].recalled):
                amounts[-1 - min(day * spans // self._days, 2 * spans - 1)] += part
        return tuple(amounts)


def _is_within(theme: Parts, focus: Parts) -> bool:
    return sum(min(part, focus.get(at, 0)) for at, part in theme.items()) * 2 > sum(theme.values())


def _most_attended(attended: list[Attention], days: int) -> list[Attention]:
    """The notes with the most attention. A checksum breaks ties, so that folders are sampled evenly."""
    ranked = sorted(attended, key=lambda each: (-each.during(0, 2 * days), zlib.crc32(each.note.path.encode())))
    return sorted(ranked[:_MOST_NOTES], key=lambda each: each.note.path)


def _focuses(catalog: Catalog, notes: list[Note]) -> list[str]:
    identity = catalog.details([note.path for note in notes if note.kind == "identity" and note.awake])
    declared = (one_line(plain_text(focus), 80) for details in identity.values() for focus in details.focus)
    return list(dict.fromkeys(filter(None, declared)))


def _subjects(catalog: Catalog, notes: list[Note], focuses: Sequence[str]) -> Subjects:
    """`subjects`, with the last result kept: the wall reflects at every recall, mostly over the same notes."""
    digests = catalog.memory_digests()
    key = (catalog.vault.root, tuple(focuses), *((note.path, digests.get(note.path)) for note in notes))
    if (found := _last_subjects.get(key)) is None:
        found = subjects(catalog, notes, focuses)
        _last_subjects.clear()
        _last_subjects[key] = found
    return found
