"""The star map as a widget: a panel of the wall, and the heart of its own view."""

from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from memwall.api import Memory
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, placeholder
from memwall_tui.wall.widgets.canvas import Canvas
from memwall_tui.wall.widgets.plot import Plot

if TYPE_CHECKING:
    from memwall.api.star_map import StarMap
    from memwall_tui.wall.views.stars.scene import Camera, Scene
    from memwall_tui.wall.views.stars.sky import Sky

_FLARE_SECONDS = 5.0
_NEWS_SECONDS = 10.0  # a recall that is older when first seen happened while nobody was looking
_MOST_FLARES = 6
_CELLS_PER_STAR = 4
_ROOMY = 900  # cells, in which any sky is at least a picture of its constellations
_PANEL_ZOOM = 2.4

# The map at a revision of the notes, which a wall's panel and view share. Only the stars' queue touches it.
_maps: "WeakKeyDictionary[WallBase, tuple[int, StarMap]]" = WeakKeyDictionary()


class StarsPanel(Plot["Scene"]):
    """The sky is loaded in the background, with numpy, after the first frame."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.sky: Sky | None = None
        self.flares: dict[str, int] = {}  # the frame at which each began
        self._frame = 0
        self._recalls: set[str] = set()

    def show(self, snapshot: Snapshot) -> None:
        self._start_flares(snapshot)
        if self.is_new(snapshot.version, snapshot.days_away):
            self.call_after_refresh(self.load)
        self.caption()
        self.redraw()

    def tick(self, frame: int) -> None:
        self._frame = frame
        if self.sky and self.size:
            self.redraw()

    def on_show(self) -> None:
        self.call_after_refresh(self.load)

    def caption(self) -> None:
        self.entitle(tr("Star map"))

    def load(self, afresh: bool = False) -> None:
        if self.size and (snapshot := self.wall.snapshot):
            self.fetch(partial(_read, self.wall, snapshot, afresh), self._loaded, queue="stars")

    def paint(self, width: int, height: int) -> "Scene | None":
        if not self.sky or not self.sky.notes or width < 4:
            return None
        from memwall_tui.wall.views.stars.painting import paint
        from memwall_tui.wall.views.stars.scene import Scene

        canvas = Canvas(width, height, self.wall.glyphs, fine=True)
        scene = Scene(canvas, self.sky, self.camera_for(self.sky, width * height))
        paint(scene, self.shaded)
        return scene

    def camera_for(self, sky: "Sky", cells: int) -> "Camera":
        """A panel that is too small for the whole sky shows the part round the memory that was used last."""
        from memwall_tui.wall.views.stars.scene import Camera

        if cells >= min(_CELLS_PER_STAR * len(sky.notes), _ROOMY):
            return Camera()
        return Camera(zoom=_PANEL_ZOOM).at(*sky.latest)

    def draw(self, width: int, height: int) -> list[Line]:
        waiting = tr("Each note will be a star here.") if self.sky else tr("Charting the stars…")
        return super().draw(width, height) or placeholder(waiting, width, height)

    def decorate(self, sheet: Canvas, picture: "Scene") -> None:
        from memwall_tui.wall.views.stars import animation

        numbers, animated = picture.sky.numbers, self.wall.animated
        if self.path in numbers:
            animation.draw_lines_of(sheet, picture, numbers[self.path], "accent/80")
            x, y, width = picture.titles.get(numbers[self.path], (0, 0, 0))
            sheet.write(x, y, " " * width, "")  # the cursor's caption takes its place
        if animated:
            animation.draw_pulses(sheet, picture, self._frame)
        for path, began in self.flares.items():
            if path in numbers:
                animation.draw_lines_of(sheet, picture, numbers[path], "accent/60")
                animation.draw_flare(sheet, picture, numbers[path], self._frame - began if animated else None)
        super().decorate(sheet, picture)

    def _loaded(self, sky: "Sky") -> None:
        self.sky = sky
        self.caption()
        self.repaint()

    def _start_flares(self, snapshot: Snapshot) -> None:
        if snapshot.days_away:
            return
        recalls = [e for e in snapshot.events if e.type == "use" and e.time > snapshot.now - _NEWS_SECONDS]
        fresh = {event.path: self._frame for event in recalls[:_MOST_FLARES] if event.id not in self._recalls}
        self._recalls = {event.id for event in recalls}
        if fresh:
            self.flares |= fresh
            self.set_timer(_FLARE_SECONDS, partial(self._end_flares, fresh))

    def _end_flares(self, flares: dict[str, int]) -> None:
        self.flares = {path: began for path, began in self.flares.items() if flares.get(path) != began}
        self.redraw()


def _read(wall: WallBase, snapshot: Snapshot, afresh: bool, memory: Memory) -> "Sky":
    from memwall.api.star_map import star_map
    from memwall_tui.wall.views.stars import animation, painting, sky  # noqa: F401 - not on the UI thread

    if afresh or wall not in _maps or _maps[wall][0] != snapshot.revision:
        _maps[wall] = snapshot.revision, star_map(memory, afresh)
    return sky.Sky(_maps[wall][1], snapshot.notes)
