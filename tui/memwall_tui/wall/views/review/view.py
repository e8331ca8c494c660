"""View 5: a queue by severity, the evidence beside it, and an answer for each."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from memwall.api.auditing import Finding, calls_for_promotion, gauge_of, snooze_days
from memwall.api.browsing import body_of
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.views.review import wording
from memwall_tui.wall.views.review.evidence import evidence_lines, memories_in, place_of, previews
from memwall_tui.wall.views.review.panes import Answer, draw_answers, draw_progress
from memwall_tui.wall.views.review.queue import FindingQueue
from memwall_tui.wall.views.review.row import queue_row, subject
from memwall_tui.wall.widgets.dialogs import Choice
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.lessons import LESSON_KEYS, LessonPane
from memwall_tui.wall.widgets.rows import Rows
from memwall_tui.wall.widgets.scrolling import Pager

# A second press sooner than this was meant for the finding that has just gone, not for the next one.
DOUBLE_PRESS_SECONDS = 0.35
_EDITED_ANYWHERE = ("contradiction", "duplicate", "sync_conflict", "stale_figure", "repeated_loop", "broken_link")
_PREVIEW = 6_000


class ReviewView(View):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "What the audit found, most urgent first, with the evidence and what each answer will do. A dismissed "
        "finding comes back if its evidence changes, and every answer can be undone."
    )
    PANES = ("queue",)
    BINDINGS = [
        key("a", "accept(0)", "accept", about="carry out the finding's fix", id="accept", writes=True),
        key("s", "answer('snooze')", "snooze", id="snooze", writes=True),
        key("x", "answer('dismiss')", "dismiss", about="hide it until its evidence changes", id="dismiss", writes=True),
        key("f", "accept(1)", "other fix", about="carry out its second fix instead", id="other_fix", writes=True),
        key("e", "edit", "edit", writes=True),
        key("K", "whole_kind", "all of this kind", writes=True),
        key("y", "copy", "copy", show=False),
        key("escape", "fold", "roll up", id="back"),
        *LESSON_KEYS,
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.queue = FindingQueue()
        self.rows: Rows[Finding] = Rows(self._row, lambda found: found.id, id="queue")
        self.pager, self.progress, self.answers = Pager(id="evidence"), Drawing(id="progress"), Drawing(id="answers")
        self.lessons = LessonPane(id="lessons")
        self.answers.entitle(tr("Answers"))
        self._shown: Finding | None = None
        self._body = ""
        self._last_press = float("-inf")

    def compose(self) -> ComposeResult:
        yield self.progress
        with Container(id="panes"):
            with Vertical(id="lists"):
                yield self.rows
                yield self.lessons
            with Vertical(id="finding"):
                yield self.pager
                yield self.answers

    def show(self, snapshot: Snapshot) -> None:
        self.queue.take(self.wall.pool.audit.result, snapshot.events)
        self._show_queue()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if (found := self.rows.current) is None:
            return False
        possible = {
            "accept": len(found.fixes) > (parameters == (1,)) or (parameters == (0,) and _is_answered_elsewhere(found)),
            "edit": bool(_file(found)),
            "copy": bool(found.paths),
            "whole_kind": len(self.queue.like(found)) > len(found.singles),
            "turn_lesson": self.lessons.display,
            "fold": self.queue.is_unfolded(found),
        }
        return possible.get(action, True)

    def on_rows_moved(self) -> None:
        self._show_finding()

    def on_rows_chosen(self) -> None:
        if (found := self.rows.current) and found.members:
            self.queue.unfold(found)
            self._show_queue()
        elif found and _is_answered_elsewhere(found):
            self._go_to_answer(found)
        elif found and _file(found) in self.wall.notes:
            self.wall.open_note(_file(found))

    def action_accept(self, which: int) -> None:
        if self._is_double_press():
            return
        if (found := self.rows.selected).fixes:
            self._answer([found], "accept", found.fixes[which])
        else:
            self._go_to_answer(found)

    def _go_to_answer(self, found: Finding) -> None:
        self.wall.go("room" if gauge_of(found) else "promote", gauge_of(found) or "".join(found.paths[:1]))

    def action_answer(self, verdict: str) -> None:
        if not self._is_double_press():
            self._answer([self.rows.selected], verdict)

    def action_whole_kind(self) -> None:
        found = self.rows.selected
        alike = self.queue.like(found)
        fixes = dict.fromkeys(fix for each in alike for fix in each.fixes)
        options = [(("accept", fix), wording.FIX_NAMES[fix](), _for_each(alike, fix)) for fix in fixes]
        options += [
            (("snooze", ""), tr("snooze"), self._snoozes()),
            (("dismiss", ""), tr("dismiss"), tr("hide it until its evidence changes")),
        ]
        dialog = Choice(tr("{kind}: all {n:,}", kind=wording.KINDS[found.kind](), n=len(alike)), options)
        self.wall.ask(dialog, lambda chosen: self._answer(alike, *chosen))

    def action_edit(self) -> None:
        def edit(path: str) -> None:
            self.wall.edit(path, lines.get(path) or 1)

        found = self.rows.selected
        lines = {item.path: item.line for item in reversed(found.evidence)}
        if found.kind in _EDITED_ANYWHERE and len(found.paths) > 1:
            self.wall.ask(
                Choice(tr("edit"), [(path, place_of(path, lines.get(path, 0))) for path in found.paths]), edit
            )
        else:
            edit(_file(found))

    def action_copy(self) -> None:
        self.wall.copy("\n".join(self.rows.selected.facts.get("fingerprints") or self.rows.selected.paths))

    def action_turn_lesson(self, pages: int) -> None:
        self.lessons.action_turn(pages)

    def action_fold(self) -> None:
        flood = self.queue.fold(self.rows.selected)
        self._show_queue()
        self.rows.select(flood)

    def _is_double_press(self) -> bool:
        """A key held down keeps pushing the moment on, so it does not run through the queue either."""
        earlier, self._last_press = self._last_press, time.monotonic()
        return self._last_press - earlier < DOUBLE_PRESS_SECONDS

    def _answer(self, findings: Sequence[Finding], verdict: str, fix: str = "") -> None:
        def done(answered: list[Finding]) -> None:
            self.queue.settle(answered)
            self._show_queue()
            what = f"“{subject(answered[0])}”" if len(answered) == 1 else labels.FINDINGS(n=len(answered))
            undo = tr("{key} takes it back.", key=self.wall.key_for("undo"))
            self.wall.tell(f"{wording.DONE[verdict](what=what)} {undo}")

        def failed(problem: str) -> None:
            self.wall.report(problem)
            self.wall.pool.audit.run()

        self.wall.change(lambda memory: memory.answer(findings, verdict, fix=fix or None), done, failed, self)

    def _row(self, found: Finding, width: int) -> Line:
        """A tiny pane has no frame to carry the place in the queue, and shows only the current row."""
        place = f"{self.rows.cursor + 1}/{len(self.rows.items)}"
        return queue_row(found, width, place if self.wall.size_class == "tiny" else "")

    def _show_queue(self) -> None:
        self.rows.empty, self.rows.empty_heading = self.wall.pool.audit.problem or tr("Auditing…"), []
        if self.wall.pool.audit.result is not None:
            self.rows.empty_heading = [("✓ ", "ok bold"), (tr("Nothing needs your attention."), "bold")]
            self.rows.empty = tr("Contradictions, secrets, overdue reviews and what agents propose will appear here.")
        self.rows.replace(self.queue.items)
        self.set_class(not self.rows.items, "-empty")
        self.progress.draw_with(partial(draw_progress, self.queue.folded, self.queue.answered))
        self._show_finding()

    def _show_finding(self) -> None:
        found, before = self.rows.current, self._shown
        place = tr("{at:,} of {n:,}", at=self.rows.cursor + 1, n=len(self.rows.items)) if found else ""
        self.rows.entitle(tr("Queue"), place)
        self.refresh_bindings()
        self._shown = found
        self.set_class(self.lessons.present(memories_in(found, self.wall.notes) if found else []), "-lessons")
        if found is None:
            return
        self.pager.entitle(f"{wording.KINDS[found.kind]()} · {labels.SEVERITIES[found.severity]()}", f"id {found.id}")
        self.answers.draw_with(partial(draw_answers, list(self._answers_to(found))))
        is_same = before is not None and before.id == found.id
        self._show_evidence(found, self._body if is_same else "", is_same)
        if (previews(found) or self._has_room_for_note(found)) and found is not before:
            show = partial(self._show_evidence, found)
            self.fetch(lambda memory: body_of(memory, found.paths[0])[:_PREVIEW], show, queue="review")

    def _has_room_for_note(self, found: Finding) -> bool:
        """Whether to show the one note that it is about. An entry is short, and the evidence quotes it already."""
        note = self.wall.notes.get(_file(found)) if len(found.paths) == 1 and found.kind != "proposal" else None
        return note is not None and not note.entry and self.wall.size_class in ("medium", "large")

    def _show_evidence(self, found: Finding, body: str, keep_place: bool = True) -> None:
        if (snapshot := self.wall.snapshot) and found is self._shown:
            self._body = body
            lines = partial(evidence_lines, found, snapshot.by_path, snapshot.now, body)
            self.pager.replace(lambda width: lines(width, self.wall.size_class), keep_place)

    def _answers_to(self, found: Finding) -> Iterator[Answer]:
        key_for = self.wall.key_for
        first, second = found.facts.get("titles", ("", ""))
        for (name, default), fix in zip((("accept", "a"), ("other_fix", "f")), found.fixes, strict=False):
            effect = wording.EFFECTS[fix](first=first, second=second)
            count = _for_each(found.members, fix)
            yield Answer(key_for(name, default), wording.FIX_NAMES[fix](), count if found.members else effect)
        if not found.fixes and calls_for_promotion(found):
            yield Answer(key_for("accept", "a"), tr("promote"), tr("draft a rule in the promote view"))
        if gauge_of(found):
            yield Answer(
                key_for("accept", "a"), tr("make room"), tr("see what fills it, and the steps that would help")
            )
        editing = [Answer(key_for("edit", "e"), tr("edit"), tr("open it in your editor"))] if _file(found) else []
        yield from () if found.fixes else editing
        yield Answer(key_for("snooze", "s"), tr("snooze"), self._snoozes())
        yield Answer(key_for("dismiss", "x"), tr("dismiss"), tr("hide it until its evidence changes"))
        yield from editing if found.fixes else ()
        if found.members:
            yield Answer(key_for("open", "enter"), tr("open"), tr("list them one by one"))
        elif (alike := len(self.queue.like(found))) > 1:
            yield Answer(key_for("whole_kind", "K"), tr("all"), tr("answer all {n:,} of this kind at once", n=alike))

    def _snoozes(self) -> str:
        return tr("hide it for {span}", span=labels.DAYS(n=snooze_days(self.wall.memory)))


def _is_answered_elsewhere(found: Finding) -> bool:
    return calls_for_promotion(found) or bool(gauge_of(found))


def _file(found: Finding) -> str:
    """The one file that the finding is most about, if there is one."""
    return found.paths[0] if found.paths and not found.members and found.kind != "promotable" else ""


def _for_each(findings: Sequence[Finding], fix: str) -> str:
    return labels.FINDINGS(n=sum(fix in found.fixes for found in findings)).strip()
