"""The wall: eight views of one vault, at one moment in time."""

import time
from importlib import import_module

from textual.app import ComposeResult
from textual.containers import Container

from memwall.api import Memory
from memwall.api.user import is_new
from memwall_tui.wall import events
from memwall_tui.wall.base import SIZES, ViewRequested, WallBase
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import set_language, tr
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.view import VIEWS
from memwall_tui.wall.widgets.drawing import Drawing, Part
from memwall_tui.wall.widgets.footer import KeysFooter
from memwall_tui.wall.widgets.top_bar import TopBar, TravelBanner, home_relative
from memwall_tui.wall.workers.closing import CloseoutEnded, CloseoutStepped
from memwall_tui.wall.workers.reading import WorkerReported
from memwall_tui.wall.workers.snapshots import SnapshotTaken

FRAME_SECONDS = 0.25
ONE_LINE_ROWS = 4
HOME = VIEWS[0].name


class Wall(WallBase):
    """Menus and most of the engine are imported where they are used, to keep the first frame early."""

    BINDINGS = [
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
        key("M", "room", "make room", about="make room: the plan for each gauge", show=False),
        *(key(str(n), f"view('{p.name}')", p.label, id=f"view_{n}", show=False) for n, p in enumerate(VIEWS, 1)),
        key("tab", "focus_next", "next pane", id="next_pane", show=False),
        key("P", "pause", "pause or resume embedding", show=False),
        key("ctrl+r", "reindex", "refresh the index", show=False),
        key("A", "animate", "animation on or off", id="animation", show=False),
        key("V", "menu('parts')", "what each part of the vault is taken for", id="parts", show=False),
        key("ctrl+t", "menu('theme')", "theme", id="theme", show=False),
        key("L", "menu('language')", "language", id="language", show=False),
        key("ctrl+p", "menu('palette')", "all actions", id="palette", show=False),
        key("q", "quit", "quit"),
        key("question_mark", "menu('help')", "help", id="help"),
    ]

    def __init__(self, memory: Memory, settings: WallSettings, notices: list[str]) -> None:
        super().__init__(memory, settings)
        self.notices = notices  # any thread may add one, to be told with the next snapshot
        self.place_name = home_relative(memory.root)
        self.view, self.view_name = VIEWS[0].load(), HOME
        self.top_bar, self.banner = TopBar(), TravelBanner()
        self._view_area = Container(id="views")
        self._views = {HOME: self.view}
        self._came_from: list[str] = []
        self._frame = 0
        self.first_look = memory.recording and is_new(memory)  # it then opens on the parts of the vault

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield self.banner
        with self._view_area:
            yield self.view
        yield KeysFooter()

    def on_load(self) -> None:
        self.snapshot = self.pool.snapshots.begin()

    def on_mount(self) -> None:
        self._frames = self.set_interval(FRAME_SECONDS, self._tick, pause=not self.animated)
        self._fit_to_terminal()
        self.view.entered()
        self._show_each_minute()
        if self.first_look:
            self.action_menu("first_look")

    def on_resize(self) -> None:
        self.call_next(self._fit_to_terminal)

    def on_vault_changed(self) -> None:
        self.pool.snapshots.refresh()

    def on_conversations_changed(self) -> None:
        if self.snapshot:
            self.pool.read_conversations(self.snapshot)

    def on_snapshot_taken(self, taken: SnapshotTaken) -> None:
        if taken.snapshot is not self.snapshot:
            self.snapshot = taken.snapshot
            self._show()
        if heard := [self.notices.pop(0) for _ in range(len(self.notices))]:
            self.tell(" ".join(heard), "warning")
        if self.pool.started:
            self.pool.follow(taken.snapshot, taken.awaited)
        else:
            self.call_after_refresh(self._start_workers)

    def on_worker_reported(self, reported: WorkerReported) -> None:
        self._show()
        if self.snapshot:
            self.pool.draft_ahead(self.snapshot)
        if reported.problem:
            self.report(reported.problem)
            self._start_workers()  # if the first snapshot failed, the watcher is what tries again

    def on_closeout_stepped(self, stepped: CloseoutStepped) -> None:
        self.tell(events.closeout_step(stepped.step), "busy")
        self._show()

    def on_closeout_ended(self, ended: CloseoutEnded) -> None:
        if (report := ended.report) and not ended.problem:
            level = "warning" if report.held or report.notices else "ok"
            self.tell(events.closeout_outcome(report, self.key_for("view_5")), level)
        else:
            self.report(ended.problem)
        self.pool.snapshots.refresh(awaited=True)
        self._show()

    async def on_view_requested(self, requested: ViewRequested) -> None:
        if requested.name == "room":
            self.action_room(requested.subject)
            return
        if requested.name != self.view_name:
            self._came_from.append(self.view_name)
        await self._enter(requested.name, requested.subject)

    def stop_workers(self, timeout: float) -> None:
        """After the last frame: let a change that is under way finish, and end the threads."""
        self.jobs.finish(timeout)
        self.jobs.close()
        self.pool.watcher.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self.view_name != HOME or bool(self.pool.snapshots.days_away)
        return bool(self.pool.snapshots.days_away) if (action, parameters) == ("travel", (0,)) else True

    async def action_view(self, name: str) -> None:
        self._came_from.clear()
        await self._enter(name)

    async def action_back(self) -> None:
        if self.view_name == HOME:
            self.pool.snapshots.travel(0)
        else:
            await self._enter(self._came_from.pop() if self._came_from else HOME)

    async def action_search(self) -> None:
        if self.view_name != "memories":
            self._came_from.append(self.view_name)
            await self._enter("memories")
        await self.run_action("search", self.view)

    def action_travel(self, direction: int) -> None:
        self.pool.snapshots.travel(direction)

    def action_undo(self) -> None:
        self.change(Memory.undo, lambda what: self.tell(tr("Undid: {what}.", what=what)))

    def action_closeout(self) -> None:
        self.pool.closeout.run()

    def action_reindex(self) -> None:
        self.pool.index.refresh()

    def action_pause(self) -> None:
        on_pause = tr("Embedding is paused; {key} resumes it.", key=self.key_for("pause"))
        self.pool.index.toggle_pause(lambda paused: self.tell(on_pause if paused else tr("Embedding goes on.")))

    def action_animate(self) -> None:
        self.animated = not self.animated
        (self._frames.resume if self.animated else self._frames.pause)()
        self._show()

    def action_menu(self, name: str) -> None:
        from memwall_tui.wall.menus import MENUS

        MENUS[name](self)

    def action_room(self, gauge: str = "") -> None:
        from memwall_tui.wall.views.room.window import RoomWindow

        self.push_screen(RoomWindow(gauge))

    async def action_translate(self, language: str) -> None:
        """The views are built anew, since they word their titles once."""
        set_language(language)
        self._views.clear()
        await self._view_area.remove_children()
        await self._enter(self.view_name)

    async def _enter(self, name: str, subject: str = "") -> None:
        view = self._views.get(name) or next(spec for spec in VIEWS if spec.name == name).load()
        with self.batch_update():  # or a blank frame would come between the two views
            self.screen_stack[0].set_focus(None)
            self.view.display = False
            if name not in self._views:
                self._views[name] = view.add_class(f"-{self.size_class}")
                await self._view_area.mount(view)
            self.view, self.view_name, view.display = view, name, True
            self._show()
            view.entered()
            if subject:
                view.reveal(subject)

    def _show(self) -> None:
        """Give the snapshot to everything in sight. A fault in one part does not keep it from the others."""
        if not self.view.is_mounted or not self.view.is_attached:  # a result may come in as the wall closes
            return
        live = (part for screen in self.screen_stack if screen.has_class("-live") for part in screen.query(Part))
        for part in (self.top_bar, self.banner, *self.view.walk_children(Part, with_self=True), *live):
            try:
                if self.snapshot:
                    part.show(self.snapshot)
                elif isinstance(part, Drawing):
                    part.redraw()
            except Exception as error:  # noqa: BLE001
                self.handle_fault(error)
        self.view.refresh_bindings()

    def _show_each_minute(self) -> None:
        self.set_timer(60.05 - time.time() % 60, self._show_each_minute)
        self._show()

    def _start_workers(self) -> None:
        """Left until a frame is on the screen, since imports on another thread slow this one."""
        if not self.pool.started:
            import_module("memwall_tui.wall.menus")  # now, or the first `?` would compete with the workers
            self.pool.watcher.start()
            if self.snapshot:
                self.pool.follow(self.snapshot)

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
