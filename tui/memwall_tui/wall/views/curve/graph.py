"""The still picture of the forgetting curve: axes, tier curves, the dormancy line, and the notes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from rich.cells import cell_len

from memwall.api import fading
from memwall.api.fading import Config
from memwall.api.notes import Note
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.meters import columns
from memwall_tui.wall.widgets.canvas import DOTS_ACROSS, DOTS_DOWN, Canvas, Point, segment

LEFT = 5  # columns taken by the heat axis
_TICKS = (1, 2, 5, 10, 15, 30, 60, 90, 180, 365, 730, 1825, 3650, 7300)
_CROWD_ROWS = 2
_HEAT = attrgetter("heat")


class Graph:
    """Shows `span` idle days. Notes that are idle for longer wait at the right-hand edge."""

    def __init__(self, canvas: Canvas, notes: Sequence[Note], span: float, config: Config, shaded: bool) -> None:
        self.canvas, self.span, self._config, self._shaded = canvas, span, config, shaded
        self._roomy = canvas.height >= 16
        self._crowd_rows = _CROWD_ROWS if canvas.height >= 24 else 0
        self.rows = max(1, canvas.height - 1 - self._roomy - self._crowd_rows)
        self._across = (canvas.width - LEFT) * DOTS_ACROSS - 1
        self._down = self.rows * DOTS_DOWN - 1
        self._cells = self._gathered(notes)
        self._hottest = {cell: max(notes, key=_HEAT) for cell, notes in self._cells.items()}
        self.occupied: Collection[Point] = self._cells.keys()

    def notes_at(self, cell: Point) -> Sequence[Note]:
        return sorted(self._cells.get(cell, ()), key=_HEAT, reverse=True)

    def cell_of(self, note: Note) -> Point:
        x, y = self.dot_at(note.idle_days, note.heat)
        return x // DOTS_ACROSS, y // DOTS_DOWN

    def dot_at(self, idle_days: float, heat: float) -> Point:
        across = round(min(idle_days / self.span, 1) * self._across)
        return LEFT * DOTS_ACROSS + across, round((1 - heat) * self._down)

    def fading(self, half_life: float) -> Iterator[Point]:
        """The dots of one curve, until it leaves the graph or reaches the floor."""
        last = self.dot_at(0, 1)
        for step in range(1, self._across + 1):
            days = self.span * step / self._across
            dot = self.dot_at(days, fading.heat(days, half_life))
            yield from segment(last, dot)[:-1]
            if (last := dot)[1] == self._down:
                break
        yield last

    def draw(self, half_lives: Mapping[str, float]) -> None:
        self._draw_ground()
        for tier, half_life in half_lives.items():
            for x, y in self.fading(half_life):
                self.canvas.dot(x, y, f"{tier}/80")
        self._draw_notes()
        self._draw_heat_axis()
        self._draw_days_axis()
        self._draw_crowd()
        self._draw_names(half_lives)

    def _gathered(self, notes: Sequence[Note]) -> dict[Point, list[Note]]:
        """`cell_of` for every note, without the calls: they are most of the cost in a large vault."""
        cells = defaultdict(list)
        span, across, down = self.span, self._across, self._down
        for note in notes:
            x = round(note.idle_days / span * across) if note.idle_days < span else across
            cells[LEFT + x // DOTS_ACROSS, round((1 - note.heat) * down) // DOTS_DOWN].append(note)
        return dict(cells)

    def _row(self, heat: float) -> int:
        return self.dot_at(0, heat)[1] // DOTS_DOWN

    def _draw_ground(self) -> None:
        """A warm band at the top, a dark one under the dormancy line, and the line itself."""
        levels = self._config.heat
        hot, dormant = self._row(levels.hot), self._row(levels.dormant)
        for row in range(self.rows if self._shaded else 0):
            warm, cold = round(9 * (hot + 1 - row) / (hot + 1)), round(5 + 9 * (row - dormant) / (self.rows - dormant))
            if row <= hot or row > dormant:
                colour = f"hot/{warm}" if row <= hot else f"dormant/{cold}"
                self.canvas.tint(row, dict.fromkeys(range(LEFT, self.canvas.width), colour))
        height = self.dot_at(0, levels.dormant)[1]
        for column in range(LEFT, self.canvas.width):
            if self.canvas.glyphs == "braille":
                self.canvas.dot(column * DOTS_ACROSS, height, "dormant")
            elif column % 2:
                self.canvas.put(column, dormant, "-", "dormant")

    def _draw_notes(self) -> None:
        for (x, y), notes in self._cells.items():
            note = self._hottest[x, y]
            glyph = "◆" if note.tier == "core" and note.awake else STATE_MARKS[note.state]
            self.canvas.put(x, y, glyph, f"{note.state} bold" if len(notes) > 1 else f"{note.state}/80")

    def _draw_heat_axis(self) -> None:
        levels = self._config.heat
        labels = dict.fromkeys((0.8, 0.4) if self._roomy else (), "muted")
        labels |= {levels.hot: "hot", levels.dormant: "dormant", 0.0: "muted", 1.0: "muted"}
        for row in range(self.rows):
            self.canvas.put(LEFT - 1, row, "│", "border")
        for heat, role in labels.items():
            self.canvas.write(0, self._row(heat), f"{heat:4.2f}", role)
            self.canvas.put(LEFT - 1, self._row(heat), "┤", "border")

    def _draw_days_axis(self) -> None:
        canvas, row = self.canvas, self.rows + self._crowd_rows
        canvas.write(LEFT - 1, row, "└" + "─" * canvas.width, "border")
        name = f" {tr('days idle')}" if canvas.width >= 36 else ""
        end = canvas.width - cell_len(name)
        canvas.write(end, row + self._roomy, name, "muted")
        step = next((days for days in _TICKS if days / self.span * (canvas.width - LEFT) >= 8), _TICKS[-1])
        for days in range(0, int(self.span) + 1, step):
            column = self.dot_at(days, 0)[0] // DOTS_ACROSS
            left = max(LEFT, column - len(str(days)) // 2)
            if self._roomy:
                canvas.put(column, row, "┬", "border")
            if left + len(str(days)) < end:
                canvas.write(left, row + self._roomy, str(days), "muted")

    def _draw_crowd(self) -> None:
        """How many notes each column holds, since a point may stand for many."""
        states: list[Counter[str]] = [Counter() for _ in range(LEFT, self.canvas.width)]
        for (x, y), notes in self._cells.items():
            states[x - LEFT][self._hottest[x, y].state] += len(notes)
        for row, bars in enumerate(columns([found.total() ** 0.5 for found in states], self._crowd_rows), self.rows):
            self.canvas.put(LEFT - 1, row, "│", "border")
            for column, (glyph, found) in enumerate(zip(bars, states, strict=True), LEFT):
                if found:
                    self.canvas.put(column, row, glyph, f"{found.most_common(1)[0][0]}/40")

    def _draw_names(self, half_lives: Mapping[str, float]) -> None:
        width, level = self.canvas.width, self._config.heat.dormant
        self._name(f"↑ {tr('heat')}", "muted", [(x, 0) for x in range(LEFT + 2, width // 2 * self._roomy)])
        line = self._row(level)
        self._name_at_right(f" {tr('dormant below {level:g}', level=level)} ", "dormant", rows=[line], slack=width // 3)
        at_edge = (note for row in range(self.rows) for note in self._cells.get((width - 1, row), ()))
        if older := sum(note.idle_days > self.span for note in at_edge):
            self._name_at_right(f"{tr('{n:,} older', n=older)} ›", "muted", range(self.rows - 1, line, -1), slack=3)
        for tier, half_life in half_lives.items():
            text = f"{labels.TIERS[tier]()} {labels.days(half_life)}"
            dots = list(self.fading(half_life))
            best = len(dots) * 2 // 3 if tier != "daily" else len(dots) * 4 // 5
            dots = [dots[index] for index in sorted(range(0, len(dots), 2), key=lambda index: abs(index - best))]
            self._name(text, tier, [(x // DOTS_ACROSS + 2, y // DOTS_DOWN - up) for x, y in dots for up in (0, 1)])

    def _name_at_right(self, text: str, role: str, rows: Iterable[int], slack: int) -> None:
        right = self.canvas.width - 2 - cell_len(text)
        self._name(text, role, [(x, y) for y in rows for x in range(right, right - slack, -1)])

    def _name(self, text: str, role: str, spots: Sequence[Point]) -> None:
        """Write at the first spot that hides no note, and no line if that can be had."""
        width = cell_len(text)
        clear = [(x, y) for x, y in spots if x > LEFT and not self.canvas.marks_in(x - 1, y, width + 2)]
        if clear:
            x, y = min(clear, key=lambda spot: self.canvas.dots_in(spot[0], spot[1], width))
            self.canvas.write(x, y, text, role)
