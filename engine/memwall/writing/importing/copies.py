"""The notes that imports have made: what the ledger knows of each, and keeping each level with its source."""

import os
import re
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.changes.patch import digest
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.home import machine_id
from memwall.text import likeness, strings
from memwall.text.dates import day_of
from memwall.text.decode import decode
from memwall.vault import frontmatter
from memwall.vault.entries.collection import is_named_for_many
from memwall.vault.fields import plain_key
from memwall.writing.importing.memories import CLOSING_KEYS, Incoming
from memwall.writing.importing.sources import origin_of

EVENT = "import"
DELETED = "deleted"  # in place of a digest: the source no longer has it


class Copy(NamedTuple):
    """All but `path` is the data of its latest event. The first release recorded `origin`, `digest` and `file`."""

    path: str  # where the note is now
    origin: str = ""
    digest: str = ""  # of the memory that it copies
    file: str = ""  # a digest of the note's bytes, as they were written
    words: str = ""  # and one of its text alone
    id: str = ""
    sketch: str = ""
    machine: str = ""  # that has the source: the same path on another is another file
    archived: str = ""  # the day on which its source was found to have dropped it
    waiting: str = ""  # the digest of a change in the source that was not made to it, as a person had edited it
    root: str = ""  # of the source, for reading that change

    @property
    def source(self) -> str:
        return re.sub(r":\d+$", "", self.origin)

    @property
    def is_entry(self) -> bool:
        return self.source != self.origin

    @property
    def is_ours(self) -> bool:
        return self.machine in ("", machine_id())


def copies_in(catalog: Catalog) -> list[Copy]:
    """Oldest first. One whose path a later copy has taken was removed, and has none."""
    latest: dict[str, Copy] = {}
    for event in reversed(catalog.events(EVENT)):
        copy = Copy(event.path, **{key: str(event.data.get(key) or "") for key in Copy._fields[1:]})
        copy = copy._replace(id=copy.id or (copy.digest if copy.is_entry else strings.digest(copy.origin)))
        latest.pop(copy.id, None)
        latest[copy.id] = copy
    holders = {copy.path: copy.id for copy in latest.values()}
    return [copy if holders[copy.path] == copy.id else copy._replace(path="") for copy in latest.values()]


def read_copy(catalog: Catalog, copy: Copy) -> bytes | None:
    return read_if_there(catalog.vault.locate(copy.path)) if copy.path else None


def is_edited(copy: Copy, data: bytes) -> bool:
    """Whether its text has been changed. Pinning or verifying it is no edit."""
    return digest(data) != copy.file and _words(data) != copy.words


def create(action: Action, path: str, memory: Incoming, replaces: str = "") -> None:
    """`replaces` is the id of a copy that is no longer to be kept level."""
    if action.read(path) is not None:
        raise MemwallError(f"{path} changed during the import", "Nothing was imported; run it again.")
    action.put(path, _composed(path, memory))
    _record(action, Copy(path, id=replaces or os.urandom(8).hex()), memory, is_as_composed=True)


def refresh(action: Action, copy: Copy, memory: Incoming) -> None:
    """A header that has been changed stays as it is, but for what keeps agents out."""
    data = _unedited(action, copy)
    if is_as_composed := digest(data) == copy.file:
        dated = memory._replace(fields={**memory.fields, "updated": memory.written}) if memory.line else memory
        action.put(copy.path, _composed(copy.path, dated))
    else:
        action.rewrite(copy.path, lambda text: f"{text.removesuffix(frontmatter.split(text).body)}\n{memory.text}\n")
        brought = {key: value for key, value in memory.fields.items() if plain_key(key) in (*CLOSING_KEYS, "archived")}
        titles = {"title": memory.title} if memory.line else {}
        woken = {"archived": None} if copy.archived else {}
        action.set_fields(copy.path, {**titles, **woken, **brought, "origin": memory.origin})
    _record(action, copy, memory, is_as_composed)


def archive(action: Action, copy: Copy, now: float) -> None:
    data = _unedited(action, copy)
    action.set_fields(copy.path, {"archived": day_of(now)})
    written = digest(action.read(copy.path)) if digest(data) == copy.file else ""
    remember(action, copy._replace(archived=day_of(now), file=written or "", words=_words(data), waiting=""))


def hold(action: Action, copy: Copy, memory: Incoming | None) -> None:
    """Leave an edited copy alone, and note for audit what its source says now."""
    if memory is None:
        remember(action, copy._replace(waiting=DELETED))
        return
    root = origin_of(memory.source.root)
    remember(action, copy._replace(waiting=memory.digest, origin=memory.origin, root=root))


def remember(action: Action, copy: Copy) -> None:
    action.record(EVENT, copy.path, **{key: value for key, value in copy._asdict().items() if value and key != "path"})


def _record(action: Action, copy: Copy, memory: Incoming, is_as_composed: bool) -> None:
    data = action.read(copy.path) or b""
    written, sketch = (digest(data) or "") * is_as_composed, likeness.sketch(memory.text) if memory.line else ""
    remember(
        action, Copy(copy.path, memory.origin, memory.digest, written, _words(data), copy.id, sketch, machine_id())
    )


def _composed(path: str, memory: Incoming) -> bytes:
    is_titled = not memory.line or path.endswith(f"/{memory.title}.md")
    fields = {"title": None if is_titled else memory.title, **memory.fields}
    if memory.line and is_named_for_many(path.rpartition("/")[2], memory.kind):
        fields["entries"] = False
    return frontmatter.compose(fields, memory.text).encode(errors="replace")


def _unedited(action: Action, copy: Copy) -> bytes:
    data = action.read(copy.path)
    if data is None or is_edited(copy, data):
        raise MemwallError(f"{copy.path} changed during the import", "Nothing was imported; run it again.")
    return data


def _words(data: bytes) -> str:
    return strings.digest(*frontmatter.without_header(decode(data).lines).split())
