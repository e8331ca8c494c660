"""The window itself. Corrections wait until the person goes on, and are then one change to the config."""

from functools import partial
from typing import Any

from textual.binding import Binding

from memwall.api.first_look import Correction, Part, correct, mark_seen, parts
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.first_look import lines
from memwall_tui.wall.first_look.lines import Row
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line
from memwall_tui.wall.view import VIEWS
from memwall_tui.wall.views.memories.changes import kind_menu
from memwall_tui.wall.widgets.dialogs import Confirmation, Dialog
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.rows import Rows

WIDTH = 116
ABOUT_ROWS = 6


class PartRows(Rows[Row]):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose"  # Enter goes on


class PartsWindow(Dialog[None]):
    AUTO_FOCUS = "PartRows"
    DEFAULT_CSS = "PartsWindow PartRows { height: 1fr; }"
    BINDINGS = [
        key("enter", "go_on", "go on", id="open"),
        key("t", "kind", "kind", about="give it another kind", id="kind", writes=True),
        key("x", "leave_out", "leave out", about="leave it out, or read it again", writes=True),
        key("v", "private", "private", about="keep it from agents, or stop doing so", id="part_private", writes=True),
        *(key(str(n), f"go_on('{p.name}')", p.label, id=f"view_{n}", show=False) for n, p in enumerate(VIEWS, 1)),
        key("q", "app.quit", "quit", id="quit"),
    ]

    def __init__(self, wall: WallBase, first: bool) -> None:
        self.wall, self._first = wall, first
        self.rows = PartRows(self._row, lambda row: row.part.globs, "parts", tr("Reading the notes…"), classes=None)
        self._summary = Drawing(lambda width, _: lines.summary(self.rows.items, width) if self.rows.items else [])
        self._about = Drawing(lambda *size: lines.about(self.rows.selected, *size) if self.rows.items else [])
        super().__init__("", self._summary, self.rows, self._about)
        self.rows.header = lambda width: lines.header(self._columns(width), width)
        self._sizes: dict[int, lines.Columns] = {}
        shown = (
            each for each in self.BINDINGS if isinstance(each, Binding) and each.action != "app.quit" and each.show
        )
        self._keys = " · ".join(f"{wall.key_for(str(b.id), b.key)} {tr(b.description)}" for b in shown)
        self.frame.styles.width = WIDTH

    @property
    def unsaved(self) -> bool:
        return any(row.own != Correction() for row in self.rows.items)

    def on_mount(self) -> None:
        self.on_resize()
        self.wall.jobs.run("parts", partial(parts, self.wall.memory), self._found, self._failed, self.frame)

    def on_resize(self) -> None:
        """On a low terminal the list comes first."""
        width, height = self.app.size
        top = len(lines.summary(self.rows.items, max(10, min(width, WIDTH) - 4))) + 1 if height >= 14 else 0
        bottom = ABOUT_ROWS if height >= 30 else 4 if height >= 20 else 0
        is_far = height > 30  # from the footer, which has the same keys
        self.frame.entitle(tr("What memwall takes this folder for"), self._keys if is_far else self.wall.place_name)
        self._summary.styles.height, self._about.styles.height = top, bottom
        self.frame.styles.height = min(height - 1, top + max(len(self.rows.items), 2) + 1 + bottom + 2)

    def on_rows_moved(self) -> None:
        self._about.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row = self.rows.current
        if action in ("kind", "private"):
            return row is not None and not row.left_out and row.part.shape != "ignored"
        return action != "leave_out" or row is not None

    def action_go_on(self, view: str = "") -> None:
        wall, wanted = self.wall, {row.part.globs: row.own for row in self.rows.items}

        def saved(_: bool) -> None:
            wall.tell(tr("Saved in the vault's config.") + tr(" Press {key} to undo.", key=wall.key_for("undo")))

        if self.unsaved:
            wall.change(lambda memory: correct(memory, wanted), saved)
        self.action_answer(None)
        if view:
            wall.go(view)

    def action_cancel(self) -> None:
        if self.unsaved:
            self.wall.ask(
                Confirmation(tr("Drop your corrections?")), lambda _: self.call_later(self.action_answer, None)
            )
        else:
            self.action_answer(None)

    def action_kind(self) -> None:
        part = self.rows.selected.part
        if part.fixed == part.files:
            self.wall.tell(tr("Its own header gives its kind, and that always wins."), "warning")
            return

        def chosen(kind: str) -> None:
            self._choose(kind=None if part.kinds == ((kind, part.memories),) else kind)

        title = tr("Kind of {what}", what=lines.name_of(part))
        self.wall.ask(kind_menu(self.wall, title, self.rows.selected.chosen.kind or part.kind), chosen)

    def action_leave_out(self) -> None:
        row = self.rows.selected
        self._choose(left_out=not row.left_out if row.chosen.left_out is None else None)

    def action_private(self) -> None:
        row = self.rows.selected
        if row.chosen.private is None and row.private and not row.part.listed_private:
            self.wall.tell(tr("A header, an editor or another line of the config makes it private."), "warning")
        else:
            self._choose(private=not row.private if row.chosen.private is None else None)

    def _choose(self, **changes: Any) -> None:
        now = self.rows.selected
        if any(getattr(now.around, name) for name in changes.keys() - {"kind"}):
            self.wall.tell(tr("That is chosen for its whole folder."), "warning")
        else:
            changed = now._replace(own=now.own._replace(**changes))
            self._list(lines.with_folders([changed if row is now else row for row in self.rows.items]))

    def _found(self, found: list[Part]) -> None:
        if self.wall.memory.recording:
            self.wall.jobs.run("seen", partial(mark_seen, self.wall.memory))
        self.rows.empty = tr("There are no notes here yet.")
        self._list([Row(part) for part in found])
        if self._first and not found:
            self.action_answer(None)

    def _failed(self, problem: str) -> None:
        self.wall.report(problem)
        self.action_answer(None)

    def _list(self, rows: list[Row]) -> None:
        self._sizes = {}
        self.rows.replace(rows)
        self.on_resize()
        for drawing in (self._summary, self.rows, self._about):
            drawing.redraw()
        self.refresh_bindings()

    def _columns(self, width: int) -> lines.Columns:
        if width not in self._sizes:
            self._sizes[width] = lines.columns(self.rows.items, width)
        return self._sizes[width]

    def _row(self, row: Row, width: int) -> Line:
        return lines.row_line(row, self._columns(width), width)


def show_parts(wall: WallBase, first: bool = False) -> None:
    wall.push_screen(PartsWindow(wall, first))
