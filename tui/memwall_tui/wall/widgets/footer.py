"""The bottom line: the keys that work now."""

from itertools import zip_longest
from typing import Any, cast

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Label

from memwall_tui.wall.keys import Shortcut, shortcuts
from memwall_tui.wall.look.glyphs import without_controls
from memwall_tui.wall.shell import Shell
from memwall_tui.wall.textual_hooks import FaultTolerant, FooterKey, blank_footer_key

KEPT = ("now", "quit", "help")


class KeysFooter(FaultTolerant, Footer):
    """Textual's footer, in the wall's language, with the keys that fit. The outermost go first, and `KEPT` last."""

    stale = False  # it is about to be labelled again
    _shown: tuple[list[Shortcut], str] | None = None

    def compose(self) -> ComposeResult:
        yield Label()

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Textual would build every key anew, which costs more than a change of view. Ours are relabelled."""
        if not self.stale:
            self.stale = self.call_later(self._relabel)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _relabel(self) -> None:
        self.stale = False
        if (
            not self.is_attached
            or self.screen not in self.app.screen_stack
            or (fitting := self._fitting()) == self._shown
        ):
            return
        self._shown = keys, place = fitting
        self.mount_all([blank_footer_key() for _ in keys[len(self.query_children(FooterKey)) :]])
        for item, shortcut in zip_longest(self.query_children(FooterKey), keys):
            item.display = shortcut is not None
            if shortcut:
                item.key, item.key_display, item.description = shortcut.binding.key, shortcut.keys[0], shortcut.label
                item.tooltip = Content(shortcut.about) if shortcut.about != shortcut.label else None
                item.styles.width = _width(shortcut)  # left to measure itself, it may keep the last label's width
                item.refresh()
        self.query_children(Label).first().update(Content(place))

    def _fitting(self) -> tuple[list[Shortcut], str]:
        """The keys, and the vault's name if there is room for that too."""
        shell = cast(Shell[Any], self.app)
        keys = [shortcut for shortcut in shortcuts(self.screen, shell.writable) if shortcut.binding.show]

        def room() -> int:
            return shell.size.width - sum(map(_width, keys))

        while len(keys) > 1 and room() < 0:
            keys.remove(next((each for each in reversed(keys) if each.binding.id not in KEPT), keys[0]))
        place = without_controls(shell.place_name)
        return keys, place if cell_len(place) + 1 < room() else ""


def _width(shortcut: Shortcut) -> int:
    return cell_len(f" {shortcut.keys[0]} {shortcut.label} ")
