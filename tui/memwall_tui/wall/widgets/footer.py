"""The bottom line: the keys that work now."""

from typing import Any, cast

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Label

from memwall_tui.wall.keys import Shortcut, shortcuts
from memwall_tui.wall.look.glyphs import without_controls
from memwall_tui.wall.shell import Shell
from memwall_tui.wall.textual_hooks import FaultTolerant

KEPT = ("quit", "help")


class KeysFooter(FaultTolerant, Footer):
    """Textual's footer, in the wall's language, with the keys that fit. The outermost go first; quit and help stay."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[list[Shortcut], str] | None = None
        self.stale = False  # it is about to be built again

    def compose(self) -> ComposeResult:
        items: dict[str, Any] = {getattr(item, "action", ""): item for item in super().compose()}
        self.stale = False
        if items:
            self._shown = keys, place = self._fitting()
            for shortcut in keys:
                if item := items.pop(shortcut.action, None):
                    item.key_display, item.description = shortcut.keys[0], shortcut.label
                    item.tooltip = Content(shortcut.about) if shortcut.about != shortcut.label else None
                    yield item
            yield Label(Content(place))

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Most changes leave the footer as it is, and building it costs more than the key that was pressed."""
        if self.is_attached and self.app.app_focus and not self.stale and self._fitting() != self._shown:
            self.stale = True
            super().bindings_changed(screen)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _fitting(self) -> tuple[list[Shortcut], str]:
        """The keys, and the vault's name if there is room for that too."""
        shell = cast(Shell[Any], self.app)
        keys = [shortcut for shortcut in shortcuts(self.screen, shell.writable) if shortcut.in_footer]

        def room() -> int:
            return shell.size.width - sum(cell_len(f"{shortcut.keys[0]} {shortcut.label}  ") for shortcut in keys)

        while len(keys) > 1 and room() < 0:
            keys.remove(next((each for each in reversed(keys) if each.id not in KEPT), keys[0]))
        place = without_controls(shell.place_name)
        return keys, place if cell_len(place) + 1 < room() else ""
