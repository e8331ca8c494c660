"""View 7: the themes of what was written and recalled, and how the declared focus fared."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from memwall.api import reflecting
from memwall.api.notes import Note
from memwall.api.reflecting import DAYS, Reflection, Theme
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, current_language, tr
from memwall_tui.wall.look.lines import Line, fit, fit_line, paragraphs, spread
from memwall_tui.wall.look.meters import bar, columns, state_mark
from memwall_tui.wall.look.themes import stylesheet
from memwall_tui.wall.view import View
from memwall_tui.wall.views.reflect import lines
from memwall_tui.wall.widgets.drawing import Panel
from memwall_tui.wall.widgets.lessons import beyond_title
from memwall_tui.wall.widgets.rows import Rows

_PERIODS = (DAYS, 90, 365, 7)
_NAME_WIDTH = 38
_TIMELINE_FROM = 100  # columns
_LESSONS_FROM = 90


class ThemeRows(Rows[Theme]):
    BINDINGS = [key("enter", "choose", "notes", id="open")]


class ReflectView(View):
    DEFAULT_CSS = stylesheet(__file__)
    ABOUT = Phrase(
        "The themes of what was written and recalled, each with its share of attention and its trend against the "
        "period before. ◆ marks the focus that an identity note declares."
    )
    PANES = ("themes", "notes")
    BINDINGS = [
        key("p", "period", "period"),
        key("s", "save", "save as a note", id="save_reflection", writes=True),
        key("escape", "leave", "back", id="back"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.days = DAYS
        self.verdict, self.chart = Panel(id="verdict"), Panel(id="chart")
        self.themes = ThemeRows(self._theme_row, lambda theme: theme.label, "themes", tr("Reflecting…"))
        self.notes = Rows(self._note_row, lambda note: note.path, "notes", tr("It has not come up in this period."))
        self.themes.entitle(tr("Themes"))
        self._found: Reflection | None = None
        self.add_class("-empty")

    def compose(self) -> ComposeResult:
        yield self.verdict
        with Vertical(id="body"):
            yield self.themes
            with Horizontal(id="theme"):
                yield self.notes
                yield self.chart

    def show(self, snapshot: Snapshot) -> None:
        days = self.days
        if self.is_new(snapshot.version, days):
            self.fetch(lambda memory: memory.reflect(days), self._take, queue="reflect")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "save":
            return bool(self._found and self._found.notes)
        return self.notes.has_focus if action == "leave" else True

    def on_rows_chosen(self) -> None:
        if not self.notes.has_focus:
            self.focus_on(self.notes)
        elif self.notes.current:
            self.wall.open_note(self.notes.current.path)

    def action_period(self) -> None:
        self.days = _PERIODS[(_PERIODS.index(self.days) + 1) % len(_PERIODS)]
        if self.wall.snapshot:
            self.show(self.wall.snapshot)

    def action_save(self) -> None:
        save = partial(reflecting.save, days=self.days)
        self.wall.change(save, lambda path: self.wall.tell(tr("Saved as {path}.", path=path)))

    def _take(self, found: Reflection) -> None:
        self._found = found
        written, recalled = (sum(bool(days[way]) for days in found.notes.values()) for way in (0, 1))
        counts = tr("memories: {written:,} written · {recalled:,} recalled", written=written, recalled=recalled)
        self.verdict.entitle(tr("Last {n} days", n=found.days), counts)
        verdict = reflecting.verdict(found, current_language())
        self.themes.empty = (
            f"{verdict}\n{tr('Press {key} to look further back.', key=self.wall.key_for('period', 'p'))}"
        )
        hint = tr("Put `focus: …` in an identity note to see how much of it went there.")
        hint = hint if found.notes and not found.focus else ""
        self.verdict.draw_with(lambda width, _: paragraphs(verdict, width) + paragraphs(hint, width, "muted"))
        rows = [*found.themes, *([found.other] if found.other.share else [])]
        self.set_class(not rows, "-empty")
        trend = tr("trend: points of share gained or lost since the {n} days before", n=found.days)
        self.themes.entitle(tr("Themes"), trend if rows and rows[0].before is not None else "")
        self.themes.header = self._header
        self.themes.replace(rows)
        self.on_rows_moved()
        self.refresh_bindings()

    def on_rows_moved(self) -> None:
        if (theme := self.themes.current) and self._found:
            self.notes.entitle(theme.label or tr("everything else"), labels.MEMORIES(n=len(theme.paths)))
            self.notes.replace(self.wall.notes_of(theme.paths))
            span = labels.days(2 * self._found.days / len(theme.timeline))
            tallest = tr("tallest: {n} uses in {span}", n=max(1, round(max(theme.timeline))), span=span)
            self.chart.entitle(tr("Attention over time"), tallest if any(theme.timeline) else "")
            self.chart.draw_with(partial(lines.draw_chart, theme, self._found.days))

    def _widths(self, width: int) -> tuple[int, int, int]:
        """Of the name, the bar and the timeline."""
        spans = len(self._found.other.timeline) if self._found and width >= _TIMELINE_FROM else 0
        room = width - 4 - lines.TREND_WIDTH - (spans + 4 if spans else 0)
        name = min(_NAME_WIDTH, room - 6)
        return name, room - name - 2, spans

    def _header(self, width: int) -> Line:
        name, cells, spans = self._widths(width)
        if width < 60:  # there is no room for the verdict, so the focus is told here
            if not (self._found and self._found.focus):
                return [(tr("Last {n} days", n=self.days), "muted")]
            focus = self._found.focus[0]
            told = [*lines.name(focus, any_focus=True), lines.share(focus), lines.trend(focus)]
            return spread([(labels.days(self.days), "muted")], told, width)
        periods = f"   {fit(tr('before'), spans // 2)} {fit(tr('lately'), spans // 2)}" if spans else ""
        figures = fit(f"{tr('share')} {tr('trend')}", name + cells + 6 + lines.TREND_WIDTH + 1, "right")
        return [(figures[1:] + periods, "muted")]

    def _theme_row(self, theme: Theme, width: int) -> Line:
        name, cells, spans = self._widths(width)
        largest = max(other.share for other in self.themes.items) or 1.0
        meter = bar(theme.share / largest, cells, lines.role(theme))
        label = fit_line(lines.name(theme, any(other.in_focus for other in self.themes.items)), name)
        row = [*label, (" ", ""), *meter, (" ", ""), lines.share(theme), lines.trend(theme)]
        if spans:
            # One scale for all named themes, so that a small one does not look as busy as a large one.
            tallest = max((max(other.timeline) for other in self.themes.items if other.label), default=0)
            [spark] = columns([*theme.timeline, tallest])
            before, lately = spark[: spans // 2], spark[spans // 2 : -1]
            row += [(f"   {before}", "faint"), ("│", "border"), (lately, lines.role(theme))]
        return row

    def _note_row(self, note: Note, width: int) -> Line:
        written, recalled = self._found.notes.get(note.path, (0, 0)) if self._found else (0, 0)
        how = [tr("written")] * bool(written) + [tr("recalled {n}×", n=recalled)] * bool(recalled)
        has_room = width >= _LESSONS_FROM or note.kind == "daily"
        line = [state_mark(note.state), (f" {note.title}", ""), (f"  {beyond_title(note)}" * has_room, "muted")]
        return spread(line, [(f" {', '.join(how)}", "faint")] * (width > 50), width)
