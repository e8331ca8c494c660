"""The public API: one class, which the wall, the commands, MCP and the hooks all go through.

Its methods import what they need when they are called, since start-up time is mostly imports.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from memwall.system.errors import MemwallError
from memwall.vault.root import Vault

if TYPE_CHECKING:
    from memwall.audit.finding import Finding
    from memwall.catalog import Catalog, Note
    from memwall.catalog.filters import Filter
    from memwall.catalog.gauges import Status
    from memwall.closeout import Closeout
    from memwall.recall.brief import Brief
    from memwall.search.resident.client import Client
    from memwall.search.results import Answer
    from memwall.writing.reconcile.check import Verdict
    from memwall.writing.remember import Outcome


class Memory:
    """A vault, opened. Every method first catches up with the files.

    `folder` is found as `--vault` is. With `now`, it looks as at that time and records nothing. With `agent`, it acts
    as that agent: private notes are out of its sight, and what is risky waits for a person. `notify` hears notices.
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

    @cached_property
    def catalog(self) -> Catalog:
        """For memwall's own front ends; like `vault`, it is no part of the stable API."""
        from memwall.catalog import Catalog

        return Catalog(self.vault)

    @cached_property
    def client(self) -> Client:
        """Likewise: the way to the index."""
        from memwall.search.resident.client import Client

        return Client(self.vault, self._notify)

    def close(self) -> None:
        if "catalog" in self.__dict__:
            self._pass_on_warnings()
            self.catalog.close()

    def status(self) -> Status:
        from memwall.catalog.gauges import status

        return status(self._caught_up())

    def notes(self, only: Filter | None = None) -> list[Note]:
        """In order of path. Listing warms nothing."""
        catalog = self._caught_up()
        return self._within_sight(only).apply(catalog, catalog.existing())

    def show(self, path: str, *, peek: bool = False) -> tuple[Note, str]:
        """A note as it was found, and its body with any secret masked. Unless `peek` is set, this is a use."""
        self._caught_up()
        note = self._note(path)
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
    ) -> Answer:
        """One hit a note, best first. Unless `peek` is set, a strong hit among the top three warms its note."""
        from memwall.search.results import Query

        asked = Query(query, limit, keyword, deep, explain=explain, filter=only)
        return self.client.search(asked, None if peek else "search")

    def brief(self, query: str | None = None, *, budget: int | None = None, explain: bool = False) -> Brief:
        """What an agent should know at the start, within `budget` tokens. It warms nothing."""
        from memwall.recall.brief import brief

        return brief(self._caught_up(), query, budget, explain=explain, client=self.client)

    def check(self, text: str, *, project: str = "", keyword: bool = False) -> Verdict:
        """Whether the vault knows this already. It writes nothing."""
        from memwall.writing.reconcile.check import check

        return check(self.catalog, text, project=project, keyword=keyword, client=self.client)

    def remember(
        self,
        text: str,
        *,
        kind: str | None = None,
        title: str | None = None,
        importance: int | None = None,
        project: str | None = None,
        tags: Iterable[str] = (),
        new: bool = False,
        update: str | None = None,
        supersede: str | None = None,
        confirmed: bool = False,
        keyword: bool = False,
    ) -> Outcome:
        """Check, then save. An update or a conflict is not saved until `new`, `update` or `supersede` decides."""
        from memwall.writing.remember import remember

        return remember(
            self.catalog, text, kind=kind, title=title, importance=importance, project=project, tags=tags, new=new,
            update=update, supersede=supersede, confirmed=confirmed, keyword=keyword, client=self.client,
        )  # fmt: skip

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

    def closeout(self, *paths: str, message: str | None = None, dry_run: bool = False) -> Closeout:
        """Check, index and commit the notes that changed; with `paths`, only those."""
        from memwall.api.closing import close_out

        return close_out(self, paths or None, message, dry_run)

    def audit(self) -> list[Finding]:
        """The open findings, most urgent first. It changes nothing."""
        from memwall.audit.run import audit

        return audit(self._caught_up())

    def undo(self) -> str:
        """Take back the caller's latest action, and name it."""
        from memwall.changes.undo import undo

        return undo(self.catalog).label

    def _caught_up(self) -> Catalog:
        self.catalog.catch_up()
        self._pass_on_warnings()
        return self.catalog

    def _pass_on_warnings(self) -> None:
        for warning in self.catalog.take_warnings():
            self._notify(warning)

    def _within_sight(self, only: Filter | None) -> Filter:
        from memwall.catalog.filters import Filter, within_sight

        return within_sight(only or Filter(), self.vault)

    def _paths(self, paths: tuple[str, ...]) -> list[str]:
        self._caught_up()
        return [self._note(path).path for path in paths]

    def _note(self, path: str) -> Note:
        note = self.catalog.note(path)
        if not self._within_sight(None).apply(self.catalog, [note]):
            raise MemwallError(f"{path} is not open to this agent", "Ask the user, who can read it.")
        return note
