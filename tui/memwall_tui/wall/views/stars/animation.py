"""What moves on the star map, drawn on the sheet that lies over the still scene."""

import cmath
import math

from rich.cells import cell_len

from memwall_tui.wall.look.lines import clip
from memwall_tui.wall.views.stars.scene import Scene
from memwall_tui.wall.views.stars.sky import star_look
from memwall_tui.wall.widgets.canvas import Canvas

_CELLS_PER_PULSE = 400
_MOST_PULSES = 7
_PULSE_FRAMES = 10
_RING_FRAMES = 5
_BLINKING = 60  # of the brightest stars
_MOST_LINES = 24  # of one star: a map of contents may have hundreds


def draw_pulses(sheet: Canvas, scene: Scene, frame: int) -> None:
    """A few sparks, each of which runs along one line and then takes another. In a crowd with no lines, stars blink."""
    trails, pulses = scene.trails, min(scene.area // _CELLS_PER_PULSE + 2, _MOST_PULSES)
    bright = scene.leaders[:_BLINKING]
    for pulse in range(len(trails), min(pulses, len(bright) // 8)):
        star = int(bright[hash((pulse, (frame + pulse) // _RING_FRAMES)) % len(bright)])
        if star < scene.sky.awake:
            sheet.put(*scene.cell(star), star_look(scene.sky.notes[star], sheet.glyphs)[0], "text bold")
    for pulse in range(min(pulses, len(trails))):
        run, step = divmod(frame + pulse * 3, _PULSE_FRAMES)
        trail = trails[hash((pulse, run)) % len(trails)]
        place = step * max(2, len(trail) // _PULSE_FRAMES)
        for x, y in trail[place : place + 2]:
            sheet.dot(x, y, "text bold")


def draw_lines_of(sheet: Canvas, scene: Scene, star: int, role: str) -> None:
    for one, other, _ in scene.sky.lines_of(star)[:_MOST_LINES].tolist():
        for x, y in scene.trail(star, other if one == star else one):
            sheet.dot(x, y, role)


def draw_flare(sheet: Canvas, scene: Scene, star: int, age: int | None) -> None:
    """A star that was just recalled, named, in a ring that spreads; or in a still one, if it has no `age` in frames."""
    step = 1 if age is None else age % _RING_FRAMES
    radius, centre = 4 + 2.5 * step, complex(*scene.middle(star))
    count = round(math.tau * radius)
    for turn in range(count):
        dot = centre + cmath.rect(radius, math.tau * turn / count)
        sheet.dot(round(dot.real), round(dot.imag), f"accent/{100 - 15 * step}")
    sheet.put(*scene.cell(star), "◉", "text bold")
    (column, row), title = scene.cell(star), f" {clip(scene.sky.notes[star].title, sheet.width // 2 - 3)} "
    if scene.seen[star] and not sheet.text_in(0, row, sheet.width):
        left = column + 2 if column < sheet.width // 2 else column - 1 - cell_len(title)
        sheet.write(left, row, title, "accent bold")
