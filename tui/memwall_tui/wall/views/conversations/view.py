"""View 8: what recent conversations were given, as it happens, and a box to try a prompt or an error."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from memwall.api.recalls import Handed, mark_wrong
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.views.conversations.detail import draw_detail, heading
from memwall_tui.wall.views.conversations.feed import Feed
from memwall_tui.wall.views.conversations.trial import TrialBox
from memwall_tui.wall.views.stars.panel import StarsPanel
from memwall_tui.wall.widgets.drawing import Panel
from memwall_tui.wall.widgets.lessons import LessonPane


class ConversationsView(View):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "What the hooks handed to each recent conversation, at which moment and for how many tokens. ◌ marks what it "
        "nearly got. A recall warms its memory, unless you say that it was wrong. A trial records and warms nothing."
    )
    PANES = ("feed", "text", "outcome")
    BINDINGS = [
        key("x", "wrong", "wrong", about="this recall was wrong: take back its warmth", writes=True),
        key("t", "try", "try it", about="try a prompt or an error"),
        key("escape", "step_back", "back", id="back"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.feed, self.detail, self.trial = Feed(id="feed"), Panel(id="detail"), TrialBox(id="trial")
        self.lessons = LessonPane(id="lessons")

    def compose(self) -> ComposeResult:
        with Vertical(id="lists"):
            yield self.feed
            yield self.detail
            yield self.lessons
        with Vertical(id="aside"):
            yield StarsPanel(id="sky")
            yield self.trial

    def show(self, snapshot: Snapshot) -> None:
        self.call_later(self.on_rows_moved)  # once the list has been replaced

    def on_rows_moved(self) -> None:
        row = self.feed.current
        self.set_class(not row, "-empty")
        self.set_class(self.lessons.present(row.paths if row else []), "-lessons")
        if row:
            self.detail.entitle(heading(row))
            draw = partial(draw_detail, row, self.wall.notes)
            self.detail.draw_with(lambda width, _: draw(width, self.wall.size_class == "small"))
        self.trial.try_as(*((row.summary.agent, row.summary.project, row.summary.folder) if row else ("", "", "")))
        self.refresh_bindings()

    def on_rows_chosen(self) -> None:
        if not (row := self.feed.current):
            return
        if not row.memory:
            self.feed.toggle(row)
        elif row.memory.path in self.wall.notes:
            self.wall.open_note(row.memory.path)
        else:
            self.wall.tell(tr("{path} (gone)", path=row.memory.path), "warning")

    def on_text_area_changed(self) -> None:
        self.set_class(bool(self.trial.field.text.strip()), "-trying")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step_back":
            return not self.feed.has_focus or bool(self.trial.field.text)
        return action != "wrong" or self._recall is not None

    def action_try(self) -> None:
        self.focus_on(self.trial.field)
        self.trial.field.select_all()

    def action_step_back(self) -> None:
        """Out of the box, and then the box is emptied."""
        if self.feed.has_focus:
            self.trial.field.clear()
        self.action_leave()

    def action_wrong(self) -> None:
        if recall := self._recall:
            what, undo = self.wall.named([recall.path]), self.wall.key_for("undo")
            done = tr("Took back that recall's warmth from {what}. {key} undoes it.", what=what, key=undo)
            self.wall.change(partial(mark_wrong, recall=recall), lambda _: self.wall.tell(done), owner=self)

    @property
    def _recall(self) -> Handed | None:
        """The one under the cursor, if it has warmth to take back."""
        memory = self.feed.current.memory if self.feed.current and self.feed.has_focus else None
        return memory if isinstance(memory, Handed) and memory.use and not memory.wrong else None
