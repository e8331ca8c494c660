"""The box that takes a trial prompt or error, and shows what an agent would be handed."""

from functools import partial

from textual.app import ComposeResult
from textual.timer import Timer

from memwall.api.snapshot import Snapshot
from memwall.api.trials import Handover, Trial, trial
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, paragraphs, spread
from memwall_tui.wall.views.conversations import lines, wording
from memwall_tui.wall.widgets.dialogs import Editor
from memwall_tui.wall.widgets.drawing import Frame
from memwall_tui.wall.widgets.scrolling import Pager

_PAUSE = 0.25  # seconds without a key, before the text is tried
_TRIED_AS = {"prompt": Phrase("As a prompt"), "failure": Phrase("As a failed command's output")}


class TrialBox(Frame):
    """It tries the text as the agent of the conversation under the cursor, and in that one's folder."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.field, self.outcome = Editor(id="text"), Pager(id="outcome", classes="")
        self.field.placeholder = tr("type a prompt, or paste an error")
        self._agent = self._folder = ""
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.field
        yield self.outcome

    def try_as(self, agent: str, project: str, folder: str) -> None:
        self._agent, self._folder = agent, folder
        title = f"{self.wall.key_for('try', 't')} {tr('Try it')}"
        self.entitle(title, tr("as {agent}", agent=" · ".join(filter(None, (agent, project)))) if agent else "")
        self._ask()

    def show(self, snapshot: Snapshot) -> None:
        self._ask()

    def on_text_area_changed(self) -> None:
        if self._timer:
            self._timer.stop()
        if not self.field.text.strip():
            self.outcome.replace(lambda _: [])
            self.is_new()  # so that the same text would be tried again
        elif not self.outcome.lines:
            self.outcome.replace(lambda _: [[], [(tr("searching…"), "muted")]])
        self._timer = self.set_timer(_PAUSE, self._ask)

    def _ask(self) -> None:
        text, snapshot = self.field.text.strip(), self.wall.snapshot
        asked = text, self._agent, self._folder, self.wall.pool.index.has_vectors

        def answered(found: Trial) -> None:
            if text == self.field.text.strip():
                self.outcome.replace(partial(self._outcome, found), keep_place=True)
            else:
                self.is_new()

        if snapshot and self.is_new(asked, snapshot.revision, snapshot.days_away) and text:
            self.fetch(lambda memory: trial(memory, *asked), answered, queue="trial")

    def _outcome(self, found: Trial, width: int) -> list[Line]:
        handovers = {"prompt": found.prompt, "failure": found.failure}
        told = [line for at, each in handovers.items() for line in self._moment(at, each, found.turned_off, width)]
        if found.asks_to_save:
            told += [[], *paragraphs(tr("The agent would be asked to save this."), width, "ok")]
        if found.by_keyword:
            told += [[], *paragraphs(tr("The model is not running, so this went by keywords."), width, "faint")]
        for text in dict.fromkeys(each.text for each in handovers.values() if each.text):
            told += [[], [(tr("What the agent would read"), "bold")], *paragraphs(text, width, "muted")]
        return told

    def _moment(self, moment: str, handover: Handover, turned_off: tuple[str, ...], width: int) -> list[Line]:
        notes, tokens = self.wall.notes, sum(each.tokens for each in handover.given)
        nothing = tr("turned off") if moment in turned_off else tr("nothing")
        total = (labels.TOKENS(n=tokens), "bold") if handover.given else (nothing, "muted")
        return [
            [],
            spread([(_TRIED_AS[moment](), f"{wording.moment(moment)[1]} bold")], [total], width),
            *(lines.given([], each.path, each.tokens, notes, width) for each in handover.given),
            *(lines.missed([], each, notes, width) for each in handover.missed),
        ]
