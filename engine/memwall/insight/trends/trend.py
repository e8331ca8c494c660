"""A gauge's trend, and the arithmetic that layers and loaded files share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from memwall.text.dates import DAY, day_of

DAYS = 30  # of history, which also give the present rate
DAYS_AHEAD = 90  # that rate says nothing of a later time
ENOUGH_DAYS = 7  # of history, for any outlook
_ENOUGH_BUSY_DAYS = 4  # on which something was added, to say when a gauge will be full
_LATELY = 3  # days
_NOTABLE = 0.05  # of the gauge: a smaller change in a month is none, and a smaller error is let pass


class Trend(NamedTuple):
    history: dict[str, float]  # the fullest that it was on each day, up to today, from the first day that is known
    fill: float  # now
    outlook: str  # "filling", "rising", "steady", "falling" or "unknown"
    full_in_days: int | None  # where it is filling
    basis: str  # "ledger", "git", or "dates" where only the memories' own dates tell

    @property
    def is_guess(self) -> bool:
        """Dates tell nothing of what was recalled, rewritten or deleted."""
        return self.basis == "dates" and self.outlook != "unknown"

    @property
    def fell_from(self) -> float | None:
        """Its peak, if it has fallen far in the last few days."""
        peak = max(list(self.history.values())[-_LATELY:])
        return peak if peak - self.fill >= 2 * _NOTABLE * max(peak, 1) else None


class Change(NamedTuple):
    time: float
    size: int  # negative for a loss


class Past(NamedTuple):
    """How a gauge came to its present size."""

    since: float  # nothing is known of it before
    changes: list[Change]
    basis: str


def window_start(now: float) -> float:
    return _midnight(date.fromtimestamp(now) - timedelta(DAYS - 1))


def known_since(start: float, undated: Iterable[Change], size: int, limit: int) -> float:
    """When a history can begin. What is `undated` was there by its time, but may have been there long before."""
    doubt = 0
    for change in sorted(undated, reverse=True):
        doubt += change.size
        if doubt > _NOTABLE * max(size, limit):
            return max(change.time, start)
    return start


def usual_share(changes: Iterable[Change]) -> dict[str, float]:
    """For each day, the share of its changes that counts towards a rate.

    One import or clean-up is no habit, so the busiest day counts for no more than the next busiest.
    """
    days = Counter[str]()
    for change in changes:
        days[day_of(change.time)] += change.size
    most = sorted([0, 0, *map(abs, days.values())])[-2]
    return {day: min(most / abs(size), 1.0) if size else 1.0 for day, size in days.items()}


def trend(past: Past, ahead: Sequence[float], busy_days: int, limit: int, now: float) -> Trend:
    """`ahead` has the gauge's size today, and on each of the `DAYS_AHEAD` at the present rate."""
    size, outlook = round(ahead[0]), "unknown"
    full_in = next((day for day, later in enumerate(ahead) if later >= limit), None) or None
    if now - past.since < ENOUGH_DAYS * DAY or (full_in and busy_days < _ENOUGH_BUSY_DAYS):
        full_in = None
    elif full_in:
        outlook = "filling"
    else:
        growth = (ahead[DAYS] - size) / max(size, limit)
        outlook = "rising" if growth >= _NOTABLE else "falling" if growth <= -_NOTABLE else "steady"
    history = {day: peak / limit for day, peak in _peaks(past, size, now).items()}
    return Trend(history, size / limit, outlook, full_in, past.basis)


def _peaks(past: Past, size: int, now: float) -> dict[str, int]:
    """Walks back from the present size. Peaks, so that a fall shows on the very day that it happens."""
    changes, peaks = sorted(change for change in past.changes if change.time >= past.since), {}
    today = date.fromtimestamp(now)
    for days_ago in range((today - date.fromtimestamp(min(past.since, now))).days + 1):
        day, peak = today - timedelta(days_ago), size
        began = _midnight(day)
        while changes and changes[-1].time >= began:
            size -= changes.pop().size
            peak = max(peak, size)
        peaks[day.isoformat()] = max(peak, 0)
    return dict(reversed(peaks.items()))


def _midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp()
