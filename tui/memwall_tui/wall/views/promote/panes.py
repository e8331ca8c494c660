"""The promote view's panes, and how they show a plan."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from memwall.catalog import Note, Text
from memwall.promotion.groups.sizes import rule_budget
from memwall.promotion.plans import fill_after
from memwall.promotion.rules import titled
from memwall.text.strings import printable
from memwall.text.tokens import estimate_tokens
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, spread
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import compact, state_mark
from memwall_tui.wall.view import View
from memwall_tui.wall.views.promote.editor import Editor
from memwall_tui.wall.views.promote.gauge import GaugePanel, Outlook
from memwall_tui.wall.views.promote.plans import Plan
from memwall_tui.wall.widgets.drawing import Frame
from memwall_tui.wall.widgets.rows import Rows
from memwall_tui.wall.widgets.scrolling import Pager


class GroupRows(Rows[Plan]):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "choose", "cases", id="open")]


class Panes(View):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.gauge = GaugePanel()
        self.groups = GroupRows(self._group_row, lambda plan: (plan.rule, *plan.paths[:1]), id="groups")
        self.cases: Rows[Note] = Rows(self._case_row, lambda note: note.path, id="cases")
        self.editor, self.editor_frame = Editor(), Frame(id="draft")
        self.reader = Pager(id="reader")
        self.reader.can_focus = False
        self.groups.empty = [[(tr("Grouping the cases…"), "muted")]]
        self.groups.entitle(tr("Groups"))
        self.add_class("-empty")

    def compose(self) -> ComposeResult:
        yield self.gauge
        with Horizontal(id="panes"):
            with Vertical(id="lists"):
                yield self.groups
                yield self.cases
            with Vertical(id="texts"):
                with self.editor_frame:
                    yield self.editor
                yield self.reader

    def show_plan(self) -> None:
        """Bring every pane up to date with the plan under the cursor."""
        plan = self.groups.current
        self.set_class(plan is None, "-empty")
        self.groups.entitle(tr("Groups"), tr("cases · tokens freed") if plan else "")
        self.groups.redraw()
        self.cases.replace(self.notes(plan.paths) if plan else [])
        self.editor.read_only = not self.wall.writable
        if plan:
            self.cases.entitle(tr("Cases"), tr("{n} of {total} in", n=len(plan.chosen), total=len(plan.paths)))
            self.editor.put(printable(plan.text))
            self.editor_frame.entitle(
                tr("To add to “{title}”", title=plan.label) if plan.rule else tr("Draft of the rule"), self._about(plan)
            )
        self._show_gauge(plan)
        self.refresh_bindings()

    def show_case(self) -> None:
        if (note := self.cases.current) is None:
            return

        def read(texts: dict[str, Text]) -> None:
            body = titled(note.title, texts[note.path].body)[1] if texts else ""
            self.reader.entitle(note.title)
            self.reader.replace(lambda width: markdown_lines(body, width))

        self.fetch(lambda catalog: catalog.texts([note.path]), read, queue="promote-case")

    def notes(self, paths: list[str]) -> list[Note]:
        return self.wall.snapshot.notes_of(paths) if self.wall.snapshot else []

    def _show_gauge(self, plan: Plan | None) -> None:
        if not self.wall.snapshot:
            return
        gauge = self.wall.snapshot.status.layers["procedural"]
        outlooks = []
        if plan:
            cases = self.notes(plan.chosen)
            fill = (
                fill_after(gauge, cases, plan.wording[1])
                if plan.draft
                else gauge.fill - self._frees(plan) / gauge.capacity
            )
            outlooks.append(Outlook(tr("this rule"), fill, tr("{n} case → 1 rule", "{n} cases → 1 rule", n=len(cases))))
        if len(new := [other for other in self.groups.items if not other.rule]) > 1:
            note = tr("{cases} cases → {n} rules", cases=sum(len(other.chosen) for other in new), n=len(new))
            outlooks.append(
                Outlook(tr("all {n}", n=len(new)), gauge.fill - sum(map(self._frees, new)) / gauge.capacity, note)
            )
        self.gauge.replace(gauge, outlooks)

    def _frees(self, plan: Plan) -> int:
        tokens = sum(note.tokens for note in self.notes(plan.chosen) if note.awake)
        return tokens - rule_budget(tokens)

    def _about(self, plan: Plan) -> str:
        if plan.waiting_for:
            return tr("asking {name}…", name=plan.waiting_for)
        tokens, of_cases = estimate_tokens(plan.wording[1]), sum(note.tokens for note in self.notes(plan.chosen))
        facts = (
            [tr("{n:,} tokens, {share:.0%} of its cases", n=tokens, share=tokens / of_cases)]
            if tokens and of_cases
            else []
        )
        if plan.edited:
            facts.append(tr("edited"))
        elif plan.draft:
            facts += [tr("by {name}", name=plan.draft.drafter)] if plan.draft.drafter else []
            facts += [tr("{n} left out", n=plan.draft.left_out)] if plan.draft.left_out else []
        return " · ".join(facts)

    def _group_row(self, plan: Plan, width: int) -> Line:
        name = [("→ ", "accent")] * bool(plan.rule) + [(plan.label, "")] + [(" *", "warning")] * plan.edited
        return spread(
            name, [(f"{len(plan.chosen):>3}", "muted"), (f"-{compact(self._frees(plan))}".rjust(7), "ok")], width
        )

    def _case_row(self, note: Note, width: int) -> Line:
        is_out = bool(self.groups.current and note.path in self.groups.current.out)
        box = ("[ ] ", "muted") if is_out else ("[x] ", "accent")
        tokens = [(f"{compact(note.tokens):>4} ", "muted"), state_mark(note.state)]
        return spread([box, (note.title, "muted strike" if is_out else "")], tokens if width > 60 else [], width)
