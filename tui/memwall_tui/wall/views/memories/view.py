"""View 2: search, filter and sort every note, read one, and change one or many."""

from textual import events
from textual.app import ComposeResult

from memwall.api.browsing import Links, body_of, record_opened_hit
from memwall.api.notes import Note
from memwall_tui.wall import programs
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.views.memories import changes
from memwall_tui.wall.views.memories.browser import Browser
from memwall_tui.wall.views.memories.composer import write_memory
from memwall_tui.wall.views.memories.reader import Reader
from memwall_tui.wall.widgets.dialogs import Choice

NEED_A_NOTE = {"wake", "edit", "switch", "kind", "importance", "copy", "copy_path", "obsidian", "follow"}


class MemoriesView(View):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "Every note, with its heat. Looking warms nothing; opening a search hit is a use. An action applies to "
        "the marked notes, or else to the one under the cursor."
    )
    PANES = ("notes", "reader")
    BINDINGS = [
        key("escape", "step_back", "back", id="back"),
        key("slash", "search", "search"),
        key("w", "wake", "wake", writes=True),
        key("e", "edit", "edit", writes=True),
        key("p", "switch('pin')", "pin", about="pin, so that it never sleeps", id="pin", writes=True),
        key("p", "switch('unpin')", "unpin", id="pin", writes=True),
        key("a", "switch('archive')", "archive", id="archive", writes=True),
        key("a", "switch('unarchive')", "unarchive", id="archive", writes=True),
        key("n", "new", "new", about="write a new memory", writes=True),
        key("l", "follow", "links", about="follow a link or a backlink", id="links"),
        key("t", "kind", "kind", about="change the kind", writes=True),
        key("F", "folder_kind", "folder's kind", about="give a whole folder a kind", writes=True),
        key("i", "importance", "importance", about="change the importance", writes=True),
        key("y", "copy", "copy"),
        key("Y", "copy_path", "copy the path", show=False),
        key("o", "obsidian", "open in Obsidian", show=False),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.browser, self.reader = Browser(id="listing"), Reader(id="reader")
        self.table = self.browser.table
        self._trail: list[str] = []  # the notes left by following links
        self._visiting = False  # another view opened this note, and Esc returns to it

    def compose(self) -> ComposeResult:
        yield self.browser
        yield self.reader

    def reveal(self, subject: str) -> None:
        self.table.select(subject)
        self._open(subject)
        self._visiting = True

    def on_browser_listed(self) -> None:
        if self._visiting and not self._trail:
            self.table.select(self.reader.path)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        if not self._reading:
            self._preview()
        self.refresh_bindings()

    def on_rows_chosen(self) -> None:
        if note := self.table.current:
            self._open(note.path)
            if self.browser.selection.text and self.wall.writable:
                self.wall.change(lambda memory: record_opened_hit(memory, note.path))

    def on_reader_followed(self, event: Reader.Followed) -> None:
        self._follow(event.path)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if not self._reading:
            self._trail.clear()
            self._visiting = False
            self._preview()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """This runs at every key, so of many marked notes any one decides between pin and unpin."""
        note = self._note()
        if self.table.marked and not self._reading:
            note = self.wall.notes.get(next(iter(self.table.marked)))
        if action == "switch" and note:
            archived = note.state == "archived"
            return parameters[0] in ("unpin" if note.pinned else "pin", "unarchive" if archived else "archive")
        return action not in NEED_A_NOTE or note is not None

    async def action_step_back(self) -> None:
        """Undoes the innermost thing: a followed link, the reading pane, what narrows the list, the view."""
        if self._trail:
            self._open(self._trail.pop())
        elif self._reading and not self._visiting:
            self.focus_on(self.table)
        elif self._reading or not self.browser.clear_one():
            await self.wall.run_action("back")

    def action_search(self) -> None:
        self.focus_on(self.browser.field)

    def action_wake(self) -> None:
        self.wall.wake(self._chosen())
        self._unmark()

    def action_switch(self, name: str) -> None:
        changes.switch(self.wall, name, self._chosen())
        self._unmark()

    def action_kind(self) -> None:
        changes.change_kind(self.wall, self._chosen(), self._unmark)

    def action_importance(self) -> None:
        changes.change_importance(self.wall, self._chosen(), self._unmark)

    def action_folder_kind(self) -> None:
        changes.change_folder_kind(self.wall, self._note())

    def action_new(self) -> None:
        write_memory(self.wall)

    def action_edit(self) -> None:
        if note := self._note():
            hit = self.table.hits.get(note.path)
            self.wall.edit(note.path, hit.line if hit else 1)

    def action_copy(self) -> None:
        paths = self._chosen()
        self.fetch(lambda memory: body_of(memory, *paths), self.wall.copy, queue="copy")

    def action_copy_path(self) -> None:
        self.wall.copy("\n".join(str(self.wall.memory.root / path) for path in self._chosen()))

    def action_obsidian(self) -> None:
        def opened(on_desktop: bool) -> None:
            if not on_desktop:
                self.wall.copy(address)
                self.wall.tell(tr("There is no desktop here, so the note's obsidian:// address was copied."))

        if note := self._note():
            address = programs.obsidian_address(self.wall.memory.root / note.file)
            self.fetch(lambda _: programs.open_address(address), opened, queue="desktop")

    def action_follow(self) -> None:
        def offer(links: Links) -> None:
            ends = [*(("→", path) for _, path in links.outward), *(("←", path) for path in links.inward)]
            options = [(path, f"{arrow} {notes[path].title}") for arrow, path in ends if path and path in notes]
            if not self.display:
                return
            if options:
                self.wall.ask(Choice(tr("Links"), options), self._follow)
            else:
                self.wall.tell(tr("This note has no links or backlinks."), "warning")

        notes = self.wall.notes
        if note := self._note():
            self.fetch(lambda memory: self.reader.graph.around(memory, note.path), offer, queue="links")

    @property
    def _reading(self) -> bool:
        return self.screen.focused is self.reader

    def _note(self) -> Note | None:
        """The note in the reading pane if that has the focus, else the one under the cursor."""
        note = self.table.current
        return self.wall.notes.get(self.reader.path if self._reading else note.path if note else "")

    def _chosen(self) -> list[str]:
        if self.table.marked and not self._reading:
            return sorted(self.table.marked & self.wall.notes.keys())
        return [note.path] if (note := self._note()) else []

    def _unmark(self) -> None:
        if not self._reading:
            self.browser.set_marks(set())

    def _preview(self) -> None:
        self._read(self.table.current.path if self.table.current else "")

    def _read(self, path: str) -> None:
        hit = self.table.hits.get(path)
        self.reader.read(path, sorted({hit.snippet[start:end] for start, end in hit.marks}) if hit else ())

    def _open(self, path: str) -> None:
        self._read(path)
        self.focus_on(self.reader)

    def _follow(self, path: str) -> None:
        self._trail.append(self.reader.path)
        self._open(path)
