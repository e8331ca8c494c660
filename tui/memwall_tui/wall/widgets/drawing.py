"""The widget under all the others: it draws lines, and sends the terminal only the cells that changed."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import cast

from rich.segment import Segment
from rich.text import Text
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from memwall.api import Memory
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.jobs import Result, Then
from memwall_tui.wall.look.glyphs import without_controls
from memwall_tui.wall.look.lines import Line, paragraphs
from memwall_tui.wall.textual_hooks import FaultTolerant

Draw = Callable[[int, int], list[Line]]
"""Gives the lines for a width and a height."""


class Part(FaultTolerant, Widget):
    """Any piece of the wall."""

    ALLOW_SELECT = False
    _captions: object = None
    _last_state: object = None

    @property
    def wall(self) -> WallBase:
        return cast(WallBase, self.app)

    def show(self, snapshot: Snapshot) -> None:
        """Called with each new snapshot while this part is in the current view, and on coming back to that view."""

    def tick(self, frame: int) -> None:
        """Called four times a second while this part is in the current view and animation is on."""

    def is_new(self, *state: object) -> bool:
        """Whether `state` differs from that of the call before, so that `show` has work to do."""
        before, self._last_state = self._last_state, state
        return state != before

    def fetch(self, work: Callable[[Memory], Result], then: Then[Result], *, queue: str) -> None:
        """`WallBase.fetch`, whose result is dropped if this part is gone by the time that it comes."""
        self.wall.fetch(work, then, queue=queue, owner=self)

    def entitle(self, title: str, note: str | Line = "") -> None:
        """Write `title` on the top of the frame and `note` at its bottom right."""
        if isinstance(note, str):
            footnote = Content(without_controls(note))
        else:
            footnote = Content.from_rich_text(
                Text.assemble(*((text, self.wall.palette.style(role)) for text, role in note))
            )
        if (captions := (title, footnote.plain, footnote.spans)) != self._captions:
            self._captions = captions
            self.border_title, self.border_subtitle = Content(without_controls(title)), footnote


class Frame(Part):
    """A titled frame around other widgets."""

    DEFAULT_CLASSES = "framed"


class Drawing(Part):
    """Is given `draw`, or overrides it. Call `redraw` when its result may have changed; resizes and themes do."""

    def __init__(
        self, draw: Draw = lambda width, height: [], *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.add_class(*(classes or "").split(), update=False)
        self._draw = draw
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._drawn_for: object = None
        self._wanted_height = -1

    def draw(self, width: int, height: int) -> list[Line]:
        return self._draw(width, height)

    def draw_with(self, draw: Draw) -> None:
        self._draw = draw
        self.refit()
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """For `height: auto`: as many lines as it would draw with room to spare."""
        return len(self.draw(width, viewport.height))

    def refit(self) -> None:
        """Under `height: auto`, take the height of what it now has to draw."""
        if self.styles.height and self.styles.height.is_auto:
            wanted = self.get_content_height(self.size, self.app.size, self.size.width or self.app.size.width)
            if wanted != self._wanted_height:
                self._wanted_height = wanted
                self.refresh(layout=True)

    def show(self, snapshot: Snapshot) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.is_mounted or self._drawn_for != self._conditions() or not self.size:
            self._drawn_for = None
            self.refresh()
            return
        changed: list[Region] = []
        for y, line in enumerate(self._drawn()):
            if line != self._lines[y]:
                before, self._lines[y], self._strips[y] = self._strips[y], line, self._strip(line)
                changed += _diff(before, self._strips[y], y)
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip([])

    def render_lines(self, crop: Region) -> list[Strip]:
        conditions = self._conditions()
        if self._drawn_for != conditions:
            self._lines, self._drawn_for = self._drawn(), conditions
            self._strips = [self._strip(line) for line in self._lines]
        return super().render_lines(crop)

    def _conditions(self) -> object:
        return self.size, self.wall.palette

    def _drawn(self) -> list[Line]:
        width, height = self.size
        try:
            lines = self.draw(width, height)[:height] if width and height else []
        except Exception as error:  # noqa: BLE001 - the rest of the screen must still be drawn
            lines = paragraphs(self.wall.explain(error), width, "alert")[:height]
        return lines + [[]] * (height - len(lines))

    def _strip(self, line: Line) -> Strip:
        style = self.wall.palette.style
        segments = [Segment(without_controls(text), style(role)) for text, role in line if text]
        return Strip(segments).simplify().adjust_cell_length(self.size.width, style(""))


class Panel(Drawing):
    """A drawing in a titled frame."""

    DEFAULT_CLASSES = "framed"


def _diff(before: Strip, after: Strip, y: int) -> list[Region]:
    known = set(_placed(before))
    return [Region(x, y, segment.cell_length, 1) for x, segment in _placed(after) if (x, segment) not in known]


def _placed(strip: Strip) -> Iterator[tuple[int, Segment]]:
    """Each segment with its column."""
    return zip(accumulate((segment.cell_length for segment in strip), initial=0), strip, strict=False)
