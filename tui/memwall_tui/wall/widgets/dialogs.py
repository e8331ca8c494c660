"""Small windows over the wall: choose, answer, confirm, read."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import Input

from memwall.text.terms import fold
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip, paragraphs, spread
from memwall_tui.wall.widgets.drawing import Frame, stylesheet
from memwall_tui.wall.widgets.footer import Footer, Notice
from memwall_tui.wall.widgets.rows import Rows
from memwall_tui.wall.widgets.scrolling import Pager

Value = TypeVar("Value")


class Dialog(ModalScreen[Value | None]):
    """A titled window. Esc, or a click outside it, answers None."""

    DEFAULT_CSS = stylesheet(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "cancel", "close", id="back")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.frame = Frame(id="dialog")
        self.frame.entitle(title)

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.contents()
        yield Footer()
        yield Notice()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self, value: Value | None) -> None:
        """Close with `value`. A second key press that was already on its way answers nothing."""
        if self.is_active:
            self.dismiss(value)

    def action_cancel(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_cancel()


class Option(NamedTuple, Generic[Value]):
    value: Value
    label: str
    hint: str = ""


class Choice(Dialog[Value]):
    """Pick one of `options`, each `(value, label)` or `(value, label, hint)`, by arrows or by typing part of it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", "choose", id="open"),
        key("down,ctrl+n", "step(1)", "down", id="next_option", show=False),
        key("up,ctrl+p", "step(-1)", "up", id="previous_option", show=False),
    ]

    def __init__(
        self, title: str, options: Sequence[tuple[Value, str] | tuple[Value, str, str]], current: Value | None = None
    ) -> None:
        super().__init__(title)
        self.options: list[Option[Value]] = [Option(*option) for option in options]
        self.rows: Rows[Option[Value]] = Rows(_option_row, classes=None)
        self.rows.can_focus = False
        self.rows.empty = [[(tr("Nothing matches."), "muted")]]
        self.rows.items = self.options
        self.rows.cursor = next((index for index, option in enumerate(options) if option[0] == current), 0)
        self.frame.styles.height = len(options) + 3
        self.preview: Callable[[Value], object] | None = None

    def contents(self) -> ComposeResult:
        yield Field(placeholder=tr("type to filter"))
        yield self.rows

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted = fold(event.value).split()
        matches = [o for o in self.options if all(part in fold(f"{o.label} {o.hint}") for part in wanted)]
        matches.sort(key=lambda option: not fold(option.label).startswith(" ".join(wanted)))
        self.rows.replace(matches, keep_cursor=not wanted)

    def on_rows_moved(self) -> None:
        if self.preview and self.rows.current and self.is_active:
            self.preview(self.rows.current.value)

    def action_step(self, rows: int) -> None:
        self.rows.step(rows)

    def action_choose(self) -> None:
        if self.rows.current:
            self.answer(self.rows.current.value)

    on_input_submitted = on_rows_chosen = action_choose


class Question(Dialog[str]):
    """Ask for one line of text."""

    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "submit", "done", id="open")]

    def __init__(self, title: str, value: str = "") -> None:
        super().__init__(title)
        self.field = Field(value)

    def contents(self) -> ComposeResult:
        yield self.field

    def action_submit(self) -> None:
        self.answer(self.field.value.strip())

    on_input_submitted = action_submit


class Reading(Dialog[Value]):
    """A text to scroll through, in a window no taller than it."""

    BINDINGS: ClassVar[list[BindingType]] = [key("q", "cancel", "close", id="close", show=False)]

    def __init__(self, title: str, text: Callable[[int], list[Line]]) -> None:
        super().__init__(title)
        self.pager = Pager(classes=None)
        self.pager.replace(text)

    def contents(self) -> ComposeResult:
        yield self.pager

    def on_resize(self) -> None:
        self.frame.styles.height = len(self.pager.lines) + 2


class Confirmation(Reading[bool]):
    """Ask before doing something."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("y,enter", "agree", "yes", id="yes"),
        key("n", "cancel", "no", id="no"),
    ]

    def __init__(self, text: str) -> None:
        super().__init__(tr("Confirm"), lambda width: paragraphs(text, width))

    def action_agree(self) -> None:
        self.answer(True)

    def action_cancel(self) -> None:
        self.answer(False)


class Field(Input):
    """One line of input. Its cursor is steady, since a blinking one would keep an idle wall repainting."""

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id)
        self.cursor_blink = False


def _option_row(option: Option[Value], width: int) -> Line:
    """Where both do not fit, a long hint gives way to the label."""
    hint = clip(option.hint, max(width - cell_len(option.label) - 3, width // 3))
    return spread([(" " + option.label, "")], [(hint + " ", "muted")], width)
