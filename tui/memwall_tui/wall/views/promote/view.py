"""View 6: choose a group's cases, edit its draft, and confirm."""

from collections.abc import Callable

from textual.widget import Widget

from memwall.api import promoting
from memwall.api.promoting import Offer, Plan, When, is_promotable
from memwall.api.snapshot import Snapshot
from memwall.text.strings import printable
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.views.promote.candidates import Candidate, carried_over
from memwall_tui.wall.views.promote.drafting import Drafting
from memwall_tui.wall.views.promote.find_case import find_case
from memwall_tui.wall.widgets.dialogs import Confirmation
from memwall_tui.wall.widgets.lessons import LESSON_KEYS

_ADD = Phrase("Add to “{title}” and archive the case?", "Add to “{title}” and archive {n} cases?")
_WRITE = Phrase("Write “{title}” and archive its case?", "Write “{title}” and archive its {n} cases?")
_LEFT_OUT = Phrase(
    "The draft does not hold the lesson of this case, so it stays awake:",
    "The draft does not hold the lessons of these {n} cases, so they stay awake:",
)
_DONE = Phrase("{n} case went into “{title}”. {key} undoes it.", "{n} cases went into “{title}”. {key} undoes it.")


class PromoteView(Drafting):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "Each group of cases can become one rule. Its cases are archived, search still finds them, "
        "and undo takes it all back."
    )
    BINDINGS = [
        key("a", "promote", "promote", about="write the rule and archive its cases", writes=True),
        key("space", "take", "in/out", about="take this case in or out", id="take_case"),
        key("e", "edit", "edit", writes=True),
        key("plus", "add", "add a case", id="add_case"),
        key("d", "ask", "ask the drafter", id="ask_drafter", writes=True),
        key("r", "redraft", "plain draft", about="draft again from the cases' own words"),
        key("E", "edit_outside", "edit in $EDITOR", show=False, writes=True),
        key("escape", "leave", "back", id="back"),
        *LESSON_KEYS,
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.editor.action_confirm, self.editor.action_leave = self.action_promote, self.action_leave
        self._wanted = ""  # a case whose group to go to

    def reveal(self, subject: str) -> None:
        candidates = enumerate(self.groups.items)
        index = next((index for index, candidate in candidates if subject in (candidate.rule, *candidate.paths)), None)
        self._wanted = subject if index is None else ""
        if index is not None:
            self.groups.move_to(index)

    def show(self, snapshot: Snapshot) -> None:
        awake = sum(note.awake for note in snapshot.notes)
        if self.is_new(snapshot.revision, snapshot.days_away, awake):
            self.fetch(promoting.offers, self._take_offers, queue="promote")
        self.show_candidate()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        candidate = self.groups.current
        if candidate is None or self.editor.has_focus:
            return False
        if action in ("take", "leave"):
            return self.cases.has_focus
        if action == "turn_lesson":
            return self.lesson.display
        if action == "redraft":
            return candidate.edited or candidate.is_by_drafter
        return bool((self.drafter or self.installed) and not candidate.rule) if action == "ask" else True

    def on_rows_chosen(self) -> None:
        if self.cases.has_focus and self.cases.current:
            self.wall.open_note(self.cases.current.path)
        else:
            self._open(self.cases)

    def on_text_area_changed(self) -> None:
        if candidate := self.groups.current:
            candidate.text, candidate.touched = self.editor.text, True
            self.show_candidate()

    def action_turn_lesson(self, pages: int) -> None:
        self.lesson.action_turn(pages)

    def action_edit(self) -> None:
        self._open(self.editor)

    def action_edit_outside(self) -> None:
        candidate = self.groups.selected
        if (text := self.wall.edit_text(candidate.text + "\n")) is not None:
            candidate.text, candidate.touched = printable(text).strip(), True
            self.show_candidate()

    def action_take(self) -> None:
        candidate, note = self.groups.selected, self.cases.current
        if note and note.path in candidate.left_out:
            candidate.insisted.add(note.path)
            candidate.touched = True
            self.show_candidate()
        elif note:
            candidate.out ^= {note.path}
            candidate.insisted.discard(note.path)
            self._cases_changed(candidate)

    def action_add(self) -> None:
        def add(path: str) -> None:
            candidate.paths.append(path)
            self._cases_changed(candidate)
            self.cases.select(path)
            self.focus_on(self.cases)

        candidate = self.groups.selected
        find_case(self, candidate.paths, add)

    def action_redraft(self) -> None:
        def redraft(candidate: Candidate) -> None:
            candidate.touched |= candidate.is_by_drafter
            candidate.wants_own_words = True
            self.draft(candidate)

        self._unless_edits_are_lost(self.groups.selected, redraft)

    def action_ask(self) -> None:
        candidate = self.groups.selected
        when: When = "again" if candidate.is_by_drafter else "needed"
        if self.drafter:
            self._unless_edits_are_lost(candidate, lambda _: self.ask(candidate, when))
        else:
            self.offer_drafter()

    def action_promote(self) -> None:
        if (candidate := self.groups.current) is None or self in self.wall.changing:
            return
        plan = candidate.plan
        if not plan.archived:
            self.wall.tell(tr("Take at least one case in first."), "warning")
        elif not (plan.text or (plan.into and plan.draft)):
            self.wall.tell(tr("The rule has no text yet."), "warning")
        else:
            question = (_ADD if plan.into else _WRITE)(title=plan.title, n=len(plan.archived))
            if missed := self.wall.notes_of(plan.left_out):
                question += "\n\n" + "\n".join([_LEFT_OUT(n=len(missed)), *(f"· {note.title}" for note in missed)])
            # In a tiny pane the draft is out of sight, and nobody should confirm what they cannot read.
            dialog = Confirmation(question + f"\n\n{plan.text}" * (self.wall.size_class == "tiny"))
            self.wall.ask(dialog, lambda _: self._write(candidate, plan))

    def _write(self, candidate: Candidate, plan: Plan) -> None:
        def done(_: object) -> None:
            self.groups.replace([other for other in self.groups.items if other is not candidate])
            self.focus_on(self.groups)
            self.on_rows_moved()
            self.wall.tell(_DONE(n=len(plan.archived), title=plan.title, key=self.wall.key_for("undo")))

        self.wall.change(lambda memory: promoting.carry_out(memory, plan), done, owner=self)

    def _take_offers(self, offers: list[Offer]) -> None:
        present = self.wall.snapshot and not self.wall.snapshot.days_away
        promotable = {path for path, note in self.wall.notes.items() if is_promotable(note) or not present}
        self.groups.empty_heading, self.groups.empty = [(tr("Nothing is ready to promote."), "bold")], self._why_none()
        self._freed.clear()
        self.groups.replace(carried_over(self.groups.items, list(map(Candidate, offers)), promotable))
        if self._wanted:
            self.reveal(self._wanted)
        self._wanted = ""
        self.on_rows_moved()

    def _why_none(self) -> str:
        cases = [note for note in self.wall.notes.values() if note.kind == "case"]
        awake = sum(note.awake for note in cases)
        how = tr("When three or more awake cases share a subject, they appear here with a draft of their rule.")
        if not cases:
            why = tr("This vault has no case: a note or a bullet on one pitfall and its fix.")
            cure = tr(
                "If yours are taken for something else, press {key} to change a folder's kind.",
                key=self.wall.key_for("parts"),
            )
            return f"{why}\n{how}\n\n{cure}"
        why = tr("Cases awake: {awake:,} of {total:,}.", awake=awake, total=len(cases))
        return f"{why}\n{how}\n\n{tr('Until then there is nothing to do: each case is recalled by itself.')}"

    def on_rows_moved(self) -> None:
        self.follow_cursor()

    def _cases_changed(self, candidate: Candidate) -> None:
        """A person's own words are never drafted over unasked; nor are the drafter's, which took a while."""
        candidate.touched = True
        if not (candidate.edited or candidate.is_by_drafter):
            self.draft(candidate)
        self.show_candidate()

    def _unless_edits_are_lost(self, candidate: Candidate, go_on: Callable[[Candidate], None]) -> None:
        if candidate.edited:
            self.wall.ask(Confirmation(tr("Throw away your edits and draft again?")), lambda _: go_on(candidate))
        else:
            go_on(candidate)

    def _open(self, pane: Widget) -> None:
        """Going into a group calls the drafter, if it has not drafted that far ahead."""
        self.focus_on(pane)
        if candidate := self.groups.current:
            candidate.touched |= pane is self.editor
            has_its_text = candidate.edited or candidate.is_by_drafter or candidate.wants_own_words
            if self.wall.writable and not (candidate.asked or has_its_text or candidate.rule):
                self.ask(candidate)
