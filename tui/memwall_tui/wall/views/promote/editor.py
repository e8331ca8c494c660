"""The pane in which a rule's draft is edited."""

from textual.message import Message
from textual.widgets import TextArea

from memwall_tui.wall.keys import key


class Editor(TextArea):
    BINDINGS = [
        key("ctrl+s", "confirm", "promote", id="promote_draft", writes=True),
        key("escape", "leave", "done", id="leave_draft"),
    ]

    class Confirmed(Message):
        """The person wants the rule as it now reads."""

    class Left(Message):
        """Esc was pressed."""

    def __init__(self) -> None:
        super().__init__(id="editor", soft_wrap=True, highlight_cursor_line=False, compact=True)
        self.cursor_blink = False

    def put(self, text: str) -> None:
        """Show `text`, which is no edit."""
        if text != self.text:
            with self.prevent(TextArea.Changed):
                self.load_text(text)

    def action_confirm(self) -> None:
        self.post_message(self.Confirmed())

    def action_leave(self) -> None:
        self.post_message(self.Left())
