"""The still picture of the star map. What it draws is rationed by the window's size, which keeps a crowd legible."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len

from memwall.api.star_map import FIELD
from memwall_tui.wall.look.lines import clip
from memwall_tui.wall.views.stars.scene import Scene
from memwall_tui.wall.views.stars.sky import HUES, LINK, PROMOTION, Figure, Numbers, star_look
from memwall_tui.wall.widgets.canvas import DOTS_ACROSS, DOTS_DOWN, Point

# How much of each thing there may be for each cell of the window.
_GLYPHS = 1 / 14
_DUST = 0.8
_FIELD_DUST = 0.15
_INK = 0.7
_FAR_INK = 0.3
_LABELS = 1 / 100
_TITLE_CELLS = 0.14
_CLOSE_UP = 1 / 70  # at most this many stars, for any to be named
_SPOTS_WEIGHED = 12  # for each label


def paint(scene: Scene, shaded: bool) -> None:
    if shaded:
        _paint_glow(scene)
    _paint_lines(scene)
    _paint_stars(scene)
    by_weight = sorted(scene.sky.figures, key=lambda figure: -len(figure.stars) * (0.2 + figure.light))
    labels = int(scene.area * _LABELS) + 2
    for figure in by_weight:
        if labels and _paint_label(scene, figure):
            labels -= 1
    if len(scene.visible) <= scene.area * _CLOSE_UP:
        _paint_titles(scene)


def _paint_glow(scene: Scene) -> None:
    """The light of each constellation, blurred, as a tint of the ground."""
    sky, canvas = scene.sky, scene.canvas
    light = np.where(sky.constellation[scene.visible] == FIELD, 0, 0.12 + sky.light[scene.visible])
    by_hue = np.bincount(sky.hue[scene.visible] * scene.area + scene.cells, light, len(HUES) * scene.area)
    spread = min(max((scene.area / (len(scene.visible) + 1)) ** 0.5 * 0.9, 2), 8, canvas.width / 20)
    glow = (
        _blur(canvas.height, spread / 2) @ by_hue.reshape(-1, canvas.height, canvas.width) @ _blur(canvas.width, spread)
    )
    strength = (glow.max(axis=0) / max(np.quantile(glow.max(axis=0), 0.985), 2.5)) ** 0.7
    levels, hues = 2 * np.round(np.minimum(strength, 1) * 9 - 0.8).clip(0).astype(int), glow.argmax(axis=0)
    for y, (row_levels, row_hues) in enumerate(zip(levels.tolist(), hues.tolist(), strict=True)):
        canvas.tint(y, {x: f"{HUES[row_hues[x]]}/{level}" for x, level in enumerate(row_levels) if level})


def _blur(size: int, spread: float) -> NDArray[np.float64]:
    steps = np.arange(size)
    return np.asarray(np.exp(-(((steps[:, None] - steps) / spread) ** 2) / 2))


def _paint_lines(scene: Scene) -> None:
    """The brightest lines that there is ink for. A link to somewhere far away is only hinted at."""
    sky = scene.sky
    lines = sky.lines[scene.seen[sky.lines[:, 0]] | scene.seen[sky.lines[:, 1]]]
    one, other, kind = lines.T
    length = np.maximum(np.abs(scene.x[one] - scene.x[other]), np.abs(scene.y[one] - scene.y[other]))
    apart = (sky.constellation[one] != sky.constellation[other]) | (sky.constellation[one] == FIELD)
    far = (kind == LINK) & (length > np.where(apart, 8, 8 + scene.canvas.width / 8))
    room = scene.area * min(1.0, scene.area * _GLYPHS * 2 / max(len(scene.visible), 1))

    def rationed(wanted: NDArray[np.bool_], ink: float) -> Numbers:
        kept: Numbers = lines[wanted][np.cumsum(length[wanted]) <= room * ink]
        return kept[::-1]

    for start, end, _ in rationed(far & (length < scene.canvas.width * 0.8), _FAR_INK).tolist():
        _paint_line(scene, start, end, "faint", every=3)
    for start, end, kind in rationed(~far & (length > 2), _INK).tolist():
        strength = 30 + 10 * round(4 * sky.light[max(start, end)])
        _paint_line(scene, start, end, "core/50" if kind == PROMOTION else f"{HUES[sky.hue[start]]}/{strength}")


def _paint_line(scene: Scene, start: int, end: int, role: str, every: int = 1) -> None:
    dots = scene.trail(start, end) if scene.seen[start] else scene.trail(end, start)
    for x, y in dots[::every]:
        scene.canvas.dot(x, y, role)
    if every == 1:
        scene.on_lines.update((x // DOTS_ACROSS, y // DOTS_DOWN) for x, y in dots)
    if len(dots) > 4 and min(start, end) < scene.sky.awake:
        scene.trails.append(dots)


def _paint_stars(scene: Scene) -> None:
    """The brightest get a glyph each. In a crowd the rest are dust, a dot each."""
    canvas, notes, leaders = scene.canvas, scene.sky.notes, scene.leaders
    room = int(scene.area * _GLYPHS) + 1
    shown = leaders if len(leaders) <= 2 * room else leaders[leaders < scene.sky.awake][:room]
    dust = np.setdiff1d(scene.visible, shown, assume_unique=True)
    in_field = scene.sky.constellation[dust] == FIELD
    _paint_dust(scene, dust[in_field], _FIELD_DUST, strength=30)
    _paint_dust(scene, dust[~in_field], _DUST, strength=50)
    for star in shown.tolist():
        canvas.put(*scene.cell(star), *star_look(notes[star], canvas.glyphs))


def _paint_dust(scene: Scene, stars: Numbers, ration: float, strength: int) -> None:
    stars = stars[:: int(len(stars) / (scene.area * ration)) + 1][::-1]
    sky = scene.sky
    for star, hue, x, y in np.column_stack([stars, sky.hue[stars], scene.x[stars], scene.y[stars]]).tolist():
        role = f"{sky.notes[star].state}/{strength + 30}" if star < sky.awake else f"{HUES[hue]}/{strength}"
        scene.canvas.dot(x, y, role)


def _paint_label(scene: Scene, figure: Figure) -> bool:
    """Its name, whole if its stars are spread wide enough, at the nearest spot that hides no star and no line."""
    canvas, stars = scene.canvas, figure.stars[scene.seen[figure.stars]]
    if not figure.label or len(stars) < min(3, len(figure.stars)):
        return False
    columns, rows = np.sort(scene.columns[stars]), np.sort(scene.rows[stars])
    fits = cell_len(figure.label) <= min(columns[-1] - columns[0] + 2, canvas.width // 5)
    text = clip(figure.label if fits else figure.label.replace("、", ",").split(",")[0], canvas.width * 2 // 5)
    width, strays = cell_len(text), len(stars) // 20
    left, top, bottom = int(columns.mean()) - width // 2, int(rows[strays]), int(rows[-1 - strays])
    reach = width // 2 + 4
    distances = {
        (x, y): abs(x - left) + 4 * max(top - 1 - y, y - bottom - 1, 0) + (top <= y <= bottom)
        for y in {*range(top - 2, top + 2), int(rows[len(rows) // 2]), *range(bottom - 1, bottom + 3)}
        for x in range(left - reach, left + reach + 1)
    }

    def cost(spot: Point) -> int:
        x, y = spot
        is_stacked = canvas.text_in(x, y - 1, width) or canvas.text_in(x, y + 1, width)
        return distances[spot] + 6 * is_stacked + canvas.dots_in(x, y, width)

    clear = (spot for spot in sorted(distances, key=distances.__getitem__) if scene.is_clear(*spot, width))
    if spot := min(islice(clear, _SPOTS_WEIGHED), key=cost, default=None):
        role = f"{HUES[figure.hue]}{' bold' if figure.light > 0.25 else '/70'}"
        canvas.write(spot[0] - 1, spot[1], f" {text} ", role)
    return spot is not None


def _paint_titles(scene: Scene) -> None:
    """Close up, the brightest stars are named, where that hides no star and no line."""
    canvas, room = scene.canvas, scene.area * _TITLE_CELLS
    for star in scene.leaders.tolist():
        (column, row), note = scene.cell(star), scene.sky.notes[star]
        titles = [clip(note.title, longest) for longest in (44, 32, 22)]
        spots = [(left, title) for title in titles for left in (column + 2, column - 1 - cell_len(title))]
        for left, title in spots:
            width = cell_len(title)
            if width <= room and scene.is_clear(left, row, width):
                canvas.write(left, row, title, "muted" if note.awake else "faint")
                scene.titles[star], room = (left, row, width), room - width
                break
