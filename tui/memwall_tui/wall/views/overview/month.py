"""The last 30 days' themes, on a board where room is short."""

from typing import TYPE_CHECKING

from memwall_tui.wall.views.reflect.panel import ThemesPanel

if TYPE_CHECKING:
    from memwall.api.reflecting import Reflection


class MonthPanel(ThemesPanel):
    """With no theme to list it shrinks to nothing. It stays displayed, so that it goes on looking for one."""

    def _take(self, found: "Reflection") -> None:
        super()._take(found)
        self.set_class(not (found.notes and (found.focus or any(theme.share for theme in found.themes))), "-idle")
