"""Writing a new memory. The text stays in its window until it is saved, whatever goes wrong."""

from typing import Any

from memwall.api import Memory
from memwall.api.writing import Outcome
from memwall.text.strings import one_line
from memwall_tui.wall import labels
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.views.memories.changes import kind_menu
from memwall_tui.wall.widgets.dialogs import Choice, Confirmation, Dialog, Editor

ROWS = 14
CLASHES = {
    "changed": Phrase("This may replace “{title}”"),
    "update": Phrase("This adds to “{title}”"),
    "conflict": Phrase("This contradicts “{title}”"),
}


def write_memory(wall: WallBase) -> None:
    def saved(outcome: Outcome) -> None:
        if outcome.action == "warmed":
            wall.tell(tr("Already known, and now warmer: {path}", path=outcome.address))
        elif outcome.action == "created" and outcome.verdict == "new" and outcome.matches:
            nearest = outcome.matches[0].title
            wall.tell(tr("Saved {path}. Nearest to it: “{title}”", path=outcome.address, title=nearest))
        elif outcome.path:
            wall.tell(tr("Saved {path}.", path=outcome.address))

    wall.ask(kind_menu(wall, tr("What kind of memory?")), lambda kind: wall.ask(Composer(kind), saved))


class Composer(Dialog[Outcome]):
    BINDINGS = [
        key("ctrl+s", "save", "save"),
        key("ctrl+o", "in_editor", "in your editor"),
    ]
    AUTO_FOCUS = "TextArea"

    def __init__(self, kind: str) -> None:
        self.kind, self.area = kind, Editor()
        super().__init__("", self.area)
        self.frame.entitle(tr("New {kind}", kind=labels.KINDS[kind]()), tr("The first line becomes the title."))
        self.frame.styles.height = ROWS

    @property
    def unsaved(self) -> bool:
        return bool(self.area.text.strip())

    def action_in_editor(self) -> None:
        if (text := self.frame.wall.edit_text(self.area.text)) is not None:
            self.area.text = text

    def action_cancel(self) -> None:
        if self.unsaved:
            self.frame.wall.ask(Confirmation(tr("Throw this text away?")), lambda _: self.action_answer(None))
        else:
            self.action_answer(None)

    def action_save(self, decision: dict[str, Any] | None = None) -> None:
        wall, text = self.frame.wall, self.area.text

        def save(memory: Memory) -> Outcome:
            keyword = not wall.pool.index.has_vectors
            return memory.remember(text, kind=self.kind, confirmed=True, keyword=keyword, **(decision or {}))

        if self.unsaved:
            wall.change(save, self._answered, owner=self)

    def _answered(self, outcome: Outcome) -> None:
        wall = self.frame.wall
        if not outcome.waiting:
            self.action_answer(outcome)
        elif outcome.secrets:
            line = outcome.secrets[0].line
            wall.report(tr("Not saved: line {line} holds a secret. Take it out and save again.", line=line))
        else:
            match, *others = outcome.matches
            options: list[tuple[dict[str, Any], str]] = [
                ({"update": match.address}, tr("add it to that note")),
                ({"supersede": match.address}, tr("supersede that note, which is archived")),
                ({"new": True}, tr("keep both")),
                *(
                    ({"supersede": other.address}, tr("supersede “{title}” instead", title=other.title))
                    for other in others
                    if other.kind != "daily" and other.state != "archived"
                ),
            ]
            menu = Choice("", options)
            clash = CLASHES["changed" if match.reason == "changed" else outcome.verdict]
            menu.frame.entitle(clash(title=match.title), match.diff or one_line(match.passage))
            wall.ask(menu, self.action_save)
