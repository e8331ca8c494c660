"""Every change to notes is one action: staged in memory, then carried out whole, and undone whole."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from types import TracebackType

from memwall.catalog import Catalog, Note
from memwall.catalog.entry_ids import free_id, likeness
from memwall.catalog.rows import digest, signs
from memwall.changes import entry_edits, journal
from memwall.changes.patch import patch_between
from memwall.heat.events import Event, to_line
from memwall.system.errors import ChangedMeanwhile, MemwallError, changed_meanwhile
from memwall.system.files import read_if_there
from memwall.text.addresses import address, file_in
from memwall.text.decode import decode
from memwall.text.strings import nfc, one_line, split_lines
from memwall.vault import splice
from memwall.vault.secrets import mask
from memwall.vault.walk import MAX_NOTE_BYTES

_open: dict[tuple[int, str], "Action"] = {}


class Action:
    """Holds the vault's lock while open, and has caught the catalog up. An action opened inside another joins it.

    Nothing is written until the outermost block ends without an error; `step` then tells what was done, if anything.
    Whatever decides a change belongs inside the block. An action without a label takes that of the first to join it.
    """

    def __init__(self, catalog: Catalog, label: str = "", undoes: str = "") -> None:
        self.label = label
        self.step: journal.Step | None = None
        self._catalog, self._vault, self._undoes = catalog, catalog.vault, undoes
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
        self._events: list[Event] = []
        self._concerned: list[str] = []
        self._entries: dict[str, str] = {}  # the lines of each that has been rewritten
        self._signs: dict[str, dict[str, str]] = {}  # what each that has been added to is now known by
        self._arrived: set[str] = set()
        self._key = (threading.get_ident(), catalog.vault.place)
        self._held = ExitStack()

    def __enter__(self) -> "Action":
        self._vault.require_recording()
        if self._key in _open:
            outer = _open[self._key]
            outer.label = outer.label or self.label
            return outer
        with ExitStack() as held:
            held.enter_context(self._vault.lock())
            journal.require_whole(self._vault)
            self._catalog.catch_up()
            _open[self._key] = self
            held.callback(_open.pop, self._key)
            self._held = held.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        with self._held:
            if error is None and _open.get(self._key) is self:
                self._carry_out()

    def read(self, path: str) -> bytes | None:
        """A file's bytes as this action has left them so far."""
        if path not in self._after:
            file = self._vault.locate(path)
            if file != self._vault.root / path:
                raise MemwallError(f"{path} is not the file's real path", "Use the path that `memwall list` shows.")
            self._before[path] = self._after[path] = read_if_there(file)
        return self._after[path]

    def put(self, path: str, data: bytes | None) -> None:
        if data is not None and len(data) > MAX_NOTE_BYTES:
            raise MemwallError(f"{path} would be over the limit of 5 MB", "Split it into smaller notes.")
        self.read(path)
        self._after[path] = data

    def create(self, path: str, text: str) -> None:
        if self.read(path) is not None:
            raise ChangedMeanwhile(f"{path} is there already", "Choose another name.")
        self.put(path, text.encode("utf-8", "replace"))

    def rewrite(self, path: str, change: Callable[[str], str]) -> None:
        """`change` gets the file's text, or an entry's lines, with their own line ends. The encoding is kept."""
        if path != file_in(path):
            self._put_entry(path, change(self._entry_lines(path)[0]))
            return
        data = self.read(path)
        if data is None:
            raise MemwallError(f"{path} is gone", "`memwall restore` brings back a note that was committed.")
        decoded = decode(data)
        try:
            if decoded.encode(decoded.text) != data:
                raise UnicodeError
            self.put(path, decoded.encode(change(decoded.text)))
        except UnicodeError as error:
            cause = f"{path} cannot be changed safely in its encoding ({decoded.encoding})"
            raise MemwallError(cause, "Save it as UTF-8 in an editor, then try again.") from error

    def set_fields(self, path: str, changes: Mapping[str, object]) -> None:
        """Set frontmatter keys, or remove those whose value is None. An entry's go into the ledger."""
        if path != file_in(path):
            known_by = self._signs.get(path) or self._catalog.signs([path]).get(path, {})
            self.record("mark", path, set=entry_edits.as_marks(path, changes), **known_by)
            return

        def change(text: str) -> str:
            try:
                return splice.set_fields(text, changes)
            except MemwallError as error:
                raise MemwallError(f"{path} was not changed: {error.cause}", error.cure) from error

        self.rewrite(path, change)

    def append(self, path: str, text: str) -> None:
        if path == file_in(path):
            self.rewrite(path, lambda old: splice.append(old, text))
        else:
            self._add_to_entry(path, text)

    def move_entry(self, note: Note, file: str) -> str:
        """Tell the ledger that an entry is about to be in another file, and return its address there."""
        taken = {*(there.path for there in self._catalog.whole.entries_of(file)), *self._arrived}
        self._arrived.add(moved := address(file, free_id(note.entry, file, taken)))
        self._events += self._catalog.dates_held([note.path])
        self.record("move", moved, was=nfc(note.path))
        return moved

    def record(self, event_type: str, path: str = "", /, **data: object) -> None:
        """An event for the ledger, which an undo takes back."""
        self._events.append(self._catalog.event(event_type, path, **data))

    def record_again(self, event: Event) -> None:
        """Put back an event that was retracted. A retraction is for good, so it returns under a new id."""
        first = event.data.get("again", event.id)
        self._events.append(event._replace(id=os.urandom(8).hex(), data=event.data | {"again": first}))

    def retract(self, event: Event, **data: object) -> None:
        """Take an event out of the ledger, in such a way that an undo can put it back."""
        self.record("retract", event.path, ids=[event.id], line=to_line(event).strip(), **data)

    def use(self, paths: Iterable[str], how: str) -> None:
        self._events += self._catalog.uses(paths, how)

    def concerns(self, paths: Iterable[str]) -> None:
        """Further notes that the label may name. Whoever may not hear of them does not hear of this step."""
        self._concerned += paths

    def _add_to_entry(self, path: str, text: str) -> None:
        file, (old, _) = file_in(path), self._entry_lines(path)
        before = self.read(file) or b""
        for new in entry_edits.with_addition(old, text):
            self._put_entry(path, new)
            if entry := entry_edits.only_changed(file, before, self.read(file) or b"", self._vault.config):
                # It may have grown beyond recognition, so the ledger is told both texts. The old one outlasts an undo.
                self._signs[path] = signs(entry.prose_hash, likeness(entry.body, entry.details.headings), entry.private)
                self._catalog.record("seen", path, **self._catalog.whole.signs([path])[path])
                self.record("use", path, how="edit", **self._signs[path])
                return
            self._entries[path] = old
            self.put(file, before)
        raise MemwallError(f"This text would not stay part of {path}", "Put it on one line, or save it as a new note.")

    def _entry_lines(self, path: str) -> tuple[str, int]:
        """As this action has left them so far, and where they began in the file."""
        note, file = self._catalog.whole.note(path), file_in(path)
        self.read(file)
        if not self._catalog.whole.digests().get(file, "").startswith(digest(self._before[file] or b"")):
            raise changed_meanwhile(file)
        lines = split_lines(decode(self._before[file] or b"").text)
        own = "".join(lines[note.line - 1 : note.end])
        return self._entries.get(path, own), sum(map(len, lines[: note.line - 1]))

    def _put_entry(self, path: str, new: str) -> None:
        file, (old, start) = file_in(path), self._entry_lines(path)
        self._entries[path] = new

        def splice_in(text: str) -> str:
            if (changed := entry_edits.replaced(text, old, new, start)) is None:
                raise changed_meanwhile(file)
            return changed

        self._concerned.append(path)
        self.rewrite(file, splice_in)

    def _carry_out(self) -> None:
        changed = [path for path in self._after if self._after[path] != self._before[path]]
        if not changed and not self._events:
            return
        paths = tuple(
            dict.fromkeys([*changed, *(event.path for event in self._events if event.path), *self._concerned])
        )
        label, step_id = one_line(mask(self.label), 200), os.urandom(4).hex()
        told = self._catalog.event("action", paths[0] if paths else "", label=label, paths=paths, step=step_id)
        patches = tuple(patch_between(path, self._before[path], self._after[path]) for path in changed)
        events = tuple(map(to_line, [*self._events, told]))
        step = journal.Step(step_id, told.time, told.actor, label, paths, patches, events, self._undoes)
        journal.carry_out(self._vault, step)
        self.step = step
        self._catalog.catch_up(self._vault.actor)
