"""The reading pane. The text comes first; links and history follow once the cursor rests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from textual import events
from textual.message import Message
from textual.timer import Timer

from memwall.api import Memory
from memwall.api.browsing import About, LinkGraph, Links, about, body_of
from memwall.api.history import HistoryRow
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.look.lines import Line, paragraphs, plain
from memwall_tui.wall.views.memories import page
from memwall_tui.wall.widgets.scrolling import Pager

REST_SECONDS = 0.15
HISTORY_ENTRIES = 12
Related = tuple[Links, Sequence[HistoryRow]]
"""What takes longer to find than the text."""


class Loaded(NamedTuple):
    path: str
    about: About
    body: Callable[[int], list[Line]]


class Reader(Pager):
    @dataclass
    class Followed(Message):
        path: str

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.path = ""
        self.graph = LinkGraph()
        self._matches: Sequence[str] = ()
        self._loaded: Loaded | None = None
        self._related: Related = Links(), ()
        self._link_rows: dict[int, str] = {}
        self._timer: Timer | None = None

    def show(self, snapshot: Snapshot) -> None:
        if self.is_new(snapshot):
            self.read(self.path, self._matches)

    def read(self, path: str, matches: Sequence[str] = ()) -> None:
        """Show the note at `path`, or nothing, with `matches` marked in it."""
        self.path, self._matches = path, matches
        if (note := self.wall.notes.get(path)) is None:
            self._loaded = None
            self.entitle("")
            self.replace(lambda width: [])
            return
        self.fetch(partial(_load, path, note.title, max(1, self.size.width - 2)), self._arrived, queue="reader")

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (path := self._link_rows.get(self.top + offset.y)):
            self.post_message(self.Followed(path))

    def _arrived(self, loaded: Loaded) -> None:
        if loaded.path != self.path or (note := self.wall.notes.get(self.path)) is None:
            return
        same = self._loaded is not None and self._loaded.path == loaded.path
        self._loaded, self._related = loaded, self._related if same else (Links(), ())
        self.entitle(note.title, note.path)
        self.replace(self._page, keep_place=same)
        if not same and self._matches:
            self._scroll_to_match()
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(REST_SECONDS, self._relate)

    def _relate(self) -> None:
        path = self.path

        def find(memory: Memory) -> Related:
            return self.graph.around(memory, path), memory.history(path, limit=HISTORY_ENTRIES)

        def found(related: Related) -> None:
            if self._loaded and self._loaded.path == path:
                self._related = related
                self.replace(self._page, keep_place=True)

        if path:
            self.fetch(find, found, queue="related")

    def _scroll_to_match(self) -> None:
        wanted = [match.casefold() for match in self._matches]
        scores = [sum(match in plain(line).casefold() for match in wanted) for line in self.lines]
        best = scores.index(max(scores))
        if best >= self.size.height - 2 > 0:
            self.action_step(best - self.size.height // 3)

    def _page(self, width: int) -> list[Line]:
        loaded, snapshot = self._loaded, self.wall.snapshot
        if not loaded or not snapshot or loaded.path not in snapshot.by_path:
            return []
        note = snapshot.by_path[loaded.path]
        heading, rule = page.heading(note, loaded.about, snapshot, width), [("─" * width, "border")]
        body = page.highlighted(loaded.body(width), self._matches)
        if self.wall.size_class == "tiny":  # there is no frame to hold the title, and the text must show at once
            lines = [*paragraphs(note.title, width, "accent bold"), *body, rule, *heading]
        else:
            lines = [*heading, rule, *body]
        related = page.related_lines(*self._related, snapshot, width)
        self._link_rows = {len(lines) + y: path for y, (_, path) in enumerate(related) if path}
        return lines + [line for line, _ in related]


def _load(path: str, title: str, width: int, memory: Memory) -> Loaded:
    body = lru_cache(2)(partial(page.body_lines, body_of(memory, path), title))
    if width > 1:
        body(width)  # laid out here, off the UI thread
    return Loaded(path, about(memory, path), body)
