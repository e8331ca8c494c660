"""The promote view's panes, and how they show a candidate."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from memwall.api.browsing import body_of
from memwall.api.notes import Note
from memwall.api.promoting import fill_after, titled, tokens_freed
from memwall.text.strings import printable
from memwall.text.tokens import estimate_tokens
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, spread
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import compact, state_mark
from memwall_tui.wall.view import View
from memwall_tui.wall.views.promote.candidates import Candidate
from memwall_tui.wall.views.promote.editor import Editor
from memwall_tui.wall.views.promote.gauge import GaugePanel, Outlook
from memwall_tui.wall.widgets.drawing import Frame
from memwall_tui.wall.widgets.rows import Rows
from memwall_tui.wall.widgets.scrolling import Pager


class GroupRows(Rows[Candidate]):
    BINDINGS = [key("enter", "choose", "cases", id="open")]


class Panes(View):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.gauge = GaugePanel()
        self.groups = GroupRows(self._group_row, lambda candidate: (candidate.rule, *candidate.paths[:1]), id="groups")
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

    def show_candidate(self) -> None:
        """Bring every pane up to date with the candidate under the cursor."""
        candidate = self.groups.current
        self.set_class(candidate is None, "-empty")
        self.groups.entitle(tr("Groups"), tr("cases · tokens freed") if candidate else "")
        self.groups.redraw()
        self.cases.replace(self.notes(candidate.paths) if candidate else [])
        self.editor.read_only = not self.wall.writable
        if candidate:
            self.cases.entitle(
                tr("Cases"), tr("{n} of {total} in", n=len(candidate.chosen), total=len(candidate.paths))
            )
            self.editor.put(printable(candidate.text))
            self.editor_frame.entitle(
                tr("To add to “{title}”", title=candidate.label) if candidate.rule else tr("Draft of the rule"),
                self._about(candidate),
            )
        self._show_gauge(candidate)
        self.refresh_bindings()

    def show_case(self) -> None:
        if (note := self.cases.current) is None:
            return

        def read(text: str) -> None:
            body = titled(note.title, text)[1]
            self.reader.entitle(note.title)
            self.reader.replace(lambda width: markdown_lines(body, width))

        self.fetch(lambda memory: body_of(memory, note.path), read, queue="promote-case")

    def notes(self, paths: list[str]) -> list[Note]:
        return self.wall.snapshot.notes_of(paths) if self.wall.snapshot else []

    def _show_gauge(self, candidate: Candidate | None) -> None:
        if not self.wall.snapshot:
            return
        gauge = self.wall.snapshot.status.layers["procedural"]
        outlooks = []
        if candidate:
            cases = self.notes(candidate.chosen)
            fill = (
                fill_after(gauge, cases, candidate.plan.text)
                if candidate.draft
                else gauge.fill - self._frees(candidate) / gauge.capacity
            )
            outlooks.append(Outlook(tr("this rule"), fill, tr("{n} case → 1 rule", "{n} cases → 1 rule", n=len(cases))))
        if len(new := [other for other in self.groups.items if not other.rule]) > 1:
            note = tr("{cases} cases → {n} rules", cases=sum(len(other.chosen) for other in new), n=len(new))
            outlooks.append(
                Outlook(tr("all {n}", n=len(new)), gauge.fill - sum(map(self._frees, new)) / gauge.capacity, note)
            )
        self.gauge.replace(gauge, outlooks)

    def _frees(self, candidate: Candidate) -> int:
        return tokens_freed(self.notes(candidate.chosen))

    def _about(self, candidate: Candidate) -> str:
        if candidate.waiting_for:
            return tr("asking {name}…", name=candidate.waiting_for)
        tokens, of_cases = (
            estimate_tokens(candidate.plan.text),
            sum(note.tokens for note in self.notes(candidate.chosen)),
        )
        facts = (
            [tr("{n:,} tokens, {share:.0%} of its cases", n=tokens, share=tokens / of_cases)]
            if tokens and of_cases
            else []
        )
        if candidate.edited:
            facts.append(tr("edited"))
        elif candidate.draft:
            facts += [tr("by {name}", name=candidate.draft.drafter)] if candidate.draft.drafter else []
            facts += [tr("{n} left out", n=candidate.draft.left_out)] if candidate.draft.left_out else []
        return " · ".join(facts)

    def _group_row(self, candidate: Candidate, width: int) -> Line:
        name = (
            [("→ ", "accent")] * bool(candidate.rule) + [(candidate.label, "")] + [(" *", "warning")] * candidate.edited
        )
        return spread(
            name,
            [(f"{len(candidate.chosen):>3}", "muted"), (f"-{compact(self._frees(candidate))}".rjust(7), "ok")],
            width,
        )

    def _case_row(self, note: Note, width: int) -> Line:
        is_out = bool(self.groups.current and note.path in self.groups.current.out)
        box = ("[ ] ", "muted") if is_out else ("[x] ", "accent")
        tokens = [(f"{compact(note.tokens):>4} ", "muted"), state_mark(note.state)]
        return spread([box, (note.title, "muted strike" if is_out else "")], tokens if width > 60 else [], width)
