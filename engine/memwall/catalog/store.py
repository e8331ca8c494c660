"""Keeping the catalog's database level with the notes and the ledger."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, TypeVar

from memwall.catalog.cues import write_triggers
from memwall.catalog.database import Database
from memwall.catalog.entry_table import settle_rival_ids
from memwall.catalog.event_table import EventTable
from memwall.catalog.stamps import Difference, difference, layouts, recipe
from memwall.heat.events import Event
from memwall.heat.ledger import Ledger
from memwall.system.errors import MemwallError
from memwall.vault.records import Reason, Skipped
from memwall.vault.root import Vault
from memwall.vault.trigger_file import NAME as TRIGGERS
from memwall.vault.walk import Listing, walk

if TYPE_CHECKING:
    from memwall.catalog.read_ahead import ReadAhead

_FILES_A_HELPER = 300  # it takes as long to start one as to read half as many

Result = TypeVar("Result")


class Store:
    """What all views of one catalog share. It applies no access policy."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._warnings: dict[str, bool] = {}  # whether each has been taken
        self.database = Database(vault.cache, self._warn)
        self.events = EventTable(self.database)
        self.skipped: list[Skipped] | None = None  # None until it has caught up

    def catch_up(self, actor: str = "") -> None:
        self.database.with_recovery(lambda: self._catch_up(actor), refill=lambda: None)

    def trust(self) -> None:
        self._vault.reload_config()
        stored = self.database.with_recovery(lambda: self.database.get("recipe"), refill=lambda: None)
        if self.database.in_memory or stored != recipe(self._vault.config):
            self.catch_up()
        elif self.skipped is None:
            self.skipped = []

    def read(self, work: Callable[[], Result]) -> Result:
        return self.database.with_recovery(work, refill=lambda: self._catch_up(""))

    def take_warnings(self) -> list[str]:
        fresh = [warning for warning, taken in self._warnings.items() if not taken]
        self._warnings.update(dict.fromkeys(fresh, True))
        return fresh

    def send(self, events: list[Event]) -> None:
        with self.database.transaction():
            try:
                Ledger(self._vault).append(events)
            except MemwallError as error:
                kept = "not kept" if self.database.in_memory else "kept in the cache"
                self._warn(f"{error} Until then, uses are {kept}.")
                self.events.add_unsent(events)
            self.events.take_in(self._vault)
            if any(event.type != "use" for event in events):  # an entry's `when` is in the ledger
                write_triggers(self.database, self._vault.cache)

    def _catch_up(self, actor: str) -> None:
        self._vault.reload_config()
        listing = walk(self._vault)
        found = difference(self.database, listing, self._vault.config)
        lacks_triggers = not self.database.in_memory and not (self._vault.cache / TRIGGERS).exists()
        if any(found) or self.events.is_behind(self._vault) or lacks_triggers:
            with self.database.transaction():
                listing = self._take_in(actor)
            if found.afresh and not found.first:  # what was allowed may be a secret now
                self.database.wipe_log()
        self.skipped = listing.skipped

    def _take_in(self, actor: str) -> Listing:
        """Looks again, since another process may have done the work while this one waited for its turn."""
        self._vault.reload_config()
        listing = walk(self._vault)
        found = difference(self.database, listing, self._vault.config)
        with self._reading_ahead(found) as ahead:
            self.events.take_in(self._vault)
            if found.stale or found.removed:
                listing.skipped.extend(self._refresh(found, actor, ahead))
        self.events.add_unsent(settle_rival_ids(self.database))
        self.database.put("recipe", recipe(self._vault.config))
        self.database.put("layouts", layouts(listing))
        write_triggers(self.database, self._vault.cache)
        return listing

    def _reading_ahead(self, found: Difference) -> "AbstractContextManager[ReadAhead | None]":
        """Of the files that surely have to be read: one with a new stamp may only have been touched."""
        if len(found.stale) < _FILES_A_HELPER:
            return nullcontext()
        from memwall.catalog.read_ahead import reading_ahead

        known = set() if found.afresh else {path for (path,) in self.database.rows("SELECT path FROM files")}
        paths = [path for path in found.stale if path not in known]
        return reading_ahead(self._vault, paths, helpers=len(paths) // _FILES_A_HELPER)

    def _refresh(self, found: Difference, actor: str, ahead: "ReadAhead | None") -> list[Skipped]:
        """Returns the files that could not be read."""
        from memwall.catalog.refresh import Refresh

        refresh = Refresh(self._vault, self.database, found, actor, ahead)
        self.events.add_unsent(refresh.apply())
        if causes := list(refresh.unreadable.values()):
            more = f" (and {len(causes) - 1} more)" if len(causes) > 1 else ""
            self._warn(f"{causes[0]}{more}. Its last known text is kept; make it readable to refresh it.")
        return [Skipped(path, Reason.UNREADABLE) for path in refresh.unreadable]

    def _warn(self, warning: str) -> None:
        self._warnings.setdefault(warning, False)
