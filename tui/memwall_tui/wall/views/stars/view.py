"""View 4: the star map, full screen, with a cursor and a camera."""

from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.views.stars.camera import Camera
from memwall_tui.wall.views.stars.panel import StarsPanel
from memwall_tui.wall.views.stars.shapes import SHAPES
from memwall_tui.wall.views.stars.sky import Sky
from memwall_tui.wall.widgets.plot_view import PlotView

_PAN = 4  # presses to cross the window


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

    def action_move(self, across: int, down: int) -> None:
        if not self.stars.move(across, down):
            self.action_pan(across, down)

    def action_pan(self, across: int, down: int) -> None:
        width, height = self.stars.size
        self.stars.pan(across * width // _PAN, down * height // _PAN)

    def action_constellation(self, by: int) -> None:
        self.stars.visit_constellation(by)

    def action_afresh(self) -> None:
        self.stars.load(afresh=True)


class StarsPlot(StarsPanel):
    camera = Camera()

    def camera_for(self, sky: Sky, cells: int) -> Camera:
        return self.camera

    def caption(self) -> None:
        zoom = f"×{self.camera.zoom:.1f}" if self.camera.zoom > 1 else ""
        shapes = zip(SHAPES[self.wall.glyphs][1:], ("hot", "cooling", "dormant"), strict=True)
        legend = "  ".join(f"{shape} {labels.STATES[state]()}" for shape, state in shapes)
        self.entitle(" · ".join(filter(None, (tr("Star map"), zoom))), legend)

    def pick(self, path: str) -> None:
        super().pick(path)
        if (cell := self.cell) and self.picture and cell not in self.picture.canvas:
            self._aim(self._on_cursor(self.camera))

    def whereabouts(self) -> str:
        return self.sky.label_of(self.path) if self.sky else ""

    def zoom(self, direction: int) -> None:
        in_sight = self.cell and self.picture and self.cell in self.picture.canvas
        camera = self.camera.zoomed(direction) if direction else Camera()
        self._aim(self._on_cursor(camera) if in_sight else camera)

    def pan(self, columns: int, rows: int) -> bool:
        return bool(self.size) and self._aim(self.camera.panned(columns / self.size.width, rows / self.size.height))

    def visit_constellation(self, by: int) -> None:
        """Go to the brightest star of the next one."""
        if (sky := self.sky) and sky.figures:
            star = sky.numbers.get(self.path, -1)
            here = next((index for index, figure in enumerate(sky.figures) if star in figure.stars), -(by > 0))
            self.pick(sky.notes[sky.figures[(here + by) % len(sky.figures)].stars[0]].path)

    def _on_cursor(self, camera: Camera) -> Camera:
        if not self.sky or (star := self.sky.numbers.get(self.path)) is None:
            return camera
        return camera.at(float(self.sky.x[star]), float(self.sky.y[star]))

    def _aim(self, camera: Camera) -> bool:
        moved, self.camera = camera != self.camera, camera
        if moved:
            self.caption()
            self.repaint()
        return moved
