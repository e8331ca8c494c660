"""Writing a new memory. The text stays in its window until it is saved, whatever goes wrong."""

from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import TextArea

from memwall.catalog import Catalog
from memwall.writing.remember import Outcome, remember
from memwall_tui.wall import words as shared
from memwall_tui.wall.keys import key
from memwall_tui.wall.views.memories import words
from memwall_tui.wall.views.memories.changes import kind_menu
from memwall_tui.wall.widgets.dialogs import Choice, Confirmation, Dialog

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall

ROWS = 14


def write_memory(wall: "Wall") -> None:
    def kind_chosen(kind: str | None) -> None:
        if kind:
            wall.push_screen(Composer(kind), saved)

    def saved(outcome: Outcome | None) -> None:
        if outcome and outcome.path:
            wall.tell((words.KNOWN if outcome.action == "warmed" else words.SAVED)(path=outcome.path))

    wall.push_screen(kind_menu(wall, words.NEW_KIND()), kind_chosen)


class Composer(Dialog[Outcome]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+s", "save", words.SAVE),
        key("ctrl+o", "in_editor", words.IN_EDITOR),
    ]
    AUTO_FOCUS = "TextArea"

    def __init__(self, kind: str) -> None:
        super().__init__("")
        self.kind = kind
        self.area = TextArea(compact=True, highlight_cursor_line=False)
        self.area.cursor_blink = False
        self.frame.entitle(words.NEW_TITLE(kind=shared.KINDS[kind]()), words.NEW_HINT())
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
            self.app.push_screen(Confirmation(words.DISCARD()), lambda agreed: self.answer(None) if agreed else None)
        else:
            self.answer(None)

    def _save(self, decision: dict[str, Any] | None) -> None:
        wall, text = self.frame.wall, self.area.text
        indexing = wall.chores.indexing

        def save(catalog: Catalog) -> Outcome:
            options = {"keyword": not indexing.has_vectors, "client": indexing.client, **(decision or {})}
            return remember(catalog, text, kind=self.kind, confirmed=True, **options)

        if decision is not None and text.strip() and not self._saving:
            self._saving = True
            wall.act(save, self._answered, failed=self._failed)

    def _answered(self, outcome: Outcome) -> None:
        self._saving = False
        if not outcome.waiting:
            self.answer(outcome)
        elif outcome.secrets:
            self.frame.wall.tell(words.HAS_SECRET(line=outcome.secrets[0].line), "alert")
        else:
            match = outcome.matches[0]
            options: list[tuple[dict[str, Any], str]] = [
                ({"update": match.path}, words.ADD_TO_IT()),
                ({"supersede": match.path}, words.SUPERSEDE()),
                ({"new": True}, words.KEEP_BOTH()),
            ]
            menu = Choice(words.CLASHES[outcome.verdict](title=match.title), options)
            menu.frame.entitle(words.CLASHES[outcome.verdict](title=match.title), match.diff)
            self.app.push_screen(menu, self._save)

    def _failed(self, error: Exception) -> None:
        self._saving = False
        self.frame.wall.report(error)
