"""View 4: the star map, full screen, with a cursor and a camera."""

from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.views.stars.panel import StarsPanel
from memwall_tui.wall.views.stars.scene import Camera
from memwall_tui.wall.views.stars.sky import SHAPES, Sky
from memwall_tui.wall.widgets.plot_view import PlotView


class StarsView(PlotView):
    ABOUT = Phrase(
        "Each star is a memory, as bright as it is warm. Related notes form constellations. Lines join close "
        "neighbours, links, and rules to their cases. A star flares when anyone recalls its note. Drag to pan, "
        "and scroll to zoom."
    )
    BINDINGS = [
        key("n", "constellation(1)", "constellation", id="next_constellation"),
        key("N", "constellation(-1)", "previous constellation", id="previous_constellation", show=False),
        key("shift+left", "pan(-1, 0)", "pan left", id="pan_left", show=False),
        key("shift+right", "pan(1, 0)", "pan right", id="pan_right", show=False),
        key("shift+up", "pan(0, -1)", "pan up", id="pan_up", show=False),
        key("shift+down", "pan(0, 1)", "pan down", id="pan_down", show=False),
        key("R", "afresh", "lay the map out afresh", id="lay_out", show=False),
    ]

    def __init__(self, *, id: str | None = None) -> None:
        self.stars = StarsPlot()
        super().__init__(self.stars, id=id)

    def whereabouts(self) -> str:
        return self.stars.sky.label_of(self.stars.path) if self.stars.sky else ""

    def pan(self, columns: int, rows: int) -> bool:
        size = self.stars.size
        return bool(size) and self.stars.aim(self.stars.camera.panned(columns / size.width, rows / size.height))

    def action_zoom(self, direction: int) -> None:
        camera = self.stars.camera.zoomed(direction) if direction else Camera()
        self.stars.aim(camera, at_cursor=self.stars.cursor_in_sight)

    def action_constellation(self, by: int) -> None:
        """Go to the brightest star of the next one."""
        if (sky := self.stars.sky) and sky.figures:
            star = sky.numbers.get(self.stars.path, -1)
            here = next((index for index, figure in enumerate(sky.figures) if star in figure.stars), -(by > 0))
            self.stars.pick(sky.notes[sky.figures[(here + by) % len(sky.figures)].stars[0]].path)

    def action_afresh(self) -> None:
        self.stars.load(afresh=True)


class StarsPlot(StarsPanel):
    camera = Camera()

    def camera_for(self, sky: Sky, cells: int) -> Camera:
        return self.camera

    def caption(self) -> None:
        zoom = tr("zoom ×{n:.1f}", n=self.camera.zoom) if self.camera.zoom > 1 else ""
        blazing, hot, *cooler = SHAPES[self.wall.glyphs]
        shapes = zip((blazing + hot, *cooler), ("hot", "cooling", "dormant"), strict=True)
        legend = "  ".join(f"{shape} {labels.STATES[state]()}" for shape, state in shapes)
        self.entitle(" · ".join(filter(None, (tr("Star map"), zoom))), legend)

    @property
    def cursor_in_sight(self) -> bool:
        return bool(self.cell and self.picture and self.cell in self.picture.canvas)

    def pick(self, path: str) -> None:
        super().pick(path)
        if not self.cursor_in_sight:
            self.aim(self.camera, at_cursor=True)

    def aim(self, camera: Camera, at_cursor: bool = False) -> bool:
        """Look through `camera`, and say whether the picture moved."""
        if at_cursor and self.sky and (star := self.sky.numbers.get(self.path)) is not None:
            camera = camera.at(float(self.sky.x[star]), float(self.sky.y[star]))
        moved, self.camera = camera != self.camera, camera
        if moved:
            self.caption()
            self.repaint()
        return moved
