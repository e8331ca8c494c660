"""The screen for when there is no vault: what memwall is, and three ways to begin."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from memwall_tui.wall import words
from memwall_tui.wall.keys import key
from memwall_tui.wall.look.lines import Line, centered, fit_line, width_of, wrap
from memwall_tui.wall.phrase import Phrase
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.shell import Shell
from memwall_tui.wall.widgets.dialogs import Question
from memwall_tui.wall.widgets.drawing import Drawing
from memwall_tui.wall.widgets.footer import Footer, Notice

PITCH = Phrase(
    "Long-term memory for coding agents, kept as Markdown.",
    "编程智能体的长期记忆，以 Markdown 保存。",
    "Bộ nhớ dài hạn cho agent lập trình, lưu bằng Markdown.",
)
NO_VAULT = Phrase("There is no vault here yet.", "这里还没有记忆库。", "Ở đây chưa có kho nào.")
DEMO = Phrase("look around a sample vault", "看看示例记忆库", "xem thử một kho mẫu")
OPEN = Phrase("open a folder of Markdown", "打开一个 Markdown 文件夹", "mở một thư mục Markdown")
INIT = Phrase("make a new vault", "新建记忆库", "tạo kho mới")
WHICH = Phrase("Which folder?", "哪个文件夹？", "Thư mục nào?")
WAYS = (("d", DEMO, "memwall demo"), ("o", OPEN, "memwall --vault DIR"), ("n", INIT, "memwall init DIR"))
LOGO = (
    ("╭┬╮ ╭─╴ ╭┬╮ ", "╷ ╷ ╭─╮ ╷   ╷  "),
    ("│││ ├─  │││ ", "│││ ├─┤ │   │  "),
    ("╵ ╵ ╰─╴ ╵ ╵ ", "╰┴╯ ╵ ╵ ╰─╴ ╰─╴"),
)


class Welcome(Shell[tuple[str, str]]):
    """Ends with the way chosen (demo, open or init) and its folder, or with None."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("d", "demo", DEMO, show=False),
        key("o", "ask('open', '.')", OPEN, id="open_folder", show=False),
        key("n", "ask('init', '~/memory')", INIT, id="init", show=False),
        key("q,escape", "quit", words.QUIT),
    ]

    def __init__(self, settings: WallSettings, cause: str) -> None:
        super().__init__(settings)
        self._cause = cause

    def compose(self) -> ComposeResult:
        yield Ways(self._cause)
        yield Footer()
        yield Notice()

    def action_demo(self) -> None:
        self.exit(("demo", ""))

    def action_ask(self, way: str, suggestion: str) -> None:
        self.push_screen(Question(WHICH(), suggestion), lambda folder: self.exit((way, folder)) if folder else None)


class Ways(Drawing):
    DEFAULT_CSS = "Ways { height: 1fr; }"

    def __init__(self, cause: str) -> None:
        super().__init__()
        self._cause = cause

    def draw(self, width: int, height: int) -> list[Line]:
        ways: list[Line] = [[(f"{letter}  ", "accent bold"), (what(), "")] for letter, what, _ in WAYS]
        cause: Line = [(self._cause or NO_VAULT(), "warning")]
        if width < 60 or height < 14:
            return [*wrap(cause, width), *ways]
        left, right = max(map(width_of, ways)) + 3, max(len(command) for *_, command in WAYS)
        table = [[*fit_line(way, left), (w[2].ljust(right), "muted")] for way, w in zip(ways, WAYS, strict=True)]
        faces = (("mem", "wall"),) if self.wall.glyphs == "ascii" else LOGO
        logo = [[(mem, "hot bold"), (wall, "cooling bold")] for mem, wall in faces]
        return centered([*logo, [(PITCH(), "muted")], [], cause, [], *table], width, height)
