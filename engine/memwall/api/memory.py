"""The stable API: an open vault. Every hot path loads this, so each method imports what it needs when called."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from memwall.vault.root import Vault

if TYPE_CHECKING:
    from memwall.audit.finding import Finding
    from memwall.catalog import Catalog, Note
    from memwall.catalog.filters import Filter
    from memwall.catalog.gauges import Status
    from memwall.changes.history import HistoryRow
    from memwall.changes.restore import Restored
    from memwall.closeout import Closeout
    from memwall.insight.reflection.themes import Reflection
    from memwall.promotion.groups.find import Group
    from memwall.promotion.rules import Promotion
    from memwall.recall.brief import Brief
    from memwall.search.resident.client import Client
    from memwall.search.results import Answer
    from memwall.vault.config import Config
    from memwall.writing.reconcile.check import Verdict
    from memwall.writing.remember import Outcome
    from memwall.writing.superseding import Supersession


class Memory:
    """A vault, opened. Every method first catches up with the files.

    `folder` is found as `--vault` is. With `now`, it looks as at that time and records nothing. With `agent`, it acts
    as that agent: private notes do not exist for it, and what is risky waits for a person. `notify` hears notices.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        now: float | str | None = None,
        agent: str | None = None,
        read_only: bool = False,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        self.vault = Vault.open(folder, now, agent or "cli", read_only)
        self._notify = notify or (lambda notice: None)
        self._catches_up = True
        if self.vault.recording and os.path.exists(self.vault.unfinished_step):
            from memwall.changes.journal import finish_interrupted

            if outcome := finish_interrupted(self.vault):
                self._notify(outcome)

    def __enter__(self) -> Memory:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def root(self) -> Path:
        return self.vault.root

    @property
    def now(self) -> float:
        """The time that is looked at, in epoch seconds."""
        return self.vault.now()

    @property
    def live(self) -> bool:
        """Whether that time is the present."""
        return self.vault.as_at is None

    @property
    def recording(self) -> bool:
        """Whether changes and uses are kept: not when read-only, nor at another time."""
        return self.vault.recording

    @property
    def by_person(self) -> bool:
        return self.vault.by_person

    @property
    def config(self) -> Config:
        """Internal, for memwall's own front ends."""
        return self.vault.config

    @cached_property
    def catalog(self) -> Catalog:
        """Like `vault` and `client`, this is for `memwall.api` alone."""
        from memwall.catalog import Catalog

        return Catalog(self.vault)

    @cached_property
    def client(self) -> Client:
        from memwall.search.resident.client import Client

        return Client(self.vault, self._notify)

    def at(self, when: float | None) -> Memory:
        """The vault as this memory last read it, at another time or (with None) at its own. It never catches up."""
        view = object.__new__(Memory)
        view._notify, view._catches_up = self._notify, False
        view.catalog = self.catalog if when is None else self.catalog.at(when)
        view.vault = view.catalog.vault
        return view

    def close(self) -> None:
        if "catalog" in self.__dict__:
            self._pass_on_warnings()
            self.catalog.close()

    def status(self) -> Status:
        from memwall.catalog.gauges import status

        return status(self._caught_up())

    def notes(self, only: Filter | None = None, *, entries: bool = False) -> list[Note]:
        """In order of path. With `entries`, a collection's stand in its place. Listing warms nothing."""
        catalog = self._caught_up()
        notes = catalog.notes() if entries else catalog.files()
        return only.apply(catalog, notes) if only else notes

    def show(self, path: str, *, peek: bool = False) -> tuple[Note, str]:
        """A note as it was found, and its body with any secret masked. Unless `peek` is set, this is a use."""
        note = self._caught_up().note(path)
        body = self.catalog.texts([note.path])[note.path].body
        if not peek:
            self.catalog.use([note.path], "show")
        return note, body

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        only: Filter | None = None,
        peek: bool = False,
        keyword: bool = False,
        deep: bool = False,
        explain: bool = False,
        entries: bool = False,
    ) -> Answer:
        """One hit a file, or with `entries` a memory. Unless `peek` is set, a strong hit in the top three warms it."""
        from memwall.search.results import Query

        asked = Query(query, limit, keyword, deep, explain=explain, entries=entries, filter=only)
        return self.client.search(asked, None if peek else "search")

    def brief(self, query: str | None = None, *, budget: int | None = None, explain: bool = False) -> Brief:
        """What an agent should know at the start, within `budget` tokens. It warms nothing."""
        from memwall.recall.brief import brief

        return brief(self._caught_up(), query, budget, explain=explain, client=self.client)

    def check(self, text: str, *, project: str = "", keyword: bool = False, deep: bool = False) -> Verdict:
        """Whether the vault knows this already. With `deep`, an entailment model is asked too. It writes nothing."""
        from memwall.writing.reconcile.check import check

        return check(self.catalog, text, project=project, keyword=keyword, deep=deep, client=self.client)

    def remember(
        self,
        text: str,
        *,
        kind: str | None = None,
        title: str | None = None,
        importance: int | None = None,
        project: str | None = None,
        tags: Iterable[str] = (),
        when: Iterable[str] = (),
        new: bool = False,
        update: str | None = None,
        supersede: str | None = None,
        confirmed: bool = False,
        keyword: bool = False,
    ) -> Outcome:
        """Check, then save. An update or a conflict is not saved until `new`, `update` or `supersede` decides."""
        from memwall.writing.remember import remember

        return remember(
            self.catalog, text, kind=kind, title=title, importance=importance, project=project, tags=tags, when=when,
            new=new, update=update, supersede=supersede, confirmed=confirmed, keyword=keyword, client=self.client,
        )  # fmt: skip

    def supersede(self, old: str, new: str, *, confirmed: bool = False) -> Supersession:
        """Archive `old` with a link to `new`, as one undoable step. An agent's request waits for a person."""
        from memwall.writing.superseding import supersede

        return supersede(self.catalog, old, new, confirmed)

    def wake(self, *paths: str) -> list[str]:
        """Warm notes to full heat. Like the four below, it is one undoable step and returns the paths it changed."""
        from memwall.writing.edits import wake

        found = self._paths(paths)
        return wake(self.catalog, found) if self.vault.as_at is None else []

    def pin(self, *paths: str) -> list[str]:
        from memwall.writing.edits import pin

        return pin(self.catalog, self._paths(paths))

    def unpin(self, *paths: str) -> list[str]:
        from memwall.writing.edits import unpin

        return unpin(self.catalog, self._paths(paths))

    def archive(self, *paths: str) -> list[str]:
        from memwall.writing.edits import archive

        return archive(self.catalog, self._paths(paths))

    def unarchive(self, *paths: str) -> list[str]:
        from memwall.writing.edits import unarchive

        return unarchive(self.catalog, self._paths(paths))

    def closeout(
        self,
        *paths: str,
        message: str | None = None,
        dry_run: bool = False,
        on_step: Callable[[str], None] | None = None,
    ) -> Closeout:
        """Check, index and commit the notes that changed; with `paths`, only those. `on_step` hears each step begin."""
        from memwall.api.closing import close_out

        return close_out(self, paths or None, message, dry_run, on_step)

    def audit(self, *, roll_up: bool = True, deep: bool = False) -> list[Finding]:
        """The open findings, most urgent first. With `roll_up`, a flood of one kind is one. It changes nothing."""
        from memwall.audit.deep import find_clashes
        from memwall.audit.run import audit

        if deep:
            return audit(self._caught_up(), roll_up, lambda seen: find_clashes(seen, self.client, self._notify))
        return audit(self._caught_up(), roll_up)

    def answer(
        self, findings: Iterable[Finding], verdict: str, *, fix: str | None = None, days: int | None = None
    ) -> list[Finding]:
        """Accept, snooze or dismiss findings, as one undoable step. Returns those that were answered."""
        from memwall.audit.answers import answer

        return answer(self.catalog, findings, verdict, fix=fix, days=days)

    def groups(self) -> list[Group]:
        """The cases that could each become one rule, the tight groups first, each by the tokens it frees."""
        from memwall.promotion.groups.find import groups

        return groups(self._caught_up())

    def promote(self, *paths: str, title: str = "", text: str | None = None, into: str = "") -> Promotion:
        """Turn cases into a rule, or add them `into` one. What is not given is drafted from their own sentences."""
        from memwall.promotion.plans import carry_out, plan

        return carry_out(self.catalog, plan(self._caught_up(), paths, into=into, title=title, text=text))

    def reflect(self, days: int = 30) -> Reflection:
        """The themes of what was written and recalled. It warms nothing."""
        from memwall.insight.reflection.themes import reflect

        return reflect(self._caught_up(), days)

    def history(self, path: str | None = None, *, limit: int = 30) -> list[HistoryRow]:
        """Who changed a note, or the vault, when and how; newest first."""
        from memwall.changes.history import history

        return history(self._caught_up(), path, limit)

    def restore(self, path: str, revision: str | None = None) -> Restored:
        """Bring back an earlier version of a note, or a deleted one, as one undoable step."""
        from memwall.changes.restore import restore

        return restore(self._caught_up(), path, revision)

    def undo(self) -> str:
        """Take back the caller's latest action, and name it."""
        from memwall.changes.undo import undo

        return undo(self.catalog).label

    def _caught_up(self) -> Catalog:
        if self._catches_up:
            self.catalog.catch_up()
        self._pass_on_warnings()
        return self.catalog

    def _pass_on_warnings(self) -> None:
        for warning in self.catalog.take_warnings():
            self._notify(warning)

    def _paths(self, paths: tuple[str, ...]) -> list[str]:
        catalog = self._caught_up()
        return [catalog.note(path).path for path in paths]
