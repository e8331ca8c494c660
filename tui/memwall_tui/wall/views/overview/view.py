"""View 1: the verdict, and a panel for each side of the memory."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from memwall.api.snapshot import Snapshot
from memwall.text.dates import DAY
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.views.conversations.panel import ConversationsPanel
from memwall_tui.wall.views.curve.panel import CurvePanel
from memwall_tui.wall.views.overview.heat import HeatPanel
from memwall_tui.wall.views.overview.layers import LayersPanel
from memwall_tui.wall.views.overview.lists import ActivityPanel, SleepPanel, activity
from memwall_tui.wall.views.overview.loaded import LoadedPanel, rows_for
from memwall_tui.wall.views.overview.month import MonthPanel
from memwall_tui.wall.views.overview.verdict import EmptyVault, Verdict
from memwall_tui.wall.views.overview.workers import WorkersPanel
from memwall_tui.wall.views.stars.panel import StarsPanel

OPENED_BY_CLICK = {
    "layers": "memories",
    "heat": "memories",
    "curve-panel": "curve",
    "stars-panel": "stars",
    "themes-panel": "reflect",
    "workers": "review",
    "talks": "conversations",
    "live-talks": "conversations",
}
"""The view that a click on each panel opens."""
BAR_ROWS = 2  # the top bar and the footer
SHORT_ROWS = 19
ROWS_WITH_CURVE = {"tiny": 22, "small": 22, "medium": 26, "large": 33}
"""What the other panels take at each size, with the least that a curve can be read in."""
TALK_ROWS = range(3, 9)
"""The heights of the conversations' panel, with its frame."""
HINT_FROM = 8  # spare rows; with fewer, the curve needs them more than a panel with nothing to show
LIVE_SECONDS = 3600
THEME_DAYS = 30


class OverviewView(View):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "The whole memory at a glance. The top line says what needs you, and the key that deals with it. A gauge "
        "counts what a layer's awake memories cost an agent, or how near a file is to where its host cuts it: amber "
        "from 70%, red from 85%. Beside it are its last 30 days, and where it is heading at the present rate; a `?` "
        "marks a guess from dates alone."
    )
    BINDINGS = [
        key("w", "wake", "wake", writes=True),
        key("down,j", "pick", "next pane", id="down", show=False),
        key("escape", "leave", "back", id="back"),
    ]

    def compose(self) -> ComposeResult:
        yield Verdict(id="verdict")
        yield EmptyVault(id="welcome")
        with Vertical(id="board"):
            with Horizontal(id="gauges"):
                yield LayersPanel(id="layers")
                yield HeatPanel(id="heat")
            with Horizontal(id="middle"):
                with Vertical(id="main"):
                    yield LoadedPanel(id="loaded")
                    yield CurvePanel(id="curve-panel")
                    yield ConversationsPanel(id="talks")
                with Vertical(id="side"):
                    yield StarsPanel(id="stars-panel")
                    yield SleepPanel(id="sleep")
            with Horizontal(id="bottom"):
                yield ActivityPanel(id="activity")
                yield ConversationsPanel(id="live-talks")
                yield WorkersPanel(id="workers")
                yield MonthPanel(id="themes-panel")

    def show(self, snapshot: Snapshot) -> None:
        self.set_class(not snapshot.notes and not snapshot.days_away, "-empty")
        if self.is_new(snapshot):
            self._hide_idle_panels(snapshot)
        self._share_room()

    def on_resize(self) -> None:
        self._share_room()

    def _hide_idle_panels(self, snapshot: Snapshot) -> None:
        """A panel with nothing to say gives its room to its neighbours."""
        month_ago, has_activity = snapshot.now - THEME_DAYS * DAY, bool(activity(snapshot))
        is_quiet = all(max(note.last_used, note.changed) < month_ago for note in snapshot.notes)
        idle = {"-no-sleepers": not snapshot.next_to_sleep(), "-no-activity": not has_activity, "-no-themes": is_quiet}
        self.update_classes(idle)

    def _share_room(self) -> None:
        """Where the loaded files and the curve do not both fit, the files have the room only if one is filling up."""
        files = self.wall.snapshot.status.loaded if self.wall.snapshot else ()
        rows, is_pressed = rows_for(files), any(file.level != "green" for file in files)
        height = self.size.height or self.wall.size.height - BAR_ROWS  # it has no size before the first frame
        spare = height - ROWS_WITH_CURVE[self.wall.size_class]
        fits = spare >= rows
        shown = bool(files) and (fits or is_pressed)
        self.update_classes({"-short": height < SHORT_ROWS, "-loaded": shown, "-no-curve": is_pressed and not fits})
        self.query_one(LoadedPanel).styles.height = rows if fits else "1fr"
        self._place_conversations(spare - rows * shown)
        layers = self.query_one(LayersPanel)
        if layers.names_a_file == shown and self.wall.snapshot:
            layers.names_a_file = not layers.names_a_file
            layers.show(self.wall.snapshot)

    def _place_conversations(self, spare: int) -> None:
        """Under the curve, if that can spare rows. Or else one that is going on has the activity's place."""
        found, snapshot = self.wall.pool.conversations.result, self.wall.snapshot
        fits = found is not None and spare >= (TALK_ROWS[0] if found else HINT_FROM)
        is_live = bool(found and snapshot and found[0].time > snapshot.clock - LIVE_SECONDS)
        self.update_classes({"-talks": fits, "-live-talks": is_live and not fits})
        wanted = min(len(found or ()) + 2, TALK_ROWS[-1], (spare + TALK_ROWS[0]) // 2)
        self.get_widget_by_id("talks").styles.height = max(wanted, TALK_ROWS[0])

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id in OPENED_BY_CLICK:
            self.wall.go(OPENED_BY_CLICK[event.widget.id])

    def on_rows_chosen(self) -> None:
        if self._picked:
            self.wall.open_note(self._picked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_in_a_panel = self.screen.focused not in (self, None)
        return {"wake": bool(self._picked), "leave": is_in_a_panel, "pick": not is_in_a_panel}.get(action, True)

    def action_wake(self) -> None:
        self.wall.wake([self._picked])

    def action_pick(self) -> None:
        self.screen.focus_next()

    @property
    def _picked(self) -> str:
        focused = self.screen.focused
        return focused.path if isinstance(focused, SleepPanel | ActivityPanel) else ""
