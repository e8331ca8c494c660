"""The list of notes: a row each, with a second line for the match while searching."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from memwall.api.notes import LIBRARY, Note
from memwall.api.searching import Hit
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Align, Line, fit, fit_line
from memwall_tui.wall.look.meters import bar, compact, state_mark
from memwall_tui.wall.views.memories.listing import Selection
from memwall_tui.wall.widgets.rows import Rows


class Column(NamedTuple):
    order: str
    heading: Phrase
    width: int
    align: Align
    value: Callable[[Note], str]
    shown_from: int  # the narrowest table that has room for it


def _sleeps(note: Note) -> str:
    if note.sleeps_in is None:
        return tr("never") if note.awake else "·"
    return labels.days(max(1, note.sleeps_in))


COLUMNS = (
    Column("kind", Phrase("kind"), 10, "left", lambda note: labels.KINDS[note.kind](), 62),
    Column("project", Phrase("project"), 12, "left", lambda note: note.project, 120),
    Column("tokens", Phrase("tokens"), 7, "right", lambda note: compact(note.tokens), 100),
    Column("idle", Phrase("idle"), 6, "right", lambda note: labels.days(note.idle_days), 86),
    Column("sleep", Phrase("sleeps in"), 10, "right", _sleeps, 52),
)
LEAD_IN = 24
"""The most characters of a snippet to show before its first match."""


class NoteTable(Rows[Note]):
    def __init__(self, id: str) -> None:
        super().__init__(self._row, lambda note: note.path, id=id, classes=None)
        self.marked: set[str] = set()
        self.hits: Mapping[str, Hit] = {}
        self.selection = Selection()

    def on_resize(self) -> None:
        self.arrange_for(self.selection)
        self.redraw()

    def arrange_for(self, selection: Selection) -> None:
        roomy = self.wall.size_class != "tiny"
        self.selection = selection
        self.header = self._headings if roomy else None
        self.detail = self._match if selection.text else None

    def _row(self, note: Note, width: int) -> Line:
        gauge = _gauge_width(width)
        mark = ("✓", "accent bold") if note.path in self.marked else (" ", "")
        heat = [*bar(note.heat, gauge, note.state), (" ", "")] if gauge else []
        flags = [(f" {flag}", role) for flag, role, raised in _flags(note) if raised]
        cells = [
            (" " + fit(column.value(note), column.width, column.align), _role(column, note))
            for column in _columns(width)
        ]
        title = [(note.title, "" if note.awake else "muted"), *flags]
        return [mark, state_mark(note.state), (" ", ""), *heat, *fit_line(title, _title_width(width)), *cells]

    def _headings(self, width: int) -> Line:
        def heading(order: str, name: Phrase, cells: int, align: Align = "left") -> tuple[str, str]:
            if order != self.selection.order or self.selection.text:  # hits come best first
                return fit(name(), cells, align), "faint"
            return fit(name() + "▾▴"[self.selection.reverse], cells, align), "accent"

        gauge = _gauge_width(width)
        line = [("   ", ""), *([heading("heat", Phrase("heat", context="four cells"), gauge + 1)] if gauge else [])]
        line.append(heading("title", Phrase("title"), _title_width(width)))
        for column in _columns(width):
            line += [(" ", ""), heading(column.order, column.heading, column.width, column.align)]
        return line

    def _match(self, note: Note, width: int) -> Line:
        hit, indent = self.hits.get(note.path), ("   ", "")
        if hit is None:
            return [indent, (note.path, "faint")]
        rule = self.wall.notes.get(hit.promoted_to or hit.superseded_by)
        successor = [(f"→ {rule.title}  ", "accent")] if rule else []
        return [indent, *successor, *_marked(hit, min(LEAD_IN, width // 4))]


def _role(column: Column, note: Note) -> str:
    return f"{note.tier}/80" if column.order == "kind" and note.layer != LIBRARY else "muted"


def _flags(note: Note) -> tuple[tuple[str, str, bool], ...]:
    return ("◆", "accent", note.pinned), (tr("private"), "faint", note.private), ("▲", "alert", note.secret)


def _marked(hit: Hit, lead_in: int) -> Line:
    place = max(0, hit.marks[0][0] - lead_in) if hit.marks else 0
    if place:
        place = hit.snippet.find(" ", place, hit.marks[0][0]) + 1 or place
    line: Line = [("…", "muted")] if place else []
    for start, end in hit.marks:
        line += [(hit.snippet[place:start], "muted"), (hit.snippet[max(place, start) : end], "warning bold")]
        place = max(place, end)
    return [*line, (hit.snippet[place:], "muted")]


def _gauge_width(width: int) -> int:
    return 8 if width >= 86 else 5 if width >= 36 else 0


def _columns(width: int) -> list[Column]:
    return [column for column in COLUMNS if width >= column.shown_from]


def _title_width(width: int) -> int:
    gauge = _gauge_width(width)
    return width - 3 - (gauge + 1 if gauge else 0) - sum(column.width + 1 for column in _columns(width))
