"""Where view 6 gets its drafts: at once from the cases or the cache, and in the background from the drafter."""

from functools import partial

from memwall.api import Memory, drafters, promoting
from memwall.api.drafters import Drafter
from memwall.api.promoting import GROUPS_AHEAD, Plan, When
from memwall_tui.wall.jobs import WRITING
from memwall_tui.wall.language import tr
from memwall_tui.wall.views.promote.candidates import Candidate
from memwall_tui.wall.views.promote.consent import DrafterQuestion
from memwall_tui.wall.views.promote.panes import PromotePanes


class Drafting(PromotePanes):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._is_unanswered = self._has_asked = self._has_failed = False
        self._drafting: object = None  # the candidate and the cases whose draft is on its way
        self._tried: set[frozenset[str]] = set()  # the groups that were drafted ahead, or could not be

    def entered(self) -> None:
        def read(_: Memory) -> tuple[Drafter | None, list[Drafter], bool]:
            return drafters.configured_drafter(), drafters.installed_drafters(), drafters.has_answered()

        def take(choice: tuple[Drafter | None, list[Drafter], bool]) -> None:
            self.drafter, self.installed, self._is_unanswered = choice[0], choice[1], not choice[2]
            self.follow_cursor()

        super().entered()
        self.fetch(read, take, queue="promote-config")

    def follow_cursor(self) -> None:
        candidate = self.groups.current
        if candidate and not (candidate.draft or candidate.edited or self._drafting == (candidate, candidate.key)):
            self.draft(candidate)
        self._draft_ahead()
        self.show_candidate()
        is_in_front = self.display and self.screen.is_active and not self.editor.has_focus
        is_due = self._is_unanswered and not self._has_asked and any(not each.rule for each in self.groups.items)
        if is_due and is_in_front and self.wall.writable and self.wall.pool.drafts.enabled:
            self.offer_drafter()

    def offer_drafter(self) -> None:
        def answered(answer: tuple[Drafter | None]) -> None:
            [self.drafter], self._is_unanswered = answer, False
            self.wall.jobs.run(WRITING, partial(drafters.save_answer, self.wall.memory, self.drafter))
            if (candidate := self.groups.current) and not (candidate.edited or candidate.rule):
                self.ask(candidate)
            self.follow_cursor()

        if self.installed:
            self._has_asked = True
            self.wall.ask(DrafterQuestion(self.installed), answered)

    def draft(self, candidate: Candidate) -> None:
        """What needs no waiting: the drafter's kept answer for just these cases, or else their own words."""
        if paths := candidate.chosen:
            drafter = None if candidate.wants_own_words else self.drafter
            work = partial(promoting.plan, paths=paths, into=candidate.rule, drafter=drafter, when="never")
            self._drafting = candidate, candidate.key
            self.fetch(work, partial(self._take, candidate, candidate.text), queue="promote-draft")

    def ask(self, candidate: Candidate, when: When = "needed") -> None:
        """For a draft that the person wants now. It stops the one that they wanted before."""
        if self.drafter and candidate.chosen and self.waiting.get("wanted") != candidate.key:
            candidate.asked, candidate.touched, candidate.wants_own_words = True, True, False
            self._run("wanted", candidate, when)

    def _draft_ahead(self) -> None:
        """One group at a time, from the cursor down. After a failure, only what the person asks for is tried."""
        may_draft = self.drafter and self.wall.writable and self.wall.pool.drafts.enabled
        if not may_draft or self._has_failed or "ahead" in self.waiting or not self.groups.current:
            return
        start = self.groups.items.index(self.groups.current)
        for candidate in self.groups.items[start : start + GROUPS_AHEAD]:
            if not (candidate.rule or candidate.touched or candidate.key in self._tried):
                self._tried.add(candidate.key)
                self._run("ahead", candidate, "ahead")
                return

    def _run(self, queue: str, candidate: Candidate, when: When) -> None:
        key, text = candidate.key, candidate.text

        def is_stopped() -> bool:
            return self.waiting.get(queue) is not key

        def ended(problem: str, plan: Plan | None = None) -> None:
            if is_stopped():
                return
            del self.waiting[queue]
            if problem:
                self._has_failed = True
                self.wall.tell(tr("{error} The draft stays as it was.", error=f"{problem.rstrip('.')}."), "warning")
            elif plan and plan.draft and plan.draft.drafter:
                self._has_failed &= when == "ahead"
                for each in self.groups.items:  # the cases may have been grouped anew meanwhile
                    if not (each.rule or each.wants_own_words):
                        each.take(plan, text)
            self.follow_cursor()

        self.waiting[queue] = key
        # Not through `fetch`, which tries again after a failure: each run may cost the user money.
        work = partial(
            promoting.plan, self.wall.memory, candidate.chosen, drafter=self.drafter, when=when, cancelled=is_stopped
        )
        self.wall.jobs.run(f"promote-{queue}", work, lambda plan: ended(plan.drafter_failed, plan), ended, self)
        self.show_candidate()

    def _take(self, candidate: Candidate, text_then: str, drafted: Plan) -> None:
        """The drafter's answer may have come first."""
        self._drafting = None
        if candidate.wants_own_words or not candidate.is_by_drafter:
            candidate.take(drafted, text_then)
        self.show_candidate()
