"""Writing a new memory. The text stays in its window until it is saved, whatever goes wrong."""

from typing import Any

from textual.app import ComposeResult
from textual.widgets import TextArea

from memwall.api import Memory
from memwall.api.writing import Outcome
from memwall_tui.wall import labels
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.views.memories.changes import kind_menu
from memwall_tui.wall.widgets.dialogs import Choice, Confirmation, Dialog

ROWS = 14
CLASHES = {
    "update": Phrase("This adds to “{title}”"),
    "conflict": Phrase("This contradicts “{title}”"),
}


def write_memory(wall: WallBase) -> None:
    def kind_chosen(kind: str | None) -> None:
        if kind:
            wall.push_screen(Composer(kind), saved)

    def saved(outcome: Outcome | None) -> None:
        if outcome and outcome.action == "warmed":
            wall.tell(tr("Already known, and now warmer: {path}", path=outcome.path))
        elif outcome and outcome.path:
            wall.tell(tr("Saved {path}.", path=outcome.path))

    wall.push_screen(kind_menu(wall, tr("What kind of memory?")), kind_chosen)


class Composer(Dialog[Outcome]):
    BINDINGS = [
        key("ctrl+s", "save", "save"),
        key("ctrl+o", "in_editor", "in your editor"),
    ]
    AUTO_FOCUS = "TextArea"

    def __init__(self, kind: str) -> None:
        super().__init__("")
        self.kind = kind
        self.area = TextArea(compact=True, highlight_cursor_line=False)
        self.area.cursor_blink = False
        self.frame.entitle(tr("New {kind}", kind=labels.KINDS[kind]()), tr("The first line becomes the title."))
        self.frame.styles.height = ROWS
        self._saving = False

    @property
    def unsaved(self) -> bool:
        return bool(self.area.text.strip())

    def contents(self) -> ComposeResult:
        yield self.area

    def action_save(self) -> None:
        self._save({})

    def action_in_editor(self) -> None:
        if (text := self.frame.wall.edit_text(self.area.text)) is not None:
            self.area.text = text

    def action_cancel(self) -> None:
        if self.unsaved:
            self.app.push_screen(
                Confirmation(tr("Throw this text away?")), lambda agreed: self.answer(None) if agreed else None
            )
        else:
            self.answer(None)

    def _save(self, decision: dict[str, Any] | None) -> None:
        wall, text = self.frame.wall, self.area.text

        def save(memory: Memory) -> Outcome:
            keyword = not wall.pool.index.has_vectors
            return memory.remember(text, kind=self.kind, confirmed=True, keyword=keyword, **(decision or {}))

        if decision is not None and text.strip() and not self._saving:
            self._saving = True
            wall.change(save, self._answered, self._failed, self)

    def _answered(self, outcome: Outcome) -> None:
        self._saving = False
        if not outcome.waiting:
            self.answer(outcome)
        elif outcome.secrets:
            self.frame.wall.tell(
                tr("Not saved: line {line} holds a secret. Take it out and save again.", line=outcome.secrets[0].line),
                "alert",
            )
        else:
            match = outcome.matches[0]
            options: list[tuple[dict[str, Any], str]] = [
                ({"update": match.path}, tr("add it to that note")),
                ({"supersede": match.path}, tr("supersede that note, which is archived")),
                ({"new": True}, tr("keep both")),
            ]
            menu = Choice(CLASHES[outcome.verdict](title=match.title), options)
            menu.frame.entitle(CLASHES[outcome.verdict](title=match.title), match.diff)
            self.app.push_screen(menu, self._save)

    def _failed(self, problem: str) -> None:
        self._saving = False
        self.frame.wall.report(problem)
