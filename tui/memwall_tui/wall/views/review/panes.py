"""The two strips of the review view: how far along it is, and what each key will do."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from memwall.api.auditing import Finding
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, fit, joined, width_of
from memwall_tui.wall.look.meters import bar
from memwall_tui.wall.views.review.row import SEVERITY_MARKS


class Answer(NamedTuple):
    key: str
    name: str
    effect: str


def draw_progress(queue: Sequence[Finding], answered: int, width: int, height: int) -> list[Line]:
    counts = Counter(found.severity for found in queue)
    parts = [
        [(f"{mark} {counts[level]:,} ", f"{role} bold"), (labels.SEVERITIES[level](), "muted")]
        for level, (mark, role) in SEVERITY_MARKS.items()
        if counts[level]
    ]
    left = [(" ", ""), *joined(parts, "   "), ("   ", "")]
    right = [(f"  {tr('{n:,} answered', n=answered)} ", "ok" if answered else "muted")]
    done = answered / ((answered + len(queue)) or 1)
    return [[*left, *bar(done, max(0, width - width_of(left) - width_of(right)), "ok"), *right]]


def draw_answers(answers: Sequence[Answer], width: int, height: int) -> list[Line]:
    shown = answers[:height]
    keys, names = (max(cell_len(answer[column]) for answer in shown) for column in (0, 1))
    return [
        clip_line([(fit(key, keys + 1), "accent bold"), (fit(name, names + 2), ""), (effect, "muted")], width)
        for key, name, effect in shown
    ]
