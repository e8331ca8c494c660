"""The screen for when there is no vault: what memwall is, and three ways to begin."""

from textual.app import ComposeResult

from memwall_tui.wall.keys import key
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, centered, fit_line, width_of, wrap
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.shell import Shell
from memwall_tui.wall.widgets.dialogs import Question
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.footer import KeysFooter

WAYS = (
    ("d", Phrase("look around a sample vault"), "memwall demo"),
    ("o", Phrase("open a folder of Markdown"), "memwall --vault DIR"),
    ("n", Phrase("make a new vault"), "memwall init DIR"),
)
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
        key("q,escape", "quit", "quit"),
    ]

    def __init__(self, settings: WallSettings, cause: str) -> None:
        super().__init__(settings)
        self._cause = cause

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw, id="views")
        yield KeysFooter()

    def action_demo(self) -> None:
        self.exit(("demo", ""))

    def action_ask(self, way: str, suggestion: str) -> None:
        self.ask(Question(tr("Which folder?"), suggestion), lambda folder: self.exit((way, folder)))

    def _draw(self, width: int, height: int) -> list[Line]:
        ways: list[Line] = [[(f"{letter}  ", "accent bold"), (what(), "")] for letter, what, _ in WAYS]
        cause: Line = [(self._cause or tr("There is no vault here yet."), "warning")]
        if width < 60 or height < 14:
            return [*wrap(cause, width), *ways]
        left, right = max(map(width_of, ways)) + 3, max(len(command) for *_, command in WAYS)
        table = [[*fit_line(way, left), (w[2].ljust(right), "muted")] for way, w in zip(ways, WAYS, strict=True)]
        faces = (("mem", "wall"),) if self.glyphs == "ascii" else LOGO
        logo = [[(mem, "hot bold"), (wall, "cooling bold")] for mem, wall in faces]
        motto = [(tr("Long-term memory for coding agents, kept as Markdown."), "muted")]
        return centered([*logo, motto, [], cause, [], *table], width, height)
