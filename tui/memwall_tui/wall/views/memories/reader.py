"""The reading pane. The text comes first; links and history follow once the cursor rests."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from textual import events
from textual.message import Message
from textual.timer import Timer

from memwall.catalog import Catalog
from memwall.changes.history import history
from memwall_tui.wall.look.lines import Line, paragraphs, plain
from memwall_tui.wall.snapshot import Snapshot
from memwall_tui.wall.views.memories import page
from memwall_tui.wall.widgets.scrolling import Pager

REST_SECONDS = 0.15
HISTORY_ENTRIES = 12


class Loaded(NamedTuple):
    path: str
    tags: Sequence[str]
    body: Callable[[int], list[Line]]


class LinkGraph:
    """Who links to whom, worked out once for each revision of the vault."""

    def __init__(self) -> None:
        self._revision: int | None = None
        self._links: dict[str, list[tuple[str, str | None]]] = {}
        self._backlinks: dict[str, list[str]] = {}

    def around(self, catalog: Catalog, path: str) -> page.Related:
        if self._revision != (revision := catalog.revision()):
            self._build(catalog)
            self._revision = revision
        return page.Related(self._links.get(path, ()), self._backlinks.get(path, ()))

    def _build(self, catalog: Catalog) -> None:
        resolver, links, backlinks = catalog.resolver(), {}, defaultdict(list)
        for path, details in catalog.details().items():
            pairs = [(link.target, resolver.resolve(link.target, path)) for link in details.links]
            named = filter(None, (*details.sources, details.promoted_to, details.superseded_by))
            pairs += [(target, end) for target in named if (end := resolver.resolve(target, path))]
            links[path] = list({end or target: (target, end) for target, end in pairs if end != path}.values())
            for _, end in links[path]:
                if end:
                    backlinks[end].append(path)
        self._links, self._backlinks = links, dict(backlinks)


class Reader(Pager):
    class Followed(Message):
        def __init__(self, path: str) -> None:
            super().__init__()
            self.path = path

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.path = ""
        self.graph = LinkGraph()
        self._matches: Sequence[str] = ()
        self._loaded: Loaded | None = None
        self._related = page.Related()
        self._doors: dict[int, str] = {}
        self._timer: Timer | None = None
        self._snapshot: Snapshot | None = None

    def show(self, snapshot: Snapshot) -> None:
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self.read(self.path, self._matches)

    def read(self, path: str, matches: Sequence[str] = ()) -> None:
        """Show the note at `path`, or nothing, with `matches` marked in it."""
        self.path, self._matches = path, matches
        note = self._snapshot.by_path.get(path) if self._snapshot else None
        if note is None:
            self._loaded = None
            self.entitle("")
            self.replace(lambda width: [])
            return
        self.fetch(partial(_load, path, note.title, max(1, self.size.width - 2)), self._arrived, queue="reader")

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (path := self._doors.get(self.top + offset.y)):
            self.post_message(self.Followed(path))

    def _arrived(self, loaded: Loaded) -> None:
        note = self._snapshot.by_path.get(loaded.path) if self._snapshot else None
        if loaded.path != self.path or note is None:
            return
        same = self._loaded is not None and self._loaded.path == loaded.path
        self._loaded, self._related = loaded, self._related if same else page.Related()
        self.entitle(note.title, note.path)
        self.replace(self._page, keep_place=same)
        if not same and self._matches:
            self._scroll_to_match()
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(REST_SECONDS, self._relate)

    def _relate(self) -> None:
        path = self.path

        def find(catalog: Catalog) -> page.Related:
            return self.graph.around(catalog, path)._replace(history=history(catalog, path, HISTORY_ENTRIES))

        def found(related: page.Related) -> None:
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
            self.step(best - self.size.height // 3)

    def _page(self, width: int) -> list[Line]:
        loaded, snapshot = self._loaded, self._snapshot
        if not loaded or not snapshot or loaded.path not in snapshot.by_path:
            return []
        note = snapshot.by_path[loaded.path]
        heading, rule = page.heading(note, loaded.tags, snapshot, width), [("─" * width, "border")]
        body = page.highlighted(loaded.body(width), self._matches)
        if self.wall.size_class == "tiny":  # there is no frame to hold the title, and the text must show at once
            lines = [*paragraphs(note.title, width, "accent bold"), *body, rule, *heading]
        else:
            lines = [*heading, rule, *body]
        related = page.related_lines(self._related, snapshot, width)
        self._doors = {len(lines) + y: path for y, (_, path) in enumerate(related) if path}
        return lines + [line for line, _ in related]


def _load(path: str, title: str, width: int, catalog: Catalog) -> Loaded:
    text, details = catalog.texts([path]).get(path), catalog.details([path]).get(path)
    body = lru_cache(2)(partial(page.body_lines, text.body if text else "", title))
    if width > 1:
        body(width)  # laid out here, off the UI thread
    return Loaded(path, details.tags if details else (), body)
