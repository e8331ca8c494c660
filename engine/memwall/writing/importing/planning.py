"""What would become of each memory of a source, and of each copy that has lost its memory."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.search.resident.client import Client
from memwall.vault.frontmatter import compose
from memwall.vault.secrets import mask, scan
from memwall.writing.importing.copies import DELETED, Copy, copies_in, is_edited, read_copy
from memwall.writing.importing.matching import match
from memwall.writing.importing.memories import Incoming
from memwall.writing.reconcile.check import check

WRITTEN = ("new", "update", "conflict", "refreshed")
HELD = ("secret", "unreadable")


class Item(NamedTuple):
    """`verdict` is one of WRITTEN or HELD, "archived", "edited", "duplicate", or "known": imported before."""

    origin: str
    verdict: str
    title: str = ""
    kind: str = ""
    path: str | None = None  # the note that holds it
    why: str = ""
    memory: Incoming | None = None
    copy: Copy | None = None  # that an earlier import made of it
    revision: int = 0  # of the catalog that it was planned against

    @property
    def is_work(self) -> bool:
        """Whether carrying it out would change a note, or what audit has to say of one."""
        if self.verdict in ("known", "edited") and self.copy:
            change = "" if self.verdict == "known" else self.memory.digest if self.memory else DELETED
            return self.copy.waiting != change and self.copy.is_ours
        return self.verdict in (*WRITTEN, "archived")


class Planner:
    """It compares by keyword, so that an import never waits for the model and may be planned under the lock."""

    def __init__(self, catalog: Catalog, client: Client, memories: list[Incoming], files: Collection[str]) -> None:
        self._catalog, self._client, self._revision = catalog, client, catalog.revision()
        self._memories, self._matches = memories, match(catalog, memories, files)
        self._is_empty = not catalog.digests()
        dropped = (copy for copy in copies_in(catalog) if copy.archived)
        # These are about to say something else, or nothing, so they are no reason to leave a memory out.
        self._outdated = {copy.path for copy in (*self._matches.left, *self._matches.changed.values(), *dropped)}

    def items(self) -> Iterator[Item]:
        yield from map(self._item, range(len(self._memories)))
        left = {copy.path: copy for copy in self._matches.left if not copy.archived}
        for note in self._catalog.notes(left):
            copy, data = left[note.path], read_copy(self._catalog, left[note.path])
            if data is not None and note.state != "archived":
                item = Item(copy.origin, "archived", note.title, note.kind, note.path, "", None, copy, self._revision)
                yield self._unless_edited(item, copy, data, "its source no longer has it")

    def _item(self, place: int) -> Item:
        memory, allowed = self._memories[place], self._catalog.vault.config.allow_secrets
        title, titles = mask(memory.title, allowed), f"{memory.name}\n{memory.title}"
        item = Item(memory.origin, "new", title, memory.kind, memory=memory, revision=self._revision)
        if secrets := scan("\n".join([memory.text, titles, compose(memory.fields, "")]), allowed, titles):
            why = f"it holds a secret ({secrets[0].rule}); take that out of the source, and import again"
            return item._replace(origin=mask(memory.origin, allowed), verdict="secret", title="", why=why)
        if place in self._matches.repeats:
            return item._replace(verdict="duplicate", why=f"of {self._memories[self._matches.repeats[place]].origin}")
        same = self._matches.same.get(place)
        copy = (same if same and same.archived and same.is_ours else None) or self._matches.changed.get(place)
        if copy and (data := read_copy(self._catalog, copy)) is not None:
            item = item._replace(verdict="refreshed", path=copy.path, copy=copy)
            return self._unless_edited(
                item, copy, data, "its source has it again" if same else "its source has changed"
            )
        if same:  # by the ledger, so that a note which the user has since edited or removed does not come back
            return item._replace(verdict="known", path=same.path or None, copy=same)
        return item if self._is_empty or memory.kind == "daily" or not memory.text else self._reconciled(item, memory)

    def _unless_edited(self, item: Item, copy: Copy, data: bytes, why: str) -> Item:
        details = self._catalog.details([copy.path]).get(copy.path)
        is_damaged = details is None or any(problem.kind == "frontmatter" for problem in details.problems)
        if is_edited(copy, data) or (is_damaged and is_edited(copy._replace(words=""), data)):
            return item._replace(verdict="edited", why=f"{why}, but the copy has been edited; see `memwall audit`")
        return item._replace(why=why)

    def _reconciled(self, item: Item, memory: Incoming) -> Item:
        found = check(self._catalog, memory.text, project=memory.project, keyword=True, client=self._client)
        # Only a match of words counts: old memories announce changes that are long past, and nobody is there to ask.
        compared = (each for each in found.matches if each.relation in ("duplicate", "conflict") or each.diff)
        met = next((each for each in compared if each.path not in self._outdated), None)
        if met is None:
            return item
        if met.relation != "duplicate":
            return item._replace(verdict=met.relation, why=f"compare {met.path}")
        # "Listens on 7001" under Production is no repeat of the same words under Staging.
        sections = {self._catalog.details([met.path])[met.path].fields.get("section"), memory.fields.get("section")}
        return item if len(sections - {None, ""}) > 1 else item._replace(verdict="duplicate", path=met.path)
