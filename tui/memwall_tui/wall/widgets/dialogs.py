"""Small windows over the wall: choose, answer, confirm, read."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, OptionList, TextArea
from textual.widgets.option_list import Option

from memwall.text.terms import fold
from memwall_tui.wall.keys import key, shortcuts
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip, fit, joined, paragraphs, width_of
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.textual_hooks import FaultTolerant
from memwall_tui.wall.widgets.drawing import Drawing, Frame
from memwall_tui.wall.widgets.footer import KeysFooter
from memwall_tui.wall.widgets.scrolling import Pager

Value = TypeVar("Value")

WIDTH = 72
_FRAMED_FROM = 8  # rows; in fewer, a prompt's frame would leave no room for its text


class Dialog(FaultTolerant, ModalScreen[Value | None]):
    """A titled window. Esc, or a click outside it, answers None."""

    DEFAULT_CSS = stylesheet(__file__)
    BINDINGS = [key("escape", "cancel", "close", id="back")]

    def __init__(self, title: str, *contents: Widget) -> None:
        super().__init__()
        self.frame = Frame(*contents, id="dialog")
        self.frame.entitle(title)
        self.frame.styles.width = WIDTH

    def compose(self) -> ComposeResult:
        yield self.frame
        yield KeysFooter()

    def action_answer(self, value: Value | None) -> None:
        """Close with `value`. A second key press that was already on its way answers nothing."""
        if self.is_active:
            self.dismiss(value)

    def action_cancel(self) -> None:
        self.action_answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_cancel()


class Options(OptionList, can_focus=False):
    def render_line(self, y: int) -> Strip:
        """In the terminal's own colours a selection is reversed, which a stylesheet cannot ask of an option."""
        reverse = self.app.current_theme.ansi and y + self.scroll_offset.y == self.highlighted
        return super().render_line(y).apply_style(Style(reverse=reverse or None))


class Choice(Dialog[Value]):
    """Pick one of `options`, each `(value, label)` or `(value, label, hint)`, by arrows or by typing part of it."""

    BINDINGS = [
        key("enter", "choose", "choose", id="open"),
        key("down,ctrl+n", "step(1)", "down", id="next_option", show=False),
        key("up,ctrl+p", "step(-1)", "up", id="previous_option", show=False),
    ]

    def __init__(
        self, title: str, options: Sequence[tuple[Value, str] | tuple[Value, str, str]], current: Value | None = None
    ) -> None:
        self.list = Options(compact=True)
        super().__init__(title, Field(placeholder=tr("type to filter")), self.list)
        self.options = self._matches = [(value, label, "".join(hint)) for value, label, *hint in options]
        self._fill(next((index for index, option in enumerate(options) if option[0] == current), 0))
        self.frame.styles.height = len(options) + 3
        self.preview: Callable[[Value], object] | None = None

    def on_resize(self) -> None:
        self._fill(self.list.highlighted or 0)

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted = fold(event.value).split()
        matches = [option for option in self.options if all(part in fold(" ".join(option[1:])) for part in wanted)]
        matches.sort(key=lambda option: not fold(option[1]).startswith(" ".join(wanted)))
        if matches != self._matches:
            self._matches = matches
            self._fill(0)

    def on_option_list_option_highlighted(self) -> None:
        if self.preview and self._matches and self.is_active:
            self.preview(self._matches[self.list.highlighted or 0][0])

    def action_step(self, rows: int) -> None:
        (self.list.action_cursor_down if rows > 0 else self.list.action_cursor_up)()

    def action_choose(self) -> None:
        if self._matches:
            self.action_answer(self._matches[self.list.highlighted or 0][0])

    on_input_submitted = on_option_list_option_selected = action_choose

    def _fill(self, highlighted: int) -> None:
        scrolls = len(self._matches) + 3 > self.app.size.height
        width = min(WIDTH, self.app.size.width) - 4 - scrolls
        rows = [Option(_option_row(label, hint, width)) for _, label, hint in self._matches]
        self.list.set_options(rows or [Option(Content(f" {tr('Nothing matches.')}"), disabled=True)])
        self.list.highlighted = highlighted if rows else None


class Question(Dialog[str]):
    """Ask for one line of text."""

    BINDINGS = [key("enter", "submit", "done", id="open")]

    def __init__(self, title: str, value: str = "") -> None:
        self.field = Field(value)
        super().__init__(title, self.field)

    def action_submit(self) -> None:
        self.action_answer(self.field.value.strip())

    on_input_submitted = action_submit


class Reading(Dialog[Value]):
    """A text to scroll through, in a window no taller than it."""

    BINDINGS = [key("q", "cancel", "close", id="close", show=False)]
    OTHER_ROWS = 2  # than the text's

    def __init__(self, title: str, text: Callable[[int], list[Line]], *below: Widget) -> None:
        self.pager = Pager(text, classes="")
        super().__init__(title, self.pager, *below)

    def on_resize(self) -> None:
        self.fit_text()

    def fit_text(self) -> None:
        self.frame.styles.height = len(self.pager.lines) + self.OTHER_ROWS


class Prompt(Reading[Value]):
    """A text that wants an answer. Its keys stay in sight under it, however far it scrolls."""

    OTHER_ROWS = 4

    def __init__(self, title: str, text: Callable[[int], list[Line]]) -> None:
        super().__init__(title, text, Drawing(self._draw_keys, id="keys"))

    def on_resize(self) -> None:
        self.set_class(self.size.height < _FRAMED_FROM, "-cramped")

    def _draw_keys(self, width: int, height: int) -> list[Line]:
        keys: list[Line] = [
            [(f" {each.keys[0]} ", "accent bold reverse"), (f" {each.label}", "")]
            for each in shortcuts(self, writable=True)
            if each.owner is self and each.binding.show
        ]
        while len(keys) > 2 and width_of(joined(keys)) > width:
            keys.pop()
        return [*[[]] * (height - 1), joined(keys, "  " if width_of(joined(keys)) <= width else "")]


class Confirmation(Prompt[bool]):
    """Ask before doing something."""

    BINDINGS = [
        key("y,enter", "answer(True)", "yes", id="yes"),
        key("n", "answer(False)", "no", id="no"),
        key("escape", "cancel", "close", id="back"),  # here again, so that it is listed after the answers
    ]

    def __init__(self, text: str) -> None:
        super().__init__(tr("Confirm"), lambda width: paragraphs(text, width))


class Field(Input):
    """One line of input. Its cursor is steady, since a blinking one would keep an idle wall repainting."""

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id)
        self.cursor_blink = False


class Editor(TextArea):
    """Several lines of input, with a steady cursor too."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False


def _option_row(label: str, hint: str, width: int) -> Content:
    """Where both do not fit, a long hint gives way to the label."""
    hint = clip(hint, max(width - cell_len(label) - 3, width // 3))
    return Content.assemble(fit(f" {label}", max(0, width - cell_len(hint) - 2)), (f" {hint} ", "$muted"))
