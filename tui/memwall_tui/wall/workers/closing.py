"""Closeout from the wall: on a key, or after a quiet spell if the user's config asks for that."""

from functools import partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.shell import WRITING

if TYPE_CHECKING:
    from memwall.closeout import Closeout
    from memwall_tui.wall.app import Wall

STEPS = {
    "find": Phrase("finding changes"),
    "scan": Phrase("scanning for secrets"),
    "index": Phrase("indexing"),
    "reconcile": Phrase("reconciling"),
    "map": Phrase("writing INDEX.md"),
    "commit": Phrase("committing"),
    "audit": Phrase("auditing"),
}
HELD_NAMED = 2


class Closing:
    def __init__(self, wall: "Wall") -> None:
        self._wall = wall
        self.step = ""  # the one that is running
        self._revision: int | None = None
        self._quiet: Timer | None = None

    def follow(self, revision: int) -> None:
        """Each change to a note starts the quiet spell again."""
        minutes = self._wall.settings.closeout_after_quiet_minutes
        if minutes and revision != self._revision and self._wall.catalog.vault.recording:
            self._revision = revision
            if self._quiet:
                self._quiet.stop()
            self._quiet = self._wall.set_timer(minutes * 60, self._after_quiet)

    def run(self) -> None:
        if not self.step:
            self._stepped(next(iter(STEPS)))
            self._wall.in_background(WRITING, self._close_out, self._done, self._failed)

    def _after_quiet(self) -> None:
        git = self._wall.chores.git.result
        if git and git.waiting:
            self.run()

    def _close_out(self) -> "Closeout":
        from memwall.closeout import closeout

        return closeout(
            self._wall.catalog,
            self._wall.chores.indexing.client,
            on_step=lambda step: self._wall.hand_over(partial(self._stepped, step)),
        )

    def _stepped(self, step: str) -> None:
        self.step = step
        if step:
            number = list(STEPS).index(step) + 1
            self._wall.tell(f"{tr('closeout').capitalize()} {number}/{len(STEPS)}: {STEPS[step]()}…", "busy")
        else:
            self._wall.feed.refresh(expected=True)
        self._wall.show_again()

    def _done(self, report: "Closeout") -> None:
        self._stepped("")
        if report.problem:
            self._wall.tell(report.problem, "alert")
            return
        notes = labels.NOTES(n=len(report.committed))
        parts = [
            tr("Committed {notes} as {commit}.", notes=notes, commit=report.commit[:7])
            if report.commit and report.committed
            else tr("Closed out: no note to commit.")
        ]
        parts += [
            tr("Held back {path}: {reason}", path=held.path, reason=held.reason) for held in report.held[:HELD_NAMED]
        ]
        if report.findings:
            parts.append(tr("{n} to review ({key}).", n=len(report.findings), key=self._wall.key_for("view_5")))
        self._wall.tell(" ".join([*parts, *report.notices]), "warning" if report.held or report.notices else "ok")

    def _failed(self, error: Exception) -> None:
        self._stepped("")
        self._wall.report(error)
