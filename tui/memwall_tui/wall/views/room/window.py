"""The window on a gauge's plan: choose a step, take it, and see the gauge fall."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from memwall.api import room
from memwall.api.room import RoomPlan, Step
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line
from memwall_tui.wall.look.meters import percent
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.views.room import lines, wording
from memwall_tui.wall.widgets.dialogs import Confirmation, Dialog
from memwall_tui.wall.widgets.drawing import Drawing, Part
from memwall_tui.wall.widgets.rows import Rows
from memwall_tui.wall.widgets.scrolling import Pager

ASKED_FIRST = ("promote", "fit")
WIDTH = 132
ROOMY_ROWS = 18


class StepRows(Rows[Step]):
    BINDINGS = [key("enter", "choose", "take this step", id="open", writes=True)]


class PlanPanes(Part):
    BINDINGS = [
        key("right,l", "turn_to(1)", "next gauge", id="next_gauge"),
        key("left,h", "turn_to(-1)", "previous gauge", id="previous_gauge", show=False),
        key("u", "app.undo", "undo", about="undo your last change", id="undo", writes=True),
        key("tab", "app.focus_next", "next pane", id="next_pane"),
    ]

    def __init__(self, gauge: str) -> None:
        super().__init__()
        self.gauge = gauge
        self.plan: RoomPlan | None = None
        self._is_drafting = False
        self.head = Drawing(self._head, id="head")
        self.steps = StepRows(self._step_row, lambda step: (step.action, step.target), id="steps")
        self.about, self.fills = Pager(id="about"), Pager(id="fills")
        self.steps.entitle(tr("Steps"))
        self.about.entitle(tr("This step"))
        self._forget()

    def compose(self) -> ComposeResult:
        yield self.head
        yield self.steps
        with Horizontal():
            yield self.fills
            yield self.about

    def on_mount(self) -> None:
        if self.wall.snapshot:
            self.show(self.wall.snapshot)

    def on_resize(self) -> None:
        self.update_classes({"-short": self.size.height < ROOMY_ROWS, "-tiny": self.wall.size_class == "tiny"})

    def show(self, snapshot: Snapshot) -> None:
        if self.gauge not in snapshot.status.gauges:  # none was named, or its file is gone
            self.gauge = snapshot.status.fullest
        status = snapshot.status
        if self.is_new(self.gauge, status.gauges[self.gauge], status.states, snapshot.revision, snapshot.days_away):
            # Drafting every rule takes seconds, so the first sight of a plan does not wait for it.
            self._fetch(drafts=self.plan is not None or self.gauge != "procedural")

    def action_turn_to(self, places: int) -> None:
        if snapshot := self.wall.snapshot:
            names = list(snapshot.status.gauges)
            self.gauge, self.plan = names[(names.index(self.gauge) + places) % len(names)], None
            self._forget()
            self.fills.replace(lambda width: [])
            self.head.redraw()
            self.show(snapshot)

    def on_rows_moved(self) -> None:
        plan, step, promote = self.plan, self.steps.current, self.wall.key_for("view_6")
        self.about.replace(
            lambda width: lines.about(step, plan, self.wall.notes, promote, width) if step and plan else []
        )

    def on_rows_chosen(self) -> None:
        plan, step = self.plan, self.steps.current
        if plan is None or step is None:
            return
        if step.action == "edit":
            self.wall.edit(step.target, step.number)
        elif step.action in ASKED_FIRST or self._is_drafting or self.has_class("-tiny"):
            # While drafting, another step stands where "Promote" will be. In a tiny pane, its effect is out of sight.
            awake = sum(note.awake for note in self.wall.notes_of(step.paths))
            question = f"{wording.line(step)}\n\n{wording.effect(step, plan, awake, self.wall.key_for('view_6'))}"
            self.wall.ask(Confirmation(question), lambda _: self._take(plan, step))
        else:
            self._take(plan, step)

    def _take(self, plan: RoomPlan, step: Step) -> None:
        def done(_: None) -> None:
            if self.plan is plan:  # the next snapshot brings another
                self._forget()
            change = f"{percent(plan.fill)} → {percent(step.after or 0)}."
            self.wall.tell(change + tr(" Press {key} to undo.", key=self.wall.key_for("undo")))

        self.wall.change(lambda memory: room.take(memory, plan.gauge, step), done, owner=self)

    def _forget(self) -> None:
        """A step that may be out of date must not be there to take."""
        self.steps.empty = tr("Working out the steps…")
        self.steps.replace([], keep_cursor=False)

    def _fetch(self, drafts: bool) -> None:
        self.fetch(
            partial(room.plan_for, gauge=self.gauge, drafts=drafts), partial(self._show_plan, drafts), queue="room"
        )

    def _show_plan(self, is_whole: bool, plan: RoomPlan) -> None:
        if plan.gauge != self.gauge:
            return
        self._is_drafting = not is_whole and bool(plan.steps)
        legend = tr("the gauge after each") if plan.steps else ""
        self.steps.entitle(tr("Steps"), tr("drafting rules…") if self._is_drafting else legend)
        if self._is_drafting:
            self._fetch(drafts=True)
        if plan == self.plan and self.steps.items:
            return
        self.plan, self.steps.empty = plan, tr("There is room: this gauge is green.")
        self.set_class(not plan.steps, "-green")
        self.steps.styles.height = max(len(plan.steps), 1) + 2
        self.steps.replace(plan.steps, keep_cursor=self.steps.cursor > 0)
        self.fills.entitle(tr("What fills it"), tr("share · {unit}", unit=wording.unit(plan)))
        self.fills.replace(partial(lines.shares, plan.shares))
        self.head.redraw()
        self.on_rows_moved()
        self.refresh_bindings()

    def _head(self, width: int, height: int) -> list[Line]:
        snapshot, plan = self.wall.snapshot, self.plan
        if not snapshot or self.gauge not in snapshot.status.gauges:
            return []
        tabs = lines.tabs(snapshot, self.gauge, width)
        if not plan:
            return [tabs]
        *above, last = [[(f" {wording.summary(plan)}", "bold")], [(f" {tr('now')}", "muted")]][: max(height - 1, 1)]
        return [
            tabs,
            *(clip_line(line, width) for line in above),
            lines.meter(last, plan.fill, plan, snapshot, width - 1),
        ]

    def _step_row(self, step: Step, width: int) -> Line:
        assert self.plan and self.wall.snapshot
        return lines.meter([(wording.line(step), "")], step.after, self.plan, self.wall.snapshot, width)


class RoomWindow(Dialog[None]):
    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "#steps"
    BINDINGS = [key("q", "cancel", "close", id="close", show=False)]

    def __init__(self, gauge: str) -> None:
        super().__init__(tr("make room").capitalize(), PlanPanes(gauge))
        self.frame.styles.width, self.frame.styles.padding = WIDTH, 0
        self.add_class("-live")
