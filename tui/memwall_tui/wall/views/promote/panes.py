"""The promote view's panes, and how they show a candidate."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from memwall.api.drafters import Drafter
from memwall.api.notes import Gauge, Note
from memwall.api.promoting import fill_after, tokens_freed
from memwall.text.strings import printable
from memwall.text.tokens import estimate_tokens
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, fit, spread
from memwall_tui.wall.look.meters import compact, state_mark
from memwall_tui.wall.view import View
from memwall_tui.wall.views.promote.candidates import Candidate
from memwall_tui.wall.views.promote.gauge import Outlook, draw_gauge
from memwall_tui.wall.widgets.dialogs import Editor
from memwall_tui.wall.widgets.drawing import Drawing, Frame
from memwall_tui.wall.widgets.lessons import LessonPane
from memwall_tui.wall.widgets.rows import Rows


class GroupRows(Rows[Candidate]):
    BINDINGS = [key("enter", "choose", "cases", id="open")]


class DraftEditor(Editor):
    BINDINGS = [
        key("ctrl+s", "confirm", "promote", id="promote_draft", writes=True),
        key("escape", "leave", "done", id="leave_draft"),
    ]
    action_confirm: Callable[[], None]  # the view gives both
    action_leave: Callable[[], None]


class PromotePanes(View):
    PANES = ("groups", "cases", "editor")

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.drafter: Drafter | None = None
        self.installed: list[Drafter] = []
        self.waiting: dict[str, frozenset[str]] = {}  # the cases that the drafter is at work on, in each queue
        self.gauge = Drawing(id="gauge")
        self.gauge.entitle(tr("Procedural memory"))
        self.groups = GroupRows(self._group_row, lambda candidate: (candidate.rule, *candidate.paths[:1]), id="groups")
        self.cases: Rows[Note] = Rows(self._case_row, lambda note: note.path, id="cases")
        self.editor, self.editor_frame = DraftEditor(id="editor"), Frame(id="draft")
        self.lesson = LessonPane(id="lesson")
        self.groups.header = _group_headings
        self._freed: dict[frozenset[str], int] = {}  # by cases, until the groups are read again
        self.groups.empty = tr("Grouping the cases…")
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
                yield self.lesson

    def show_candidate(self) -> None:
        """Bring every pane up to date with the candidate under the cursor."""
        candidate = self.groups.current
        self.set_class(candidate is None, "-empty")
        self.groups.redraw()
        self.cases.replace(self.wall.notes_of(candidate.paths) if candidate else [])
        self.editor.read_only = not self.wall.writable
        if candidate:
            taken = tr("{n} of {total} in", n=len(candidate.plan.archived), total=len(candidate.paths))
            self.cases.entitle(tr("Cases"), taken)
            if (text := printable(candidate.text)) != self.editor.text:
                with self.editor.prevent(Editor.Changed):
                    self.editor.load_text(text)
            title = tr("To add to “{title}”", title=candidate.label) if candidate.rule else tr("Draft of the rule")
            self.editor_frame.entitle(title, self._about(candidate))
        self.show_lesson()
        self._show_gauge(candidate)
        self.refresh_bindings()

    def show_lesson(self) -> None:
        case = self.cases.current
        self.set_class(self.lesson.present([case.path] if case else []), "-lesson")

    def _show_gauge(self, candidate: Candidate | None) -> None:
        if not self.wall.snapshot:
            return
        gauge = self.wall.snapshot.status.layers["procedural"]
        outlooks = []
        if candidate:
            cases = self.wall.notes_of(candidate.plan.archived)
            fill = self._fill(gauge, [candidate])
            if candidate.draft:
                fill = fill_after(gauge, cases, candidate.plan.text, self.wall.notes.get(candidate.rule))
            outlooks.append(Outlook(tr("this rule"), fill, tr("{n} case → 1 rule", "{n} cases → 1 rule", n=len(cases))))
        if len(new := [other for other in self.groups.items if not other.rule]) > 1:
            note = tr("{cases} cases → {n} rules", cases=sum(len(other.chosen) for other in new), n=len(new))
            outlooks.append(Outlook(tr("all groups"), self._fill(gauge, new), note))
        draw = partial(draw_gauge, gauge, outlooks, self.wall.memory.config)
        self.gauge.draw_with(lambda width, _: draw(width, self.wall.size_class in ("tiny", "small")))

    def _fill(self, gauge: Gauge, promoted: list[Candidate]) -> float:
        return gauge.fill - sum(map(self._frees, promoted)) / gauge.capacity

    def _frees(self, candidate: Candidate) -> int:
        if (cases := candidate.key) not in self._freed:
            self._freed[cases] = tokens_freed(self.wall.notes_of(cases))
        return self._freed[cases]

    def _about(self, candidate: Candidate) -> str:
        if self.drafter and candidate.key in self.waiting.values() and not candidate.edited:
            return tr("asking {name}…", name=self.drafter.name)
        tokens = estimate_tokens(candidate.plan.text)
        of_cases = sum(note.tokens for note in self.wall.notes_of(candidate.chosen))
        facts = []
        if candidate.edited:
            facts.append(tr("edited"))
        elif candidate.draft:
            facts += [tr("by {name}", name=candidate.draft.drafter)] if candidate.draft.drafter else []
            facts += [tr("{n} left out", n=len(candidate.left_out))] if candidate.left_out else []
        if tokens and of_cases and not (facts and self.wall.size_class in ("tiny", "small")):  # no room for both
            facts.insert(0, tr("{n:,} tokens, {share:.0%} of its cases", n=tokens, share=tokens / of_cases))
        return " · ".join(facts)

    def _group_row(self, candidate: Candidate, width: int) -> Line:
        name = [("→ " * bool(candidate.rule), "accent"), (candidate.label, ""), (" *" * candidate.edited, "warning")]
        drafted = "✦" if candidate.is_by_drafter else "◌" if candidate.key in self.waiting.values() else ""
        count, freed = _in_columns(str(len(candidate.chosen)), f"-{compact(self._frees(candidate))}")
        return spread(name, [(drafted, "accent"), (count, "muted"), (freed, "ok")], width)

    def _case_row(self, note: Note, width: int) -> Line:
        is_out = bool(self.groups.current and note.path in self.groups.current.out)
        is_missed = bool(self.groups.current and note.path in self.groups.current.left_out)
        box = ("[ ] ", "muted") if is_out else ("[-] ", "warning") if is_missed else ("[x] ", "accent")
        tokens = [(f"{tr('{count} tokens', count=compact(note.tokens))} ", "muted"), state_mark(note.state)]
        return spread([box, (note.title, "muted strike" if is_out else "")], tokens if width > 70 else [], width)


def _column_names() -> tuple[str, str]:
    return tr("cases", context="column"), tr("tokens")


def _in_columns(*texts: str) -> list[str]:
    widths = (max(cell_len(name), 5) + 1 for name in _column_names())
    return [fit(text, width, "right") for text, width in zip(texts, widths, strict=True)]


def _group_headings(width: int) -> Line:
    return spread([(tr("subject"), "faint")], [(name, "faint") for name in _in_columns(*_column_names())], width)
