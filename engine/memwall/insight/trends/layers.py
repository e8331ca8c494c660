"""The trend of each layer's gauge, replayed from its memories' dates and uses."""

import math
from itertools import accumulate

from memwall.catalog import Catalog, Note
from memwall.catalog.weights import load, weight
from memwall.insight.trends.lives import Lives
from memwall.insight.trends.trend import (
    DAYS,
    DAYS_AHEAD,
    ENOUGH_DAYS,
    Change,
    Past,
    Trend,
    known_since,
    trend,
    usual_share,
    window_start,
)
from memwall.text.dates import DAY, day_of
from memwall.vault.kinds import LAYERS


def layer_trends(catalog: Catalog, notes: list[Note]) -> dict[str, Trend]:
    """Each memory counts with the kind and the weight that it has today."""
    now, notes = catalog.vault.now(), [note for note in notes if note.layer in LAYERS]
    first_written = min((note.born for note in notes), default=now)
    lives = Lives(catalog, notes, max(window_start(now), min(first_written, now) - 1))
    basis = "ledger" if catalog.at(now - ENOUGH_DAYS * DAY).events(limit=1) else "dates"
    promoted = {event.path for event in catalog.events("promote", since=lives.start)}

    def of_layer(own: list[Note], limit: int) -> Trend:
        undated = (Change(note.born, weight(note)) for note in own if note.path in lives.undated)
        since = known_since(lives.start, undated, load(own), limit)
        past = Past(since, [change for note in own for change in lives.changes(note)], basis)
        written = [note for note in own if lives.is_new(note) and note.born > since and note.path not in promoted]
        shares = usual_share(Change(note.born, weight(note)) for note in written)
        days = max((now - since) / DAY, 1)
        added = _added([(weight(n) * shares[day_of(n.born)] / days, lives.span(n) / DAY) for n in written])
        ahead = [kept + new for kept, new in zip(_kept(own, lives), added, strict=True)]
        return trend(past, ahead, len(shares), limit, now)

    capacity = catalog.vault.config.capacity
    return {layer: of_layer([note for note in notes if note.layer == layer], capacity[layer]) for layer in LAYERS}


def _kept(notes: list[Note], lives: Lives) -> list[int]:
    """The weight on each day ahead of what is awake now. What was used again this month is taken to be each month."""
    steps = [load(notes), *[0] * DAYS_AHEAD]
    for note in notes:
        is_in_use = note.last_used > max(lives.start, note.born + DAY) and lives.span(note) > DAYS * DAY
        if note.sleeps_in is not None and note.sleeps_in < DAYS_AHEAD and not is_in_use:
            steps[max(math.ceil(note.sleeps_in), 1)] -= weight(note)
    return list(accumulate(steps))


def _added(streams: list[tuple[float, float]]) -> list[float]:
    """The weight on each day ahead of what is yet to be written, given as tokens a day and the days that they last."""
    daily = [sum(rate for rate, _ in streams), *[0.0] * DAYS_AHEAD]
    for rate, days in streams:
        daily[round(min(days, DAYS_AHEAD))] -= rate  # from then on, as much of it falls asleep as is written
    return [0.0, *accumulate(accumulate(daily[:DAYS_AHEAD]))]
