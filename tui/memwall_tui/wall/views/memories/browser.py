"""The left pane: a search field over the list, with its filters, order and marks."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input

from memwall.api.browsing import listed
from memwall.api.notes import Note
from memwall.api.searching import Answer
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.views.memories.listing import FACETS, ORDERS, Facet, Selection, facets
from memwall_tui.wall.views.memories.table import NoteTable
from memwall_tui.wall.widgets.dialogs import Choice, Field
from memwall_tui.wall.widgets.drawing import Drawing, Frame

HITS = 40
MODES = {"hybrid": Phrase("words and meaning"), "keyword": Phrase("keywords only")}


class SearchField(Field):
    BINDINGS = [key("down,enter", "submit", "to the results", id="to_results")]


class Browser(Frame):
    BINDINGS = [
        key("f", "filter", "filter", about="filter by state, layer, kind or project"),
        key("s", "sort", "sort"),
        key("space", "mark", "mark", about="mark, to act on many at once"),
        key("r", "reverse", "reverse the order", show=False),
        key("asterisk", "mark_all", "mark all, or none", show=False),
    ]

    class Listed(Message):
        """The list has been replaced."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.selection = Selection()
        self.table = NoteTable(id="notes")
        self.field = SearchField(placeholder=tr("search by words or meaning"), id="search")
        self._answer: Answer | None = None
        self._snapshot: Snapshot | None = None
        self._from_top = False  # the next list to arrive is a new one

    def compose(self) -> ComposeResult:
        with Horizontal(id="search-line"):
            yield Drawing(lambda *_: [[(f" {self.wall.key_for('search')}", "accent bold")]], id="prompt")
            yield self.field
        yield self.table

    def show(self, snapshot: Snapshot) -> None:
        before, self._snapshot = self._snapshot, snapshot
        if snapshot is not before:
            self.table.marked &= snapshot.by_path.keys()
            self._list(from_top=False)
            if before and before.revision != snapshot.revision:
                self._ask_index()

    def clear_one(self) -> bool:
        """Clear the marks, or else the search, or else the filters. False if there was nothing to clear."""
        if self.table.marked:
            self.set_marks(set())
        elif self.field.value or self.field.has_focus:
            self.field.value = ""
            self.screen.set_focus(self.table)
        elif self.selection.facets:
            self._select(self.selection._replace(facets=()))
        else:
            return False
        return True

    def set_marks(self, paths: set[str]) -> None:
        """The list may be a snapshot behind, but only notes that still exist are ever marked."""
        self.table.marked = paths & self.wall.notes.keys()
        self.table.redraw()
        self._caption()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._select(self.selection._replace(text=event.value.strip()))

    def on_input_submitted(self) -> None:
        self.screen.set_focus(self.table)

    def action_filter(self) -> None:
        def label(facet: Facet) -> str:
            return f"{'✓' if facet in self.selection.facets else ' '} {FACETS[facet.field]()}: {facet.label}"

        counted = facets(self.wall.notes.values())
        menu = Choice(tr("Show only"), [(facet, label(facet), labels.MEMORIES(n=count)) for facet, count in counted])
        self.wall.ask(menu, lambda facet: self._select(self.selection.toggled(facet)))

    def action_sort(self) -> None:
        menu = Choice(tr("Sort by"), [(order, name()) for order, name in ORDERS.items()], self.selection.order)
        self.wall.ask(menu, lambda order: self._select(self.selection._replace(order=order, reverse=False)))

    def action_reverse(self) -> None:
        self._select(self.selection._replace(reverse=not self.selection.reverse))

    def action_mark(self) -> None:
        if self.table.current:
            self.set_marks(self.table.marked ^ {self.table.current.path})
            self.table.action_step(1)

    def action_mark_all(self) -> None:
        self.set_marks(set() if self.table.marked else {note.path for note in self.table.items})

    def _select(self, selection: Selection) -> None:
        before, self.selection = self.selection, selection
        if selection.question != before.question:
            self._answer = None
            self._ask_index()
        if selection != before:
            self._list(from_top=bool(selection.text) or not before.text)

    def _ask_index(self) -> None:
        selection = self.selection

        def answered(answer: Answer) -> None:
            if selection.question == self.selection.question:
                first, self._answer = self._answer is None, answer
                self._list(from_top=first and self.table.cursor == 0)

        if selection.text:
            self.wall.pool.index.search(selection.text, HITS, selection.filter, answered, self)

    def _list(self, from_top: bool) -> None:
        snapshot, selection, hits = self._snapshot, self.selection, self._answer.hits if self._answer else []
        self._from_top |= from_top

        def arrived(notes: list[Note]) -> None:
            self.table.hits = {hit.address: hit for hit in hits}
            no_match = tr("Nothing matches. Esc clears the search, then the filters.")
            self.table.empty = no_match if self.wall.notes else tr("No notes yet. Press n to write one.")
            self.table.arrange_for(selection)
            self.table.replace(notes, keep_cursor=not self._from_top)
            self._from_top &= selection != self.selection
            self._caption()
            self.post_message(self.Listed())

        asked = selection.filter, selection.order, selection.reverse, selection.text
        if snapshot:
            self.fetch(lambda _: listed(snapshot, *asked, hits), arrived, queue="listing")

    def _caption(self) -> None:
        notes = [tr("{n:,} marked", n=len(self.table.marked))] if self.table.marked else []
        if self.selection.text:
            notes.append(MODES[self._answer.mode]() if self._answer else tr("searching…"))
        shown, total = len(self.table.items), len(self.wall.notes)
        notes.append(
            labels.MEMORIES(n=total) if shown == total else tr("{shown:,} of {total:,}", shown=shown, total=total)
        )
        self.entitle(" · ".join([tr("Memories"), *(facet.label for facet in self.selection.facets)]), " · ".join(notes))
        self.refresh_bindings()
