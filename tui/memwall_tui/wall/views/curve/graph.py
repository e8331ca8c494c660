"""The still picture of the forgetting curve: axes, tier curves, the dormancy line, and the notes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter

from rich.cells import cell_len

from memwall.api import fading
from memwall.api.fading import Config
from memwall.api.notes import Note
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, width_of
from memwall_tui.wall.look.meters import columns
from memwall_tui.wall.views.curve.density import Density
from memwall_tui.wall.widgets.canvas import DOTS_ACROSS, DOTS_DOWN, Canvas, Point, segment

LEFT = 5  # columns taken by the heat axis
_TICKS = (1, 2, 5, 10, 15, 30, 60, 90, 180, 365, 730, 1825, 3650, 7300)
_HEAT = attrgetter("heat")


class Graph:
    """Shows `span` idle days. Notes that are idle for longer wait at the right-hand edge."""

    def __init__(self, canvas: Canvas, notes: Sequence[Note], span: float, config: Config, shaded: bool) -> None:
        self.canvas, self.span, self._config, self._shaded = canvas, span, config, shaded
        self._roomy = canvas.height >= 16
        self._top = int(canvas.height >= 14)  # the row of the heat axis's name and the legend
        self._crowd_rows = canvas.height // 11 if canvas.height >= 22 else 0
        self.rows = max(1, canvas.height - self._top - 1 - self._roomy - self._crowd_rows)
        self._floor = self._top + self.rows  # the first row under the curves
        self._across = (canvas.width - LEFT) * DOTS_ACROSS - 1
        self._down = self.rows * DOTS_DOWN - 1
        self._cells = self._gathered(notes)
        self._hottest = {cell: max(notes, key=_HEAT) for cell, notes in self._cells.items()}
        self._density = Density(map(len, self._cells.values()), shaded)
        self.occupied: Collection[Point] = self._cells.keys()

    @property
    def legend_left_out(self) -> Line:
        """The legend of a graph that has no row for it."""
        return [] if self._top else self._density.legend(self.canvas.width - 2)

    def notes_at(self, cell: Point) -> Sequence[Note]:
        return sorted(self._cells.get(cell, ()), key=_HEAT, reverse=True)

    def cell_of(self, note: Note) -> Point:
        x, y = self.dot_at(note.idle_days, note.heat)
        return x // DOTS_ACROSS, y // DOTS_DOWN

    def dot_at(self, idle_days: float, heat: float) -> Point:
        across = round(min(idle_days / self.span, 1) * self._across)
        return LEFT * DOTS_ACROSS + across, self._top * DOTS_DOWN + round((1 - heat) * self._down)

    def fading(self, half_life: float) -> Iterator[Point]:
        """The dots of one curve, until it leaves the graph or reaches the floor."""
        last, floor = self.dot_at(0, 1), self.dot_at(0, 0)[1]
        for step in range(1, self._across + 1):
            days = self.span * step / self._across
            dot = self.dot_at(days, fading.heat(days, half_life))
            yield from segment(last, dot)[:-1]
            if (last := dot)[1] == floor:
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
        self._draw_legend()
        self._draw_names(half_lives)

    def _gathered(self, notes: Sequence[Note]) -> dict[Point, list[Note]]:
        """`cell_of` for every note, without the calls: they are most of the cost in a large vault."""
        cells = defaultdict(list)
        span, across, top, down = self.span, self._across, self._top, self._down
        for note in notes:
            x = round(note.idle_days / span * across) if note.idle_days < span else across
            cells[LEFT + x // DOTS_ACROSS, top + round((1 - note.heat) * down) // DOTS_DOWN].append(note)
        return dict(cells)

    def _row(self, heat: float) -> int:
        return self.dot_at(0, heat)[1] // DOTS_DOWN

    def _draw_ground(self) -> None:
        """A warm band at the top, a dark one under the dormancy line, and the line itself."""
        levels = self._config.heat
        hot, dormant = self._row(levels.hot), self._row(levels.dormant)
        for row in range(self._top, self._floor) if self._shaded else ():
            warm = round(9 * (hot + 1 - row) / (hot + 1))
            cold = round(5 + 9 * (row - dormant) / (self._floor - dormant))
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
            self.canvas.put(x, y, glyph, self._density.role(note.state, len(notes)))

    def _draw_heat_axis(self) -> None:
        """With no row above it, its name takes the place of the highest figure."""
        levels = self._config.heat
        ticks = dict.fromkeys((0.8, 0.4) if self._roomy else (), "muted")
        ticks |= {levels.hot: "hot", levels.dormant: "dormant", 0.0: "muted", 1.0: "muted"}
        for row in range(self._top, self._floor):
            self.canvas.put(LEFT - 1, row, "│", "border")
        for heat, role in ticks.items():
            self.canvas.write(0, self._row(heat), f"{heat:4.2f}", role)
            self.canvas.put(LEFT - 1, self._row(heat), "┤", "border")
        self.canvas.write(0, 0, tr("heat") if self._top else tr("heat", context="four cells"), "muted")

    def _draw_days_axis(self) -> None:
        canvas, row = self.canvas, self._floor + self._crowd_rows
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
        """A column chart of the memories over the same days, with the count of its tallest column."""
        states: list[Counter[str]] = [Counter() for _ in range(LEFT, self.canvas.width)]
        for (x, y), notes in self._cells.items():
            states[x - LEFT][self._hottest[x, y].state] += len(notes)
        counts = [found.total() for found in states]
        for row, bars in enumerate(columns(counts, self._crowd_rows), self._floor):
            self.canvas.put(LEFT - 1, row, "│", "border")
            for column, (glyph, found) in enumerate(zip(bars, states, strict=True), LEFT):
                if glyph != " ":
                    self.canvas.put(column, row, glyph, f"{found.most_common(1)[0][0]}/55")
        if self._crowd_rows and (most := max(counts)):
            name, peak = labels.MEMORIES(n=most), LEFT + counts.index(most)
            spots = [(x, self._floor) for x in sorted(range(self.canvas.width), key=lambda x: abs(x - peak))]
            after = [(x, y) for x, y in spots if x > peak][:2]
            before = [(peak - cell_len(name) - 3, self._floor)]
            for text, near in (
                (f"‹ {name}", after),
                (f"{name} ›", before),
                (tr("tallest: {count}", count=name), spots),
            ):
                if self._write([(text, "muted")], near):
                    break

    def _draw_legend(self) -> None:
        if self._top and (legend := self._density.legend(self.canvas.width - 12)):
            self._write(legend, [(self.canvas.width - 1 - width_of(legend), 0)])

    def _draw_names(self, half_lives: Mapping[str, float]) -> None:
        width, level = self.canvas.width, self._config.heat.dormant
        line = self._row(level)
        at_edge = (note for row in range(self._floor) for note in self._cells.get((width - 1, row), ()))
        if older := sum(note.idle_days > self.span for note in at_edge):
            name = f"{tr('{n:,} older', n=older)} ›"
            self._write_at_right(name, "muted", range(self._floor - 1, self._top - 1, -1), slack=3)
        self._write_at_right(tr("dormant below {level:g}", level=level), "dormant", [line + 1, line - 1], width)
        for tier, half_life in half_lives.items():
            dots, name = list(self.fading(half_life)), labels.TIERS[tier]()
            best = len(dots) * 2 // 3
            along = (dots[index] for index in sorted(range(0, len(dots), 2), key=lambda index: abs(index - best)))
            cells = [(x // DOTS_ACROSS, y // DOTS_DOWN) for x, y in along]
            for text in (f"{name} · {tr('half-life {span}', span=labels.days(half_life))}", name):
                above = [(x + 2, y - up) for x, y in cells for up in (0, 1)]
                below = [(x - 1 - cell_len(text), y + down) for x, y in cells for down in (0, 1)]
                if self._write([(text, tier)], [(x, y) for x, y in above + below if self._top <= y < self._floor]):
                    break

    def _write_at_right(self, text: str, role: str, rows: Sequence[int], slack: int) -> None:
        right = self.canvas.width - 2 - cell_len(text)
        inside = [row for row in rows if self._top <= row < self._floor]
        self._write([(text, role)], [(x, y) for x in range(right, right - slack, -1) for y in inside])

    def _write(self, line: Line, spots: Sequence[Point]) -> bool:
        """At the first spot where it touches no note, line or other text. False if there is none."""
        canvas, width = self.canvas, width_of(line)
        for x, y in spots:
            touches = canvas.marks_in(x - 1, y, width + 2) or canvas.dots_in(x - 1, y, width + 2)
            if x > LEFT and not touches and not canvas.text_in(x - 2, y, width + 4):
                for text, role in line:
                    canvas.write(x, y, text, role)
                    x += cell_len(text)
                return True
        return False
