"""The wall: seven views of one vault, at one moment in time."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.dom import DOMNode

from memwall.catalog import Catalog
from memwall_tui.wall.feed import Feed
from memwall_tui.wall.keys import WRITES, key, key_name
from memwall_tui.wall.language import set_language, tr
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.shell import WRITING, Failed, Result, Shell
from memwall_tui.wall.snapshot import Snapshot, read_steadily
from memwall_tui.wall.view import PLACES, SIZES, size_class
from memwall_tui.wall.widgets.drawing import Drawing, Part
from memwall_tui.wall.widgets.footer import Footer, Notice
from memwall_tui.wall.widgets.top_bar import TopBar, TravelBanner, home_relative
from memwall_tui.wall.workers.chores import Chores

FRAME_SECONDS = 0.25
ONE_LINE_ROWS = 4
HOME = PLACES[0].name


class Wall(Shell[None]):
    """Menus, the editor and most of the engine are imported where they are used, to keep the first frame early."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("escape", "back", "back"),
        key("equals_sign", "travel(0)", "now", about="return to now", id="now"),
        key("slash", "search", "search"),
        key("u", "undo", "undo", about="undo your last change", writes=True),
        key("c", "closeout", "closeout", about="closeout: check, index and commit", writes=True),
        key("left_square_bracket", "travel(-1)", "past", about="travel into the past", id="past"),
        key("right_square_bracket", "travel(1)", "future", about="travel into the future", id="future"),
        key("b", "menu('brief')", "brief", about="brief: what an agent is told", id="brief"),
        key(
            "exclamation_mark",
            "menu('health')",
            "health",
            about="health: each light's cause and cure",
            id="health",
            show=False,
        ),
        *(key(str(n), f"view('{p.name}')", p.label, id=f"view_{n}", show=False) for n, p in enumerate(PLACES, 1)),
        key("tab", "focus_next", "next pane", id="next_pane", show=False),
        key("P", "pause", "pause or resume embedding", show=False),
        key("ctrl+r", "reindex", "refresh the index", show=False),
        key("A", "animate", "animation on or off", id="animation", show=False),
        key("ctrl+t", "menu('theme')", "theme", id="theme", show=False),
        key("L", "menu('language')", "language", id="language", show=False),
        key("ctrl+p", "menu('palette')", "all actions", id="palette", show=False),
        key("q", "quit", "quit"),
        key("question_mark", "menu('help')", "help", id="help"),
    ]

    def __init__(self, catalog: Catalog, settings: WallSettings) -> None:
        super().__init__(settings)
        self.catalog = catalog
        self.place_name = home_relative(catalog.vault.root)
        self.animated = settings.animation == "on"
        self.snapshot: Snapshot | None = None
        self.feed = Feed(self)
        self.chores = Chores(self)
        self.view = PLACES[0].load()
        self.top_bar, self.banner = TopBar(), TravelBanner()
        self._stage = Container(id="views")
        self._views = {HOME: self.view}
        self._came_from: list[str] = []
        self._frame = 0

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield self.banner
        with self._stage:
            yield self.view
        yield Footer()
        yield Notice()

    def on_load(self) -> None:
        self.feed.refresh()

    def on_mount(self) -> None:
        self._frames = self.set_interval(FRAME_SECONDS, self._tick, pause=not self.animated)
        self._fit_to_terminal()
        self.view.entered()
        self.show_again()

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self._fit_to_terminal)

    def on_unmount(self) -> None:
        self.feed.stop()

    def finish_writing(self, timeout: float) -> bool:
        return WRITING not in self.lanes or self.lanes[WRITING].finish(timeout)

    def wind_down(self, timeout: float) -> None:
        """After the last frame: let a change that is under way finish, and end the threads."""
        self.finish_writing(timeout)
        for lane in self.lanes.values():
            lane.close()
        self.feed.join()

    @property
    def busy(self) -> bool:
        """Whether what is on screen is about to change because of work in hand."""
        return self.chores.pending or any(lane.busy for lane in self.lanes.values())

    @property
    def size_class(self) -> str:
        return size_class(self.size)

    @property
    def writable(self) -> bool:
        return self.catalog.vault.recording and not self.feed.days_away

    def key_for(self, id: str, default: str = "") -> str:
        """The key that runs an action, as the user has mapped it. A view's action needs its `default`."""
        default = default or next(binding.key for _, binding in self._bindings if binding.id == id)
        return key_name(self.settings.keys.get(id, default).split(",")[0].strip())

    def load(
        self,
        work: Callable[[Catalog], Result],
        then: Callable[[Result], object] | None = None,
        *,
        lane: str,
        failed: Failed | None = None,
    ) -> None:
        """Read off the UI thread, as at the time on show. Of the jobs waiting on a `lane`, only the newest runs."""
        catalog = self.snapshot.catalog if self.snapshot else self.catalog
        self.in_background(lane, lambda: read_steadily(catalog, work), then, failed)

    def act(
        self,
        work: Callable[[Catalog], Result],
        then: Callable[[Result], object] | None = None,
        *,
        failed: Failed | None = None,
    ) -> None:
        """Change the vault off the UI thread, one change at a time. A new snapshot follows."""
        if not self.writable:
            self._refuse()
            return

        def change() -> Result:
            try:
                self.catalog.catch_up()
                return work(self.catalog)
            finally:
                self.hand_over(lambda: self.feed.refresh(expected=True))

        self.in_background(WRITING, change, then, failed)

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.show_again()

    def show_again(self) -> None:
        """Give the snapshot to everything in sight."""
        if self.snapshot and self.view.is_mounted:
            for part in (self.top_bar, self.banner, *self.view.walk_children(Part, with_self=True)):
                part.show(self.snapshot)
            self.view.refresh_bindings()
        elif self.view.is_mounted:
            for drawing in self.view.walk_children(Drawing):
                drawing.redraw()

    def go(self, name: str, subject: str = "") -> None:
        """Bring a view to the front, with its cursor on `subject`. Esc comes back."""
        if name != self.view.id:
            self._came_from.append(str(self.view.id))
        self.call_next(self._enter, name, subject)

    def open_note(self, path: str) -> None:
        self.go("memories", path)

    def wake(self, paths: Sequence[str]) -> None:
        from memwall_tui.wall import errands

        errands.wake(self, paths)

    def edit(self, path: str, line: int = 1) -> None:
        """Hand the terminal to the user's editor."""
        from memwall_tui.wall import errands

        if not self.writable:
            self._refuse()
            return
        errands.edit(self, path, line)

    def edit_text(self, text: str) -> str | None:
        """`text` after the user has edited it, or None if the editor failed."""
        from memwall_tui.wall import errands

        return errands.edit_text(self, text)

    def copy(self, text: str) -> None:
        from memwall_tui.wall import errands

        errands.copy(self, text)

    def audit(self) -> None:
        self.chores.auditing.run()

    async def translate(self, language: str) -> None:
        """Change language. The views are built anew, since they word their titles once."""
        set_language(language)
        current = str(self.view.id)
        self._views.clear()
        await self._stage.remove_children()
        await self._enter(current)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if not self.writable:
            bindings = (active.binding for active in self.screen.active_bindings.values())
            if any(binding.action == action and binding.group == WRITES for binding in bindings):
                self._refuse()
                return True
        return await super().run_action(action, default_namespace, namespaces)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self.view.id != HOME or bool(self.feed.days_away)
        return bool(self.feed.days_away) if (action, parameters) == ("travel", (0,)) else True

    async def action_view(self, name: str) -> None:
        self._came_from.clear()
        await self._enter(name)

    async def action_back(self) -> None:
        if self.view.id == HOME:
            self.feed.travel(0)
        else:
            await self._enter(self._came_from.pop() if self._came_from else HOME)

    async def action_search(self) -> None:
        if self.view.id != "memories":
            self._came_from.append(str(self.view.id))
            await self._enter("memories")
        await self.run_action("search", self.view)

    def action_travel(self, direction: int) -> None:
        self.feed.travel(direction)

    def action_undo(self) -> None:
        from memwall_tui.wall import errands

        errands.undo(self)

    def action_closeout(self) -> None:
        self.chores.closing.run()

    def action_reindex(self) -> None:
        self.chores.indexing.refresh()

    def action_pause(self) -> None:
        self.chores.indexing.toggle_pause()

    def action_animate(self) -> None:
        self.animated = not self.animated
        (self._frames.resume if self.animated else self._frames.pause)()
        self.show_again()

    def action_menu(self, name: str) -> None:
        from memwall_tui.wall.menus import MENUS

        MENUS[name](self)

    async def _enter(self, name: str, subject: str = "") -> None:
        self.screen_stack[0].set_focus(None)
        self.view.display = False
        if name not in self._views:
            self._views[name] = next(place for place in PLACES if place.name == name).load()
            self._views[name].add_class(f"-{self.size_class}")
            await self._stage.mount(self._views[name])
        self.view = self._views[name]
        self.view.display = True
        self.top_bar.redraw()
        self.show_again()
        self.view.entered()
        if subject:
            self.view.reveal(subject)

    def _fit_to_terminal(self) -> None:
        self.screen_stack[0].set_class(self.size.height <= ONE_LINE_ROWS, "-one-line")
        for view in self._views.values():
            view.update_classes({f"-{size}": size == self.size_class for size in SIZES})
        self.top_bar.redraw()

    def _tick(self) -> None:
        self._frame += 1
        if len(self.screen_stack) == 1:
            for part in self.view.walk_children(Part, with_self=True):
                part.tick(self._frame)

    def _refuse(self) -> None:
        away = self.catalog.vault.recording
        self.tell(
            tr("Another time cannot be changed. Press {key} to return to now.", key=self.key_for("now"))
            if away
            else tr("This wall is read-only."),
            "warning",
        )
