"""What the brief costs, in words."""

from typing import TYPE_CHECKING

from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, width_of
from memwall_tui.wall.look.meters import compact

if TYPE_CHECKING:
    from memwall.api.briefs import StartCost

_SAVING = (
    Phrase("{tokens:,} tokens + {loaded} that {host} loads; {was} before trimming"),
    Phrase("{tokens:,} + {host}'s {loaded} tokens, was {was}"),
)
_ON_TOP = (
    Phrase("{tokens:,} tokens, on top of {loaded} that {host} loads by itself"),
    Phrase("{tokens:,} tokens + {host}'s {loaded}"),
)
_ALONE = (
    Phrase("{tokens:,} tokens at each start; no host loads these notes by itself"),
    Phrase("{tokens:,} tokens at each start"),
)
_SHORTEST = Phrase("{tokens:,} tokens")


def cost_line(cost: "StartCost", width: int) -> Line:
    """The fullest wording that fits."""
    facts = {"tokens": cost.brief, "host": cost.host, "loaded": compact(cost.loaded)}
    wordings = (*(_SAVING if cost.saved else _ON_TOP if cost.host else _ALONE), _SHORTEST)
    saved = [(" · ", "faint"), (tr("{tokens} saved", tokens=compact(cost.saved)), "ok bold")] if cost.saved else []
    lines = [[(wording(was=compact(cost.without_memwall), **facts), "muted"), *saved] for wording in wordings]
    return next((line for line in lines if width_of(line) <= width), lines[-1])
