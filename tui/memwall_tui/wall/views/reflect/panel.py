"""The wall's "Last 30 days" panel."""

from typing import TYPE_CHECKING

from memwall.api.snapshot import Snapshot
from memwall_tui.wall.language import current_language, tr
from memwall_tui.wall.look.lines import Line, placeholder, spread
from memwall_tui.wall.look.meters import bar
from memwall_tui.wall.widgets.drawing import Panel

if TYPE_CHECKING:
    from memwall.api.reflecting import Reflection, Theme

_DAYS = 30
_BESIDE_THE_BAR = 42  # cells, for a name and its figures


class ThemesPanel(Panel):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.entitle(tr("Last {n} days", n=_DAYS))
        self._found: Reflection | None = None

    def show(self, snapshot: Snapshot) -> None:
        if self.display and self.is_new(snapshot.version):
            self.fetch(lambda memory: memory.reflect(_DAYS), self._take, queue="themes")

    def on_resize(self) -> None:
        if self.wall.snapshot:
            self.show(self.wall.snapshot)

    def draw(self, width: int, height: int) -> list[Line]:
        if self._found is None:
            return placeholder(tr("Reflecting…"), width, height)
        from memwall.api.reflecting import verdict

        # The focus always has its line, however far down it has fallen.
        focus = self._found.focus[: max(1, height // 2)] if self._found.notes else ()
        others = [theme for theme in self._found.themes if theme.share and not theme.in_focus]
        themes = sorted([*focus, *others[: height - len(focus)]], key=lambda theme: -theme.share)
        if not themes:
            return placeholder(verdict(self._found, current_language()), width, height)
        return [_row(theme, themes[0].share or 1.0, width) for theme in themes]

    def _take(self, found: "Reflection") -> None:
        self._found = found
        self.entitle(tr("Last {n} days", n=_DAYS), tr("share of attention · trend") if found.notes else "")
        self.redraw()


def _row(theme: "Theme", largest: float, width: int) -> Line:
    from memwall_tui.wall.views.reflect import lines

    meter = bar(theme.share / largest, max(4, width - _BESIDE_THE_BAR), lines.role(theme))
    figures = [lines.share(theme), lines.trend(theme)] if width >= 34 else [lines.share(theme)]
    return spread([*meter, (" ", ""), *lines.name(theme, any_focus=False)], figures, width)
