"""One theme's attention over this period and the one before."""

from memwall.api.reflecting import Theme
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, fit, spread
from memwall_tui.wall.look.meters import columns
from memwall_tui.wall.views.reflect import lines


def draw_chart(theme: Theme, days: int, width: int, height: int) -> list[Line]:
    half, cells = len(theme.timeline) // 2, width // len(theme.timeline)
    if not cells:
        return []
    thick, margin = max(1, cells - 1), " " * ((width - cells * len(theme.timeline)) // 2)
    roles = ["muted"] * half + [lines.role(theme) if theme.label else "text"] * half
    chart = [
        [(margin, ""), *(((glyph * thick).ljust(cells), role) for glyph, role in zip(row, roles, strict=True))]
        for row in columns(theme.timeline, height - 1)
    ]
    before = fit(f"-{labels.days(2 * days)}", cells * half)
    axis = spread([(f"│-{labels.days(days)}", "muted")], [(tr("today"), "muted")], cells * half)
    return [*chart, [(margin + before, "faint"), *axis]]
