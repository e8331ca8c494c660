"""View 2: search, filter and sort every note, read one, and change one or many."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from memwall.index.catalog import Note
from memwall.index.results import Answer, Query
from memwall_tui.wall import outside
from memwall_tui.wall import words as shared
from memwall_tui.wall.keys import key
from memwall_tui.wall.look.lines import Line
from memwall_tui.wall.snapshot import Snapshot
from memwall_tui.wall.view import View
from memwall_tui.wall.views.memories import changes, words
from memwall_tui.wall.views.memories.listing import FACETS, ORDERS, Facet, Selection, facets, listed
from memwall_tui.wall.views.memories.page import Related
from memwall_tui.wall.views.memories.reader import Reader
from memwall_tui.wall.views.memories.table import NoteTable
from memwall_tui.wall.widgets.dialogs import Choice, Field
from memwall_tui.wall.widgets.drawing import Drawing, Frame, stylesheet

HITS = 40
NEED_A_NOTE = {"wake", "edit", "switch", "kind", "importance", "copy", "copy_path", "obsidian", "follow", "mark"}


class SearchField(Field):
    BINDINGS: ClassVar[list[BindingType]] = [key("down,enter", "submit", words.TO_RESULTS, id="to_results")]


class Prompt(Drawing):
    def draw(self, width: int, height: int) -> list[Line]:
        return [[(f" {self.wall.key_for('search')}", "accent bold")]]


class MemoriesView(View):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = words.ABOUT
    BINDINGS: ClassVar[list[BindingType]] = [
        key("escape", "step_back", shared.BACK, id="back"),
        key("slash", "search", shared.SEARCH),
        key("f", "filter", words.FILTER, about=words.ABOUT_FILTER),
        key("s", "sort", words.SORT),
        key("space", "mark", words.MARK, about=words.ABOUT_MARK),
        key("w", "wake", shared.WAKE, writes=True),
        key("e", "edit", shared.EDIT, writes=True),
        key("p", "switch('pin')", words.PIN, about=words.ABOUT_PIN, id="pin", writes=True),
        key("p", "switch('unpin')", words.UNPIN, id="pin", writes=True),
        key("a", "switch('archive')", words.ARCHIVE, id="archive", writes=True),
        key("a", "switch('unarchive')", words.UNARCHIVE, id="archive", writes=True),
        key("n", "new", words.NEW, about=words.ABOUT_NEW, writes=True),
        key("l", "follow", words.FOLLOW, about=words.ABOUT_FOLLOW, id="links"),
        key("t", "kind", words.KIND, about=words.ABOUT_KIND, writes=True),
        key("F", "folder_kind", words.FOLDER_KIND, about=words.ABOUT_FOLDER_KIND, writes=True),
        key("i", "importance", words.IMPORTANCE, about=words.ABOUT_IMPORTANCE, writes=True),
        key("y", "copy", shared.COPY),
        key("Y", "copy_path", words.COPY_PATH, show=False),
        key("o", "obsidian", words.OBSIDIAN, show=False),
        key("r", "reverse", words.REVERSE, show=False),
        key("asterisk", "mark_all", words.MARK_ALL, show=False),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.selection = Selection()
        self.frame, self.table, self.reader = Frame(id="listing"), NoteTable(id="notes"), Reader(id="reader")
        self.field = SearchField(placeholder=words.SEARCH_HINT(), id="search")
        self._answer: Answer | None = None
        self._snapshot: Snapshot | None = None
        self._trail: list[str] = []  # the notes left by following links
        self._visiting = False  # another view opened this note, and Esc returns to it

    def compose(self) -> ComposeResult:
        with self.frame:
            with Horizontal(id="search-line"):
                yield Prompt(id="prompt")
                yield self.field
            yield self.table
        yield self.reader

    def entered(self) -> None:
        self._visiting = False
        self._close_reader()

    def reveal(self, subject: str) -> None:
        self._visiting = True
        self.table.select(subject)
        self._open(subject)

    def show(self, snapshot: Snapshot) -> None:
        before, self._snapshot = self._snapshot, snapshot
        if snapshot is not before:
            self.table.marked &= snapshot.by_path.keys()
            self._list(keep_cursor=True)
            if before and before.revision != snapshot.revision:
                self._ask_index()

    def on_resize(self) -> None:
        self.table.arrange_for(self.table.selection, roomy=self.wall.size_class != "tiny")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._select(self.selection._replace(text=event.value.strip()))

    def on_input_submitted(self) -> None:
        self.table.focus()

    def on_rows_moved(self) -> None:
        if not self.has_class("-reading"):
            self._preview()
        self.refresh_bindings()

    def on_rows_chosen(self) -> None:
        if note := self.table.current:
            self._open(note.path)
            if self.selection.text and self.wall.writable:
                self.wall.act(lambda catalog: catalog.use([note.path], "search"))

    def on_reader_followed(self, event: Reader.Followed) -> None:
        self._follow(event.path)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.set_class(event.widget is self.reader, "-reading")
        if event.widget is not self.reader:
            self._trail.clear()
            self._preview()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in NEED_A_NOTE:
            return True
        notes = self._chosen()
        if action == "switch" and notes:
            pinned, archived = all(n.pinned for n in notes), all(n.state == "archived" for n in notes)
            return parameters[0] in ("unpin" if pinned else "pin", "unarchive" if archived else "archive")
        return bool(notes) and not (action == "mark" and self.reader.has_focus)

    async def action_step_back(self) -> None:
        """Undoes the innermost thing: a followed link, the reading pane, marks, the search, the filters, the view."""
        if self._trail:
            self._open(self._trail.pop())
        elif self.reader.has_focus and not self._visiting:
            self._close_reader()
        elif self.reader.has_focus:
            await self.wall.run_action("back")
        elif self.table.marked:
            self._set_marks(set())
        elif self.field.value or self.field.has_focus:
            self.field.value = ""
            self.table.focus()
        elif self.selection.facets:
            self._select(self.selection._replace(facets=()))
        else:
            await self.wall.run_action("back")

    def action_search(self) -> None:
        self.remove_class("-reading")
        self.screen.set_focus(self.field)

    def action_filter(self) -> None:
        def label(facet: Facet) -> str:
            return f"{'✓' if facet in self.selection.facets else ' '} {FACETS[facet.field]()}: {facet.label}"

        options = [
            (facet, label(facet), f"{n:,}") for facet, n in facets(self._snapshot.notes if self._snapshot else ())
        ]
        menu = Choice(words.SHOW_ONLY(), options)
        self.wall.push_screen(menu, lambda facet: self._select(self.selection.toggled(facet)) if facet else None)

    def action_sort(self) -> None:
        def chosen(order: str | None) -> None:
            if order:
                self._select(self.selection._replace(order=order, reverse=False))

        options = [(order, name()) for order, name in ORDERS.items()]
        self.wall.push_screen(Choice(words.SORT_BY(), options, self.selection.order), chosen)

    def action_reverse(self) -> None:
        self._select(self.selection._replace(reverse=not self.selection.reverse))

    def action_mark(self) -> None:
        if self.table.current:
            self._set_marks(self.table.marked ^ {self.table.current.path})
            self.table.step(1)

    def action_mark_all(self) -> None:
        self._set_marks(set() if self.table.marked else {note.path for note in self.table.items})

    def action_wake(self) -> None:
        self.wall.wake([note.path for note in self._chosen()])
        self._unmark()

    def action_switch(self, name: str) -> None:
        changes.switch(self.wall, name, self._chosen())
        self._unmark()

    def action_kind(self) -> None:
        changes.change_kind(self.wall, self._chosen(), self._unmark)

    def action_importance(self) -> None:
        changes.change_importance(self.wall, self._chosen(), self._unmark)

    def action_folder_kind(self) -> None:
        changes.change_folder_kind(self.wall, self._snapshot.notes if self._snapshot else (), self._note())

    def action_new(self) -> None:
        from memwall_tui.wall.views.memories.composer import write_memory

        write_memory(self.wall)

    def action_edit(self) -> None:
        if note := self._note():
            hit = self.table.hits.get(note.path)
            self.wall.edit(note.path, hit.line if hit else 1)

    def action_copy(self) -> None:
        paths = [note.path for note in self._chosen()]
        self.wall.load(
            lambda catalog: "\n\n".join(text.body.strip() for text in catalog.texts(paths).values()),
            self.wall.copy,
            lane="copy",
        )

    def action_copy_path(self) -> None:
        self.wall.copy("\n".join(str(self.wall.catalog.vault.root / note.path) for note in self._chosen()))

    def action_obsidian(self) -> None:
        def opened(on_desktop: bool) -> None:
            if not on_desktop:
                self.wall.copy(address)
                self.wall.tell(words.ADDRESS_COPIED())

        if note := self._note():
            address = outside.obsidian_address(self.wall.catalog.vault.root / note.path)
            self.wall.load(lambda _: outside.open_address(address), opened, lane="desktop")

    def action_follow(self) -> None:
        def offer(related: Related) -> None:
            ends = [*(("→", path) for _, path in related.links), *(("←", path) for path in related.backlinks)]
            options = [(path, f"{arrow} {notes[path].title}") for arrow, path in ends if path and path in notes]
            if options:
                self.wall.push_screen(Choice(words.LINKS(), options), self._follow)
            else:
                self.wall.tell(words.NO_LINKS(), "warning")

        if self._snapshot and (note := self._note()):
            notes = self._snapshot.by_path
            self.wall.load(lambda catalog: self.reader.graph.around(catalog, note.path), offer, lane="links")

    def _note(self) -> Note | None:
        """The note in the reading pane if that has the focus, else the one under the cursor."""
        if self.reader.has_focus and self._snapshot:
            return self._snapshot.by_path.get(self.reader.path)
        return self.table.current

    def _chosen(self) -> list[Note]:
        if self.table.marked and self._snapshot and not self.reader.has_focus:
            return [self._snapshot.by_path[path] for path in self.table.marked]
        return [note] if (note := self._note()) else []

    def _select(self, selection: Selection) -> None:
        before, self.selection = self.selection, selection
        if selection != before:
            self._answer = None if selection[:2] != before[:2] else self._answer
            self._list(keep_cursor=bool(before.text) and not selection.text)
            self._ask_index()

    def _ask_index(self) -> None:
        selection = self.selection

        def answered(answer: Answer) -> None:
            if selection[:2] == self.selection[:2]:
                first, self._answer = self._answer is None, answer
                self._list(keep_cursor=not (first and self.field.has_focus))

        if selection.text:
            self.wall.chores.indexing.search(Query(selection.text, HITS, wait=False, filter=selection.filter), answered)

    def _list(self, keep_cursor: bool) -> None:
        snapshot, selection, hits = self._snapshot, self.selection, self._answer.hits if self._answer else []
        self.table.restart |= not keep_cursor

        def arrived(notes: list[Note]) -> None:
            self.table.hits = {hit.path: hit for hit in hits}
            self.table.empty = [[((words.NO_MATCH if snapshot and snapshot.notes else words.NO_NOTES)(), "muted")]]
            self.table.arrange_for(selection, roomy=self.wall.size_class != "tiny")
            restart, self.table.restart = self.table.restart, False
            self.table.replace(notes, keep_cursor=not restart)
            if self.has_class("-reading"):
                self.table.select(self.reader.path if self._visiting else self._trail[0] if self._trail else "")
            else:
                self._preview()
            self._caption()

        if snapshot:
            self.wall.load(lambda _: listed(snapshot, selection, hits), arrived, lane="listing")

    def _caption(self) -> None:
        total = len(self._snapshot.notes) if self._snapshot else 0
        notes = [words.MARKED(n=len(self.table.marked))] if self.table.marked else []
        if self.selection.text:
            notes.append(words.MODES[self._answer.mode]() if self._answer else words.SEARCHING())
        notes.append(words.COUNT(shown=len(self.table.items), total=total))
        self.frame.entitle(" · ".join([words.TITLE(), *(f.label for f in self.selection.facets)]), " · ".join(notes))
        self.refresh_bindings()

    def _set_marks(self, paths: set[str]) -> None:
        self.table.marked = paths
        self.table.redraw()
        self._caption()

    def _unmark(self) -> None:
        if not self.reader.has_focus:
            self._set_marks(set())

    def _preview(self) -> None:
        self._read(self.table.current.path if self.table.current else "")

    def _read(self, path: str) -> None:
        hit = self.table.hits.get(path)
        self.reader.read(path, sorted({hit.snippet[start:end] for start, end in hit.marks}) if hit else ())

    def _open(self, path: str) -> None:
        self.add_class("-reading")
        self._read(path)
        self.screen.set_focus(self.reader)

    def _close_reader(self) -> None:
        self.remove_class("-reading")
        self.screen.set_focus(self.table)

    def _follow(self, path: str | None) -> None:
        if path:
            self._trail.append(self.reader.path)
            self._open(path)
