"""The page of `status --trend`."""

import math

from memwall.api.trends import DAYS, Trend
from memwall.text.strings import counted
from memwall_tui.cli.pages import Table

_RISING = "▁▂▃▄▅▆▇█"
_OUTLOOKS = {"rising": "will rise", "steady": "steady", "falling": "will fall", "unknown": "too early to tell"}
_GUESS = "? A guess from dates alone, which tell nothing of what was recalled, rewritten or deleted."


def trend_page(trends: dict[str, Trend]) -> str:
    used = {name: trend for name, trend in trends.items() if any(trend.history.values())}
    if not used:
        return "Every gauge is empty, so there is no trend."
    rows = [
        [name, _history(trend), f"{max(trend.history.values()):.0%}", f"{trend.fill:.0%}", _outlook(trend)]
        for name, trend in used.items()
    ]
    table = Table(rows, ["gauge", f"last {DAYS} days, and now", "peak", "now", "at the present rate"], right=(2, 3))
    return "\n".join([str(table), *[_GUESS] * any(trend.is_guess for trend in used.values())])


def _history(trend: Trend) -> str:
    fills = [*trend.history.values(), trend.fill]
    top = max(1, *fills)
    return "".join(_RISING[max(math.ceil(fill / top * len(_RISING)) - 1, 0)] for fill in fills).rjust(DAYS + 1, "·")


def _outlook(trend: Trend) -> str:
    words = f"full in about {counted(trend.full_in_days, 'day')}" if trend.full_in_days else _OUTLOOKS[trend.outlook]
    return words + "?" * trend.is_guess
