"""Drawing tables, notes and progress for a person at a terminal, with rich. No text is ever read as markup."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import rich.markdown
import rich.table
from markdown_it import MarkdownIt
from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TextColumn
from rich.text import Text
from rich.theme import Theme

from memwall.text.strings import one_line, printable
from memwall_tui.cli.pages import Part, Table

# Only the terminal's own colours, so that a light background works as well as a dark one.
_MARKED = {"●": "red", "◐": "yellow", "○": "blue", "▫": "dim", "■": "bold red", "▲": "yellow", "█": "cyan"}
_THEME = Theme({"markdown.code": "cyan", "markdown.code_block": "cyan", "markdown.h1": "bold underline"})


def draw(parts: Sequence[Part], stderr: bool = False) -> None:
    console = Console(stderr=stderr, theme=_THEME, highlight=False)
    for part in parts:
        if isinstance(part, str):
            console.print(Text(printable(part)), soft_wrap=True)
        elif str(part):
            console.print(_table(part, console.width) if isinstance(part, Table) else _note(part.text))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function that takes a line, and how much of how much is done; a total of 0 is not known yet."""
    columns = BarColumn(20), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_interactive
    ) as bar:
        task = bar.add_task("", total=None, visible=False)
        yield lambda line, done, total: bar.update(
            task, description=line, completed=done, total=total or None, visible=True
        )


def _table(table: Table, width: int) -> RenderableType:
    """Only the last column wraps, unless the terminal is too narrow even for the others."""
    drawn = rich.table.Table(box=None, pad_edge=False, show_header=bool(table.header), header_style="bold")
    rows = [[Text(one_line(cell), _MARKED.get(cell[:1], "")) for cell in row] for row in table.rows]
    for row, lines in zip(rows, table.under, strict=False):
        row[-1].append("".join(f"\n  {one_line(line)}" for line in lines), "dim")
    *narrow, _ = columns = list(zip(*rows, strict=True))
    fit = sum(max(cell.cell_len for cell in column) + 2 for column in narrow) < width - 16
    for place in range(len(columns)):
        drawn.add_column(
            Text(table.header[place] if table.header else ""),
            justify="right" if place in table.right else "left",
            overflow="fold",
            no_wrap=fit and place < len(narrow),
        )
    for row in rows:
        drawn.add_row(*row)
    return drawn


def _note(text: str) -> RenderableType:
    """rich would drop whatever looks like HTML, such as `<T>`, and join lines that Obsidian keeps apart."""
    note = rich.markdown.Markdown("", code_theme="ansi_dark", hyperlinks=False)
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    note.parsed = parser.disable(["reference", "image"]).parse(printable(text))
    for token in (child for block in note.parsed for child in block.children or ()):
        token.type = "hardbreak" if token.type == "softbreak" else token.type
    return note
