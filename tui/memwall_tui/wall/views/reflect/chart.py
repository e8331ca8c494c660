"""One theme's attention over this period and the one before."""

from memwall.api.reflecting import Reflection, Theme
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, fit, spread
from memwall_tui.wall.look.meters import columns
from memwall_tui.wall.views.reflect import lines
from memwall_tui.wall.widgets.drawing import Panel


class Chart(Panel):
    def __init__(self) -> None:
        super().__init__(id="chart")
        self._shown: tuple[Reflection, Theme] | None = None

    def replace(self, found: Reflection, theme: Theme) -> None:
        self._shown = found, theme
        self.entitle(tr("Attention over time"))
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._shown is None or width < len(self._shown[1].timeline):
            return []
        found, theme = self._shown
        half, cells = len(theme.timeline) // 2, width // len(theme.timeline)
        thick, margin = max(1, cells - 1), (width - cells * len(theme.timeline)) // 2
        roles = ["muted"] * half + [lines.role(theme) if theme.label else "text"] * half
        chart = [
            [
                (" " * margin, ""),
                *(((glyph * thick).ljust(cells), role) for glyph, role in zip(row, roles, strict=True)),
            ]
            for row in columns(theme.timeline, height - 1)
        ]
        side = cells * half
        before = fit(f"-{labels.days(2 * found.days)}", side)
        axis = spread([(f"│-{labels.days(found.days)}", "muted")], [(tr("today"), "muted")], side)
        return [*chart, [(" " * margin + before, "faint"), *axis]]
