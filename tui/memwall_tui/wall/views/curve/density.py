"""How a dot shows the number of memories that it stands for."""

from bisect import bisect_right
from collections.abc import Iterable

from memwall_tui.wall.language import tr
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, width_of

_SCALES = ((1, 2, 5, 10), (1, 2, 10, 30), (1, 2, 20, 100), (1, 2, 50, 500))
_SHADED = ("{0}/80", "{0} bold on {0}/25", "{0} bold on {0}/55", "{0} bold reverse")
_PLAIN = ("{0}/80", "{0} bold", "{0} bold underline", "{0} bold reverse")


class Density:
    """Four strengths, on a scale that suits the fuller dots. `counts` has the memories in each."""

    def __init__(self, counts: Iterable[int], shaded: bool) -> None:
        rising = sorted(counts) or [0]
        full = rising[(len(rising) - 1) * 19 // 20]
        scale = max((scale for scale in _SCALES if scale[-1] <= full), default=_SCALES[0])
        self._steps = [step for step in scale if step <= rising[-1]]
        self._roles = _SHADED if shaded else _PLAIN

    def role(self, state: str, count: int) -> str:
        return self._roles[bisect_right(self._steps, count) - 1].format(state)

    def legend(self, width: int) -> Line:
        """As much of it as fits. There is none where each dot is one memory."""
        steps = self._steps
        for name, shown in ((tr("memories in a dot:"), steps), (tr("in a dot:"), steps[1:])):
            line = [(name, "muted"), *(span for step in shown for span in self._sample(step))]
            if len(steps) > 1 and width_of(line) <= width:
                return line
        return []

    def _sample(self, step: int) -> Line:
        return [("  ", ""), (STATE_MARKS["hot"], self.role("hot", step)), (f" {step}{'+' * (step > 1)}", "muted")]
