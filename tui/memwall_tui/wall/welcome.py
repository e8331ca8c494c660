"""The screen for when there is no vault: what memwall is, the memory found on this machine, and other ways to begin."""

import time
from collections.abc import Iterator

from rich.cells import cell_len
from textual.app import ComposeResult

from memwall.api.discovery import Found, discover
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, centered, clip_start, fit, fit_line, width_of, wrap
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.shell import Shell
from memwall_tui.wall.widgets.dialogs import Question
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.footer import KeysFooter
from memwall_tui.wall.widgets.top_bar import home_relative

WAYS = (
    ("d", Phrase("look around a sample vault"), "memwall demo"),
    ("o", Phrase("open a folder of Markdown"), "memwall --vault DIR"),
    ("n", Phrase("make a new vault"), "memwall init DIR"),
)
MOST = 9  # of the folders found: each has a digit for its key
LOGO = (
    ("╭┬╮ ╭─╴ ╭┬╮ ", "╷ ╷ ╭─╮ ╷   ╷  "),
    ("│││ ├─  │││ ", "│││ ├─┤ │   │  "),
    ("╵ ╵ ╰─╴ ╵ ╵ ", "╰┴╯ ╵ ╵ ╰─╴ ╰─╴"),
)


class Welcome(Shell[tuple[str, str]]):
    """Ends with the way chosen (demo, open or init) and its folder, or with None."""

    BINDINGS = [
        key("d", "demo", "look around a sample vault", show=False),
        key("o", "ask('open', '.')", "open a folder of Markdown", id="open_folder", show=False),
        key("n", "ask('init', '~/memory')", "make a new vault", id="init", show=False),
        key("enter", "open_found(0)", "open the first", id="open"),
        *(key(str(n + 1), f"open_found({n})", "open", id=f"found_{n + 1}", show=False) for n in range(MOST)),
        key("q,escape", "quit", "quit"),
    ]

    def __init__(self, settings: WallSettings, cause: str) -> None:
        super().__init__(settings)
        self._cause = cause
        self.found: list[Found] = []
        self._page = Drawing(self._draw, id="views")

    def compose(self) -> ComposeResult:
        yield self._page
        yield KeysFooter()

    def on_mount(self) -> None:
        self._find_next(discover())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open_found" or parameters[0] in range(len(self.found))

    def action_open_found(self, place: int) -> None:
        self.exit(("open", str(self.found[place].folder)))

    def action_demo(self) -> None:
        self.exit(("demo", ""))

    def action_ask(self, way: str, suggestion: str) -> None:
        self.ask(Question(tr("Which folder?"), suggestion), lambda folder: self.exit((way, folder)))

    def _find_next(self, places: Iterator[Found]) -> None:
        """One at a time, so that a large vault does not hold up those before it."""

        def arrived(found: Found | None) -> None:
            if found:
                self.found.append(found)
                self._page.redraw()
                self.refresh_bindings()
            if found and len(self.found) < MOST:
                self._find_next(places)

        self.jobs.run("discover", lambda: next(places, None), arrived)

    def _draw(self, width: int, height: int) -> list[Line]:
        ways: list[Line] = [[(f"{letter}  ", "accent bold"), (what(), "")] for letter, what, _ in WAYS]
        nothing = [] if self.found else [(tr("There is no vault here yet."), "warning")]
        cause: list[Line] = list(filter(None, [[(self._cause, "warning")] if self._cause else nothing]))
        if width < 60 or height < 14:
            short = [
                [(f"{n}  ", "accent bold"), (f"{_tool(f)}  ", ""), (_holds(f)[0], "muted")]
                for n, f in enumerate(self.found, 1)
            ]
            return [*(part for line in cause for part in wrap(line, width)), *short[: max(1, height - 4)], *ways]
        left = max(map(width_of, ways)) + 3
        table = [[*fit_line(way, left), (w[2], "muted")] for way, w in zip(ways, WAYS, strict=True)]
        if self.found:
            found = _found_lines(self.found, min(width - 4, 110))
            table = [[(tr("Memory found on this machine"), "bold")], *found, [], [(tr("Or"), "bold")], *table]
        block = max(map(width_of, table))
        faces = (("mem", "wall"),) if self.glyphs == "ascii" else LOGO
        logo = [[(mem, "hot bold"), (wall, "cooling bold")] for mem, wall in faces]
        motto = [(tr("Long-term memory for coding agents, kept as Markdown."), "muted")]
        rest = [*(part for line in cause for part in (line, [])), *(fit_line(line, block) for line in table)]
        return centered([*([*logo, motto, []] if len(rest) + 5 <= height else []), *rest], width, height)


def _found_lines(found: list[Found], width: int) -> list[Line]:
    """A table, in which the folder gives way to the figures."""
    rows = [(_tool(each), home_relative(each.folder), *_holds(each)) for each in found]
    tool, folder, notes, size, when = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    when = when if width - tool - notes - size - when - 11 >= min(folder, 24) else 0
    folder = min(folder, width - tool - notes - size - when - 11)
    return [
        [
            (f"{number}  ", "accent bold"),
            (fit(row[0], tool + 2), ""),
            (fit(clip_start(row[1], folder), folder + 2), "muted"),
            (fit(row[2], notes, "right"), "warning" if each.problem else ""),
            (fit(row[3], size + 2, "right"), "muted"),
            (fit(row[4], when + 2, "right") if when else "", "faint"),
        ]
        for number, (each, row) in enumerate(zip(found, rows, strict=True), 1)
    ]


def _tool(found: Found) -> str:
    return tr("This repository") if found.tool == "lessons" else found.tool


def _holds(found: Found) -> tuple[str, str, str]:
    """How many notes, their size, and when one was last written."""
    if found.problem:
        return tr("unreadable"), "", ""
    size = f"{found.size / 1e6:,.1f} MB" if found.size >= 1e6 else f"{max(1, found.size / 1e3):.0f} KB"
    return labels.NOTES(n=found.notes), size, labels.ago(time.time() - found.changed)
