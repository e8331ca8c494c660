"""A note's Markdown as lines in the theme's roles. Line ends are kept, unless they only wrap a sentence."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len, chop_cells

from memwall_tui.wall.look.glyphs import without_controls
from memwall_tui.wall.look.lines import Line, fit, fit_line, joined, plain, restyled, width_of, wrap

INLINE_ROLES = {"strong": "bold", "em": "italic", "s": "strike", "link": "accent underline"}
WIKILINK = re.compile(r"(!?\[\[[^\[\]\n]+\]\])")
BOXES = {"[ ] ": ("○ ", "warning"), "[x] ": ("✓ ", "ok"), "[X] ": ("✓ ", "ok")}
_MARGINS = range(50, 121)  # characters


def markdown_lines(body: str, width: int) -> list[Line]:
    return _blocks(SyntaxTreeNode(_parser().parse(body)), max(4, width))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def _blocks(parent: SyntaxTreeNode, width: int, spaced: bool = True) -> list[Line]:
    lines: list[Line] = []
    for node in parent.children:
        lines += [[]] * (spaced and bool(lines)) + _block(node, max(4, width))
    return lines


def _block(node: SyntaxTreeNode, width: int) -> list[Line]:
    match node.type:
        case "heading":
            role = "accent bold" if node.tag in ("h1", "h2") else "bold"
            return [part for line in _inline_lines(node) for part in wrap(restyled(line, role), width)]
        case "fence" | "code_block":
            return _code(node.content, width)
        case "bullet_list" | "ordered_list":
            return [line for item in node.children for line in _item(item, width)]
        case "blockquote":
            return [[("│ ", "faint"), *restyled(line, "italic")] for line in _blocks(node, width - 2)]
        case "table":
            return _table(node, width)
        case "hr":
            return [[("─" * width, "border")]]
    return [part for line in _inline_lines(node) for part in wrap(line, width)]


def _code(text: str, width: int) -> list[Line]:
    rows = (without_controls(row) for row in text.expandtabs(4).splitlines())
    parts = (part for row in rows for part in chop_cells(row, width - 2) or [""])
    return [[("│ ", "faint"), (part, "cooling")] for part in parts]


def _item(item: SyntaxTreeNode, width: int) -> list[Line]:
    bullet = (f"{item.info}. " if item.info else "• ", "muted")
    first = next((node for node in item.walk() if node.type == "text"), None)
    if first and first.token and first.content[:4] in BOXES:
        bullet, first.token.content = BOXES[first.content[:4]], first.content[4:]
    indent = cell_len(bullet[0])
    lines = _blocks(item, width - indent, spaced=False) or [[]]
    return [[bullet if y == 0 else (" " * indent, ""), *line] for y, line in enumerate(lines)]


def _table(table: SyntaxTreeNode, width: int) -> list[Line]:
    rows = [[list(_inline(cell, "")) for cell in row.children] for part in table.children for row in part.children]
    widths = [max(1, *map(width_of, column)) for column in zip(*rows, strict=True)]
    limit = max(2, width - 3 * (len(widths) - 1))
    while sum(widths) > limit and max(widths) > 2:
        widest = max(widths)
        widths[widths.index(widest)] = max(2, widest - max(1, (sum(widths) - limit) // len(widths)))
    rule: Line = [(fit("─┼─".join("─" * cells for cells in widths), width), "border")]
    head, *body = (_table_row(row, widths) for row in rows)
    return [*(restyled(line, "bold") for line in head), rule, *(line for row in body for line in row)]


def _table_row(cells: list[Line], widths: list[int]) -> list[Line]:
    wrapped = [wrap(cell, width) for cell, width in zip(cells, widths, strict=True)]
    return [
        joined((fit_line(c[y] if y < len(c) else [], w) for c, w in zip(wrapped, widths, strict=True)), " │ ", "border")
        for y in range(max(map(len, wrapped)))
    ]


def _inline_lines(node: SyntaxTreeNode) -> list[Line]:
    lines: list[Line] = [[]]
    for span in _inline(node, ""):
        if span[0] == "\n":
            lines.append([])
        else:
            lines[-1].append(span)
    flowed = lines[:1]
    for before, line in pairwise(lines):
        if _is_wrapped(plain(before), line):
            flowed[-1] = [*flowed[-1], (" ", ""), *line]
        else:
            flowed.append(line)
    return flowed


def _is_wrapped(before: str, line: Line) -> bool:
    """Whether an editor broke the text here to keep a margin. Our own wrapping on top of that would be ragged."""
    text, role = next((span for span in line if span[0]), ("", ""))
    begins_anew = "bold" in role or text[:1].isupper()
    return len(before) in _MARGINS and before[-1].isascii() and before[-1] not in ".!?:" and not begins_anew


def _inline(parent: SyntaxTreeNode, role: str) -> Iterator[tuple[str, str]]:
    for node in parent.children:
        if node.type == "text":
            for index, part in enumerate(WIKILINK.split(node.content)):
                yield part, f"{role} accent" if index % 2 else role
        elif node.type == "code_inline":
            yield node.content, f"{role} cooling"
        elif node.type in ("softbreak", "hardbreak"):
            yield "\n", ""
        elif node.type == "image":
            yield f"![{node.content}]", "muted"
        else:
            yield from _inline(node, f"{role} {INLINE_ROLES.get(node.type, '')}")
