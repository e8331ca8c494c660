from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual.strip import Strip

from memwall_tui.wall.textual_hooks import narrowed


def test_only_the_segments_in_a_changed_span_are_sent():
    row = {0: Strip([Segment("| ")]), 2: Strip([Segment("still "), Segment("厨房"), Segment(" also still")])}
    update = ChopsUpdate([{}, row], [(1, 9, 10)], [[], [2, 23]])
    assert narrowed(update).render_segments(Console()) == "\x1b[2;9H厨房"
