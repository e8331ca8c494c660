"""Which part of the sky is in sight."""

from typing import NamedTuple

from memwall.api.star_map import SKY_HEIGHT, SKY_WIDTH

_STEP = 1.6
_CLOSEST = _STEP**8


class Camera(NamedTuple):
    x: float = SKY_WIDTH / 2
    y: float = SKY_HEIGHT / 2
    zoom: float = 1.0

    def zoomed(self, direction: int) -> "Camera":
        return self._replace(zoom=min(max(round(self.zoom * _STEP**direction, 3), 1), _CLOSEST)).at(self.x, self.y)

    def at(self, x: float, y: float) -> "Camera":
        """As near to centred there as keeps the window inside the sky."""
        across, down = SKY_WIDTH / 2 / self.zoom, SKY_HEIGHT / 2 / self.zoom
        return Camera(min(max(x, across), SKY_WIDTH - across), min(max(y, down), SKY_HEIGHT - down), self.zoom)

    def panned(self, across: float, down: float) -> "Camera":
        """Moved by these shares of the window."""
        return self.at(self.x + across * SKY_WIDTH / self.zoom, self.y + down * SKY_HEIGHT / self.zoom)
