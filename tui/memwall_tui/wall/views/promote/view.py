"""View 6: choose a group's cases, edit its draft, and confirm."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.widget import Widget

from memwall.catalog import Catalog
from memwall.promotion import rules as promotion
from memwall.promotion.drafts.draft import Draft, ask_drafter, is_promotable
from memwall.promotion.drafts.drafter import Drafter, configured_drafter
from memwall.text.strings import printable
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.snapshot import Snapshot
from memwall_tui.wall.views.promote.adding import find_case
from memwall_tui.wall.views.promote.panes import Panes
from memwall_tui.wall.views.promote.plans import Plan, carried_over, read_plans
from memwall_tui.wall.widgets.dialogs import Confirmation
from memwall_tui.wall.widgets.rows import Rows


class PromoteView(Panes):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "Each group of cases can become one rule. Its cases go to the cold store, where search still finds them, "
        "and undo takes it all back."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("a", "promote", "promote", about="write the rule and archive its cases", writes=True),
        key("space", "take", "in/out", about="take this case in or out", id="take_case"),
        key("e", "edit", "edit", writes=True),
        key("plus", "add", "add a case", id="add_case"),
        key("d", "ask", "ask the drafter", id="ask_drafter", writes=True),
        key("r", "redraft", "draft again"),
        key("E", "edit_outside", "edit in $EDITOR", show=False, writes=True),
        key("escape", "leave_cases", "back", id="back"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._grouped_for: object = None
        self._wanted = ""  # a case whose group to go to
        self._writing = False
        self._drafter: Drafter | None = None

    def entered(self) -> None:
        self._move_to(self.groups)
        self.fetch(lambda _: configured_drafter(), partial(setattr, self, "_drafter"), queue="promote-config")

    def reveal(self, subject: str) -> None:
        plans = enumerate(self.groups.items)
        index = next((index for index, plan in plans if subject in (plan.rule, *plan.paths)), None)
        self._wanted = subject if index is None else ""
        if index is not None:
            self.groups.move_to(index)

    def show(self, snapshot: Snapshot) -> None:
        awake = sum(note.awake for note in snapshot.notes)
        if (state := (snapshot.revision, snapshot.days_away, awake)) != self._grouped_for:
            self._grouped_for = state
            self.fetch(read_plans, self._take_plans, queue="promote")
        self.show_plan()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        plan = self.groups.current
        if plan is None or self.editor.has_focus:
            return False
        if action in ("take", "leave_cases"):
            return self.cases.has_focus
        if action == "redraft":
            return plan.edited or bool(plan.draft and plan.draft.drafter)
        return bool(self._drafter and not plan.rule) if action == "ask" else True

    def on_rows_moved(self, event: Rows.Moved) -> None:
        self._show_current()

    def on_rows_chosen(self) -> None:
        if self.cases.has_focus and self.cases.current:
            self.wall.open_note(self.cases.current.path)
        else:
            self._open(self.cases)

    def on_text_area_changed(self) -> None:
        if plan := self.groups.current:
            plan.text, plan.touched = self.editor.text, True
            self.show_plan()

    def on_editor_left(self) -> None:
        self._move_to(self.groups)

    def on_editor_confirmed(self) -> None:
        self.action_promote()

    def action_leave_cases(self) -> None:
        self._move_to(self.groups)

    def action_edit(self) -> None:
        self._open(self.editor)

    def action_edit_outside(self) -> None:
        if (plan := self.groups.current) and (text := self.wall.edit_text(plan.text + "\n")) is not None:
            plan.text, plan.touched = printable(text).strip(), True
            self.show_plan()

    def action_take(self) -> None:
        if (plan := self.groups.current) and (note := self.cases.current):
            plan.out ^= {note.path}
            self._cases_changed(plan)

    def action_add(self) -> None:
        def add(plan: Plan, path: str) -> None:
            plan.paths.append(path)
            self._cases_changed(plan)
            self.cases.select(path)
            self._move_to(self.cases)

        if plan := self.groups.current:
            find_case(self, plan.paths, partial(add, plan))

    def action_redraft(self) -> None:
        if plan := self.groups.current:
            self._unless_edits_are_lost(plan, self._draft)

    def action_ask(self) -> None:
        if plan := self.groups.current:
            self._unless_edits_are_lost(plan, self._ask)

    def action_promote(self) -> None:
        plan = self.groups.current
        if plan is None or self._writing:
            return
        paths, (title, text) = plan.chosen, plan.wording
        if not paths or not (text or (plan.rule and plan.draft)):
            self.wall.tell(
                tr("The rule has no text yet.") if paths else tr("Take at least one case in first."), "warning"
            )
            return
        question = _question(plan, title, len(paths))
        # In a tiny pane the draft is out of sight, and nobody should confirm what they cannot read.
        dialog = Confirmation(f"{question}\n\n{text}" if self.wall.size_class == "tiny" else question)
        self.wall.push_screen(dialog, lambda agreed: self._write(plan, paths, title, text) if agreed else None)

    def _write(self, plan: Plan, paths: list[str], title: str, text: str) -> None:
        def work(catalog: Catalog) -> promotion.Promotion:
            if plan.rule:
                return promotion.add_to_rule(catalog, plan.rule, paths, text)
            return promotion.promote(catalog, paths, title, text)

        def done(_: object) -> None:
            self._writing = False
            self.groups.replace([other for other in self.groups.items if other is not plan])
            self._move_to(self.groups)
            self._show_current()
            self.wall.tell(
                tr(
                    "{n} case went into “{title}”. {key} undoes it.",
                    "{n} cases went into “{title}”. {key} undoes it.",
                    n=len(paths),
                    title=title,
                    key=self.wall.key_for("undo"),
                )
            )

        def failed(problem: str) -> None:
            self._writing = False
            self.wall.report(problem)

        self._writing = self.wall.writable
        self.wall.change(work, done, failed, self)

    def _take_plans(self, plans: list[Plan]) -> None:
        present = self.wall.snapshot and not self.wall.snapshot.days_away
        notes = self.wall.snapshot.notes if self.wall.snapshot else []
        promotable = {note.path for note in notes if is_promotable(note) or not present}
        self.groups.empty = [
            [(tr("Nothing is ready to promote."), "bold")],
            [],
            [
                (
                    tr("When three or more awake cases share a subject, they appear here with a draft of their rule."),
                    "muted",
                )
            ],
        ]
        self.groups.replace(carried_over(self.groups.items, plans, promotable))
        if self._wanted:
            self.reveal(self._wanted)
        self._wanted = ""
        self._show_current()

    def _show_current(self) -> None:
        if (plan := self.groups.current) and plan.draft is None and not plan.edited:
            self._draft(plan)
        self.show_plan()
        self.show_case()

    def _cases_changed(self, plan: Plan) -> None:
        """A person's own words are never drafted over unasked; nor are the drafter's, which took a while."""
        plan.touched = True
        if not (plan.edited or (plan.draft and plan.draft.drafter)):
            self._draft(plan)
        self.show_plan()

    def _draft(self, plan: Plan) -> None:
        if paths := plan.chosen:
            take = partial(self._take_draft, plan, paths, plan.text)
            self.fetch(lambda catalog: plan.drafted(catalog, paths), take, queue="promote-draft")

    def _ask(self, plan: Plan) -> None:
        drafter, paths, text = self._drafter, plan.chosen, plan.text
        if drafter is None or not paths or plan.waiting_for:
            return

        def answered(outcome: Draft | str) -> None:
            plan.waiting_for = ""
            if isinstance(outcome, str):
                self.wall.tell(tr("{error} The draft stays as it was.", error=f"{outcome.rstrip('.')}."), "warning")
            elif paths == plan.chosen and (plan.text == text or not plan.edited):
                plan.take(outcome)
            self.show_plan()

        for other in self.groups.items:
            other.waiting_for = ""  # which stops its drafter: one runs at a time
        plan.waiting_for, plan.asked, plan.touched = drafter.name, True, True
        # Not through `fetch`, which tries again after a failure: each run may cost the user money.
        work = partial(ask_drafter, self.wall.catalog, paths, drafter, lambda: not plan.waiting_for)
        self.wall.jobs.run("promote-drafter", work, answered, answered, self)
        self.show_plan()

    def _take_draft(self, plan: Plan, paths: list[str], text_then: str, drafted: Draft) -> None:
        if paths == plan.chosen and (plan.text == text_then or not plan.edited):
            plan.take(drafted)
            self.show_plan()

    def _unless_edits_are_lost(self, plan: Plan, go_on: Callable[[Plan], None]) -> None:
        if plan.edited:
            self.wall.push_screen(
                Confirmation(tr("Throw away your edits and draft again?")),
                lambda agreed: go_on(plan) if agreed else None,
            )
        else:
            go_on(plan)

    def _open(self, pane: Widget) -> None:
        """Going into a group, rather than past it, is what calls the drafter."""
        self._move_to(pane)
        if plan := self.groups.current:
            plan.touched |= pane is self.editor
            if self.wall.writable and not (plan.asked or plan.edited or plan.rule):
                self._ask(plan)

    def _move_to(self, pane: Widget) -> None:
        """A tiny view shows only the pane that has the focus."""
        self.update_classes({f"-on-{other.id}": other is pane for other in (self.groups, self.cases, self.editor)})
        self.focus_on(pane)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget.has_focus:
            self._move_to(event.widget)


def _question(plan: Plan, title: str, cases: int) -> str:
    if plan.rule:
        return tr(
            "Add to “{title}” and send the case to the cold store?",
            "Add to “{title}” and send {n} cases to the cold store?",
            title=title,
            n=cases,
        )
    return tr(
        "Write “{title}” and send its case to the cold store?",
        "Write “{title}” and send its {n} cases to the cold store?",
        title=title,
        n=cases,
    )
