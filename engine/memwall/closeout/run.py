"""Closeout's steps, in order."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from memwall.audit.changed import reconcile_changed
from memwall.audit.finding import Finding
from memwall.catalog import Catalog
from memwall.changes import journal
from memwall.changes.history import known_path
from memwall.changes.uncommitted import Uncommitted, uncommitted, unmerged
from memwall.closeout.index_page import PAGE, IndexPage
from memwall.closeout.settle import Settled, is_due, settle
from memwall.closeout.survey import HeldNote, Survey, mark_closed, survey
from memwall.search.resident.client import Client
from memwall.system.errors import MemwallError
from memwall.system.files import remove_leftovers
from memwall.system.git import UNMERGED, GitError, Repository
from memwall.text.addresses import file_in
from memwall.text.strings import one_line
from memwall.vault.records import Reason
from memwall.vault.secrets import mask

STEPS = ("find", "scan", "index", "reconcile", "map", "commit", "audit")
_UNFIT = (Reason.TOO_LARGE, Reason.LARGE_FRONTMATTER, Reason.BINARY, Reason.BAD_NAME)  # notes in all but that


class Closeout(NamedTuple):
    commit: str | None
    committed: list[str]  # notes; in a dry run, those that would be
    held: list[HeldNote]
    changed: list[str]  # since the last closeout, even if another tool has committed them
    ignored: list[str]  # changed, but git-ignored
    findings: list[Finding]  # likely duplicates and conflicts among the changed notes; they block nothing
    problem: str | None  # why the commit failed, and the cure
    notices: list[str]
    dry_run: bool


def closeout(
    catalog: Catalog,
    client: Client,
    paths: Iterable[str] | None = None,
    message: str | None = None,
    dry_run: bool = False,
    on_step: Callable[[str], None] | None = None,
) -> Closeout:
    """With `paths`, only those notes are committed. `on_step` hears each of STEPS as it begins."""
    run = _Run(catalog, client, on_step or (lambda step: None))
    report = run.through(paths, mask(message or ""), dry_run or not catalog.vault.recording)
    return _as_told(catalog, report)


class _Run:
    def __init__(self, catalog: Catalog, client: Client, on_step: Callable[[str], None]) -> None:
        self._visible, self._catalog, self._vault = catalog, catalog.whole, catalog.vault
        self._client, self._on_step = client, on_step
        self._repository = Repository.find(catalog.vault.root)
        self._git = Uncommitted({}, set(), {}, set())
        self._problem: MemwallError | None = None
        self._notices: list[str] = []

    def through(self, paths: Iterable[str] | None, message: str, dry_run: bool) -> Closeout:
        self._on_step("find")
        self._catalog.catch_up()
        only = None if paths is None else [self._asked_for(path) for path in paths]
        self._look_at_git(dry_run)
        self._on_step("scan")
        found, settled = survey(self._catalog, self._git, only), Settled()
        self._say_what_is_passed_over(found, only)
        findings = self._refresh_and_reconcile(found)
        if not dry_run:
            found, settled = self._write(found, only, message)
        late = {note.path for note in settled.held}
        is_committed = settled.commit or (dry_run and not self._problem)
        committed = [path for path in found.to_commit if is_committed and path not in late]
        ignored = [path for path in found.changed if path in self._git.ignored]
        problem = str(self._problem) if self._problem else None
        held = [*found.held, *settled.held]
        return Closeout(
            settled.commit, committed, held, found.changed, ignored, findings, problem, self._notices, dry_run
        )

    def _asked_for(self, given: str) -> str:
        path = self._vault.relative(given)
        return path if os.path.isdir(self._vault.root / path) else file_in(known_path(self._visible, given))

    def _look_at_git(self, dry_run: bool) -> None:
        if self._repository is None:
            cause = "The vault is in no git repository" if shutil.which("git") else "git is not installed"
            cure = "`memwall init` starts one" if shutil.which("git") else "Install it"
            self._notices.append(f"{cause}, so nothing is committed. {cure} to keep every version of your notes.")
            return
        try:
            self._git = uncommitted(self._catalog, self._repository, filters=not dry_run)
            if dry_run:  # a real run asks under the lock, when no other closeout holds git's
                self._problem = self._repository.obstacle()
        except MemwallError as error:
            self._problem = error

    def _say_what_is_passed_over(self, found: Survey, only: list[str] | None) -> None:
        for path in only or ():
            if path not in found.changed and not os.path.lexists(self._vault.root / path):
                self._notices.append(f"There is no note {path} to close out.")
        for path, reason in self._visible.skipped:
            if reason in _UNFIT and path in self._git.states:
                self._notices.append(f"{path} cannot be checked ({reason}), so it is not committed. Use git for it.")

    @contextmanager
    def _at_worst_a_notice(self) -> Iterator[None]:
        """For a step that may not stand between a note and its commit."""
        try:
            yield
        except MemwallError as error:
            self._notices.append(str(error))

    def _refresh_and_reconcile(self, found: Survey) -> list[Finding]:
        with self._at_worst_a_notice():
            self._on_step("index")
            self._client.refresh()
            self._on_step("reconcile")
            return reconcile_changed(self._visible, self._client, found.changed)
        return []

    def _write(self, found: Survey, only: list[str] | None, message: str) -> tuple[Survey, Settled]:
        settled = Settled()
        with self._vault.lock():
            try:
                # Look again: the steps before ran without the lock, and a secret may have been typed since.
                self._look_again()
                found = survey(self._catalog, self._git, only)
                settled = self._map_and_commit(found, message)
                mark_closed(self._catalog, found.changed)
            except MemwallError as error:
                self._problem = error
                # A hook spells names as it likes, and may quote the notes.
                if isinstance(error, GitError) and not self._visible.names().knows(*found.to_commit):
                    self._problem = GitError("git failed, in words that may tell of a private file", error.cure)
            self._record(found, settled, message)
        return found, settled

    def _look_again(self) -> None:
        if problem := self._problem or (self._repository and self._repository.obstacle()):
            raise problem
        journal.require_whole(self._vault)
        for folder in (self._vault.root, self._vault.locate(".memwall")):
            remove_leftovers(folder)
        self._catalog.catch_up()
        if self._repository:
            self._git = uncommitted(self._catalog, self._repository, filters=True)
            self._catalog.catch_up()  # so that the scan is no older than what git has seen

    def _map_and_commit(self, found: Survey, message: str) -> Settled:
        self._catalog.hold_dates()
        repository, marked = self._repository, False
        due = repository is None or bool(found.to_commit) or is_due(self._catalog, repository, self._git.states)
        with self._at_worst_a_notice():
            if self._git.states.get(PAGE) in UNMERGED:
                raise MemwallError(f"The map was left alone, since {unmerged(PAGE)}.")
            page = IndexPage(self._catalog)
            marked = page.is_marked
            # A page rewritten but not committed would block the next pull, so mere cooling waits for the next commit.
            if due or found.changed or page.is_blank or PAGE in self._git.states:
                self._on_step("map")
                if data := page.regenerated([path for path in found.others if not page.lists(path)]):
                    page.write(data)
                due = due or data is not None or (marked and PAGE in self._git.states)
        if repository is None or not due:
            return Settled()
        self._on_step("commit")
        return settle(self._catalog, repository, self._git.states, found.to_commit, marked, message)

    def _record(self, found: Survey, settled: Settled, message: str) -> None:
        facts = {
            "commit": settled.commit,
            "held": len(found.held),
            "message": one_line(message, 500),
            "failed": bool(self._problem),
        }
        notes = len(found.to_commit if settled.commit else found.changed)
        self._catalog.record("closeout", notes=notes, **{key: value for key, value in facts.items() if value})


def _as_told(catalog: Catalog, report: Closeout) -> Closeout:
    """Every note is committed alike, but the caller hears only of those that the access policy lets it."""
    names = catalog.names()
    return report._replace(
        committed=list(filter(names.knows, report.committed)),
        changed=list(filter(names.knows, report.changed)),
        ignored=list(filter(names.knows, report.ignored)),
        held=[note for note in report.held if names.knows(note.path) or note.path.startswith(".memwall/")],
        notices=list(map(catalog.censor, report.notices)),
        problem=report.problem and catalog.censor(report.problem),
    )
