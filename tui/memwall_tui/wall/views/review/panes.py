"""The two strips of the review view: how far along it is, and what each key will do."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from memwall.api.auditing import SEVERITIES, Finding
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, fit, joined, width_of
from memwall_tui.wall.look.meters import bar
from memwall_tui.wall.views.review import wording
from memwall_tui.wall.views.review.evidence import SEVERITY_MARKS
from memwall_tui.wall.widgets.drawing import Drawing


class Progress(Drawing):
    queue: Sequence[Finding] = ()
    answered = 0

    def draw(self, width: int, height: int) -> list[Line]:
        counts = Counter(found.severity for found in self.queue)
        parts: list[Line] = [
            [(f"{SEVERITY_MARKS[level][0]} {counts[level]:,} ", f"{SEVERITY_MARKS[level][1]} bold"), (label(), "muted")]
            for level in SEVERITIES
            if counts[level] and (label := wording.SEVERITIES[level])
        ]
        left = [(" ", ""), *joined(parts, "   "), ("   ", "")]
        right: Line = [(f"  {tr('{n:,} answered', n=self.answered)} ", "ok" if self.answered else "muted")]
        done = self.answered / ((self.answered + len(self.queue)) or 1)
        return [[*left, *bar(done, max(0, width - width_of(left) - width_of(right)), "ok"), *right]]


class Way(NamedTuple):
    """One answer to a finding."""

    key: str
    name: str
    effect: str


class Ways(Drawing):
    ways: Sequence[Way] = ()

    def draw(self, width: int, height: int) -> list[Line]:
        shown = self.ways[:height]
        keys, names = (max((width_of([(way[column], "")]) for way in shown), default=0) for column in (0, 1))
        return [
            clip_line(
                [(fit(way.key, keys + 1), "accent bold"), (fit(way.name, names + 2), ""), (way.effect, "muted")], width
            )
            for way in shown
        ]
