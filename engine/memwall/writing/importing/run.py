"""An import: first a plan that says what would become of each memory, then one step that carries it out."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.changes.patch import digest
from memwall.search.resident.client import Client
from memwall.system.errors import MemwallError, UsageError
from memwall.system.files import read_if_there
from memwall.text.strings import counted
from memwall.vault.frontmatter import compose
from memwall.vault.root import require_person
from memwall.vault.secrets import mask, scan
from memwall.writing import filing
from memwall.writing.importing.memories import Incoming, SourceFile, origin_of, read_memories
from memwall.writing.reconcile.check import check

WRITTEN = ("new", "update", "conflict", "refreshed")
HELD = ("secret", "unreadable")


class Item(NamedTuple):
    """`verdict` is one of WRITTEN or HELD, or "duplicate" or "known", which means imported before."""

    origin: str
    verdict: str
    title: str = ""
    kind: str = ""
    path: str | None = None  # the note that holds it
    why: str = ""
    memory: Incoming | None = None
    revision: int = 0  # of the catalog that it was planned against


def plan_import(
    catalog: Catalog,
    client: Client,
    source: str,
    files: list[SourceFile],
    split: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Item]:
    """Say what would become of each memory, writing nothing. Conflicts are imported too, for audit to raise."""
    require_person(catalog.vault.actor, "imports memories", "Ask the user to run `memwall import`.")
    files = [found for found in files if not found.file.is_relative_to(catalog.vault.root)]
    if not files:
        raise UsageError(
            f"{source} is in the vault already", "It is read where it is; `memwall audit` offers to split a long note."
        )
    catalog.catch_up()
    items, memories, together = [], [], {found.file for found in files}
    for found in files:
        try:
            memories += read_memories(found, catalog.vault.config, split, together)
        except MemwallError as error:
            items.append(Item(origin_of(found.file), "unreadable", why=error.cause))
    planner = _Planner(catalog, client, memories)
    for done, memory in enumerate(memories, 1):
        items.append(planner.item(memory))
        if on_progress:
            on_progress(done, len(memories))
    return items


def carry_out(catalog: Catalog, client: Client, source: str, items: list[Item]) -> list[Item]:
    """Write the plan, and return its items with their paths. What the vault has learnt since is not written twice."""
    catalog.catch_up()
    items = _replanned(catalog, client, items)  # so that the lock is seldom held for it
    with Action(catalog) as action:
        items = _replanned(catalog, client, items)
        action.label = f"import {counted(sum(item.verdict in WRITTEN for item in items), 'note')} from {source}"
        return list(_written(catalog, action, items))


def _replanned(catalog: Catalog, client: Client, items: list[Item]) -> list[Item]:
    """The items, planned again if the vault has changed. It needs no model, so it may run under the lock."""
    revision = catalog.revision()
    if all(item.revision == revision for item in items if item.memory):
        return items
    planner = _Planner(catalog, client, [item.memory for item in items if item.memory])
    return [planner.item(item.memory) if item.memory else item for item in items]


def _written(catalog: Catalog, action: Action, items: list[Item]) -> Iterator[Item]:
    paths = filing.FreePaths(catalog)
    for item in items:
        if item.verdict in WRITTEN and (memory := item.memory):
            path = item.path or paths.take(memory.kind, memory.name)
            titled = memory.whole_file or path.endswith(f"/{memory.title}.md")
            text = compose({"title": None if titled else memory.title, **memory.fields}, memory.text)
            if (there := action.read(path)) is not None and not (item.path and _is_untouched(catalog, path, there)):
                raise MemwallError(f"{path} changed during the import", "Nothing was imported; run it again.")
            action.put(path, data := text.encode(errors="replace"))
            action.record("import", path, origin=memory.origin, digest=memory.digest, file=digest(data))
            item = item._replace(path=path)
        yield item


def _is_untouched(catalog: Catalog, path: str, data: bytes | None) -> bool:
    """Whether a note is still, to the byte, the copy that an import made."""
    made = {event.data.get("file") for event in catalog.events("import", path=path, limit=1)}
    return digest(data) in made


class _Planner:
    def __init__(self, catalog: Catalog, client: Client, memories: list[Incoming]) -> None:
        self._catalog, self._client, self._revision = catalog, client, catalog.revision()
        past = list(reversed(catalog.events("import")))
        # By the ledger, so that a note which the user has since edited or removed does not come back.
        self._known = {str(event.data.get("digest")): event.path for event in past}
        self._copies = {str(event.data.get("origin")): event.path for event in past}
        self._met: dict[str, str] = {}
        self._is_empty = not catalog.digests()
        # The copies of entries that their file no longer has under the same heading.
        files = {memory.origin.rpartition(":")[0] for memory in memories if not memory.whole_file}
        digests = {memory.digest for memory in memories}
        self._left = {
            event.path
            for event in past
            if str(event.data.get("origin")).rpartition(":")[0] in files
            and str(event.data.get("digest")) not in digests
        }

    def item(self, memory: Incoming) -> Item:
        allowed = self._catalog.vault.config.allow_secrets
        item = Item(memory.origin, "new", mask(memory.title, allowed), memory.kind, None, "", memory, self._revision)
        titles = f"{memory.name}\n{memory.title}"
        if secrets := scan("\n".join([memory.text, titles, compose(memory.fields, "")]), allowed, titles):
            why = f"it holds a secret ({secrets[0].rule}); take that out of the source, and import again"
            return Item(mask(memory.origin, allowed), "secret", kind=memory.kind, why=why)
        if memory.digest in self._known:
            return item._replace(verdict="known", path=self._known[memory.digest])
        if (first := self._met.setdefault(memory.digest, memory.origin)) != memory.origin:
            return item._replace(verdict="duplicate", why=f"of {first}")
        copy = self._copies.get(memory.origin) if memory.whole_file else None
        if copy and _is_untouched(self._catalog, copy, read_if_there(self._catalog.vault.locate(copy))):
            return item._replace(verdict="refreshed", path=copy, why="its source has changed")
        return item if self._is_empty or memory.kind == "daily" or not memory.text else self._reconciled(item, memory)

    def _reconciled(self, item: Item, memory: Incoming) -> Item:
        """Compare with the vault by keyword, so that an import never waits for the model."""
        found = check(self._catalog, memory.text, project=memory.project, keyword=True, client=self._client)
        if not found.matches:
            return item
        match = found.matches[0]
        if found.verdict != "duplicate":
            return item._replace(verdict=found.verdict, why=f"compare {match.path}")
        # "Listens on 7001" under Production is no repeat of the same words under Staging, unless it has moved.
        sections = {self._catalog.details([match.path])[match.path].fields.get("section"), memory.fields.get("section")}
        is_another = len(sections - {None, ""}) > 1 and match.path not in self._left
        return item if is_another else item._replace(verdict="duplicate", path=match.path)
