"""Markdown parsed into blocks and sections, each with its lines. Whatever needs a note's structure starts here.

The parser is CommonMark's, bent to how notes are really written: `•` and `1、` open items, a list may start at any
number and any indentation, `##Title` is a heading, `---` under a line is mostly a ruler, and HTML is ordinary text that
hides nothing after it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import pyromark

from memwall.text.markers import MARKER

Kind = Literal["heading", "paragraph", "item", "quote", "code", "table", "rule"]

_KINDS: dict[str, Kind | None] = {"Heading": "heading", "Item": "item", "BlockQuote": "quote", "CodeBlock": "code"}
_KINDS |= {"Table": "table", "Paragraph": None, "List": None}  # a tight list has paragraphs that go unannounced
_SPACES = r" \t\xa0\u3000"
# How an item or a heading begins, or a line that only looks empty.
_LINE_START = re.compile(
    rf"^([{_SPACES}>]*+)({MARKER})([^\S\n]|(?<=[•·●・])..)?"
    rf"|^(#{{1,6}}+)([\xa0\u3000]|(?<=##)[^\s`][^`\n])|^[{_SPACES}]++$",
    re.MULTILINE,
)
_NEVER_CODE = re.compile(rf"([{_SPACES}]++)(?:{MARKER}|%%|<!--)")
_OPENING = re.compile(rf"[\s>]*+(`+|~+|{MARKER}|\S*)")
_BOX = re.compile(r"\[(.)\](?![(\[\]:])\s*")
_UNDERLINE = re.compile(r"[ \t>]*(?:=+|-{4,})\s*")
_LONGEST_NAME = 40  # characters, of a line that `---` makes a heading
_SHORT = 5_000  # characters
_WIDEST_PREFIX = 200  # one line can open thousands of blocks
_PLAIN = bytes.maketrans(b"<[]!&\0", b"??????")  # so no HTML, link or entity can swallow a line


class Block:
    """Lines `line` to `end`, counted from 1. An item's `text` is its first paragraph; the rest are its `children`."""

    text = ""  # as written, less markers and indentation; its lines are those of the note from `text_line` on
    level = 0  # of a heading
    marker = ""  # an item's bullet or number, or the fence of a code block that has one
    box = ""  # what an item's checkbox holds: " " while it is open
    info = ""  # what follows a fence: its language
    unclosed = False  # a fence that nothing ends

    def __init__(self, kind: Kind, line: int, prefix: str, parent: "Block | None") -> None:
        self.kind, self.line, self.end, self.parent = kind, line, line, parent
        self.prefix = prefix  # what stands before it on its first line
        self.depth: int = parent.depth + (parent.kind == "item") if parent else 0  # the items that it is nested in
        self.quoted: bool = parent is not None and (parent.quoted or parent.kind == "quote")
        self.children: list[Block] = []

    @property
    def text_line(self) -> int:
        return self.line + self.is_fenced

    @property
    def is_fenced(self) -> bool:
        return self.kind == "code" and bool(self.marker)

    @property
    def is_bullet(self) -> bool:
        return self.kind == "item" and not any(map(str.isdigit, self.marker))

    @property
    def closing_fence(self) -> str:
        return re.sub(r"[^\s>]", " ", self.prefix) + self.marker

    def walk(self) -> Iterator["Block"]:
        """Itself and all that is nested in it, in order."""
        waiting = [self]
        while waiting:
            yield (block := waiting.pop())
            waiting += reversed(block.children)


class Section(NamedTuple):
    """Lines `line` to `end`: a heading and what follows it. What comes before the first heading has none."""

    heading: Block | None
    trail: tuple[Block, ...]  # the headings above it, outermost first, and its own
    blocks: list[Block]  # the outermost ones, less the heading
    line: int
    end: int


class Document:
    """A parsed text. Documents are shared, so none is changed once it is made."""

    def __init__(self, text: str) -> None:
        self.lines = re.split(r"\r\n?|\n", text) if "\r" in text else text.split("\n")
        reader = _Reader(text.replace("\r\n", " \n").replace("\r", "\n"))
        self.blocks = reader.blocks  # all of them, in the order in which they begin
        self.outermost = reader.outermost
        self._source, self._code = reader.source, reader.code

    @cached_property
    def without_code(self) -> str:
        """The text with its code turned to spaces. Every character keeps its place."""
        pieces, position = [], 0
        for start, end in self._code:
            pieces += [self._source[position:start], "\n".join(map(_blank, self._source[start:end].split("\n")))]
            position = end
        return "".join([*pieces, self._source[position:]])

    def is_code(self, place: int) -> bool:
        """Whether the character at `place`, which is no space, stands in code."""
        return self.without_code[place] == " "

    def source(self, line: int, end: int) -> str:
        return "\n".join(self.lines[line - 1 : end])

    def sections(self, deepest: int = 6) -> list[Section]:
        """The whole text, cut at each heading of level `deepest` or above."""
        found = [Section(None, (), [], 1, len(self.lines))]
        for block in self.outermost:
            if 0 < block.level <= deepest:
                found[-1] = found[-1]._replace(end=block.line - 1)
                above = (heading for heading in found[-1].trail if heading.level < block.level)
                found.append(Section(block, (*above, block), [], block.line, len(self.lines)))
            else:
                found[-1].blocks.append(block)
        return found


_parse_long, _parse_short = lru_cache(maxsize=4)(Document), lru_cache(maxsize=100)(Document)


def parse(text: str) -> Document:
    """The last few are kept: title, summary, tags and links each ask for the same note, or the same batch of notes."""
    return _parse_short(text) if len(text) < _SHORT else _parse_long(text)


class _Reader:
    """Turns the parser's events into blocks.

    The parser is given a stand-in for the text, with one ASCII byte for each character. So its offsets are places in
    the text, and what it should read differently can be spelt differently there.
    """

    def __init__(self, source: str) -> None:
        self.source, self._lines = source, source.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._late: set[int] = set()  # where a text seems to start whose first character was made a space
        stand_in = bytearray(_LINE_START.sub(self._respelt, source).encode("ascii", "replace").translate(_PLAIN))
        self._read(stand_in)
        if margins := self._misleading_margins():
            for start, end in margins:
                stand_in[start:end] = b"\n".rjust(end - start)
            self._read(stand_in)

    def _respelt(self, found: re.Match[str]) -> str:
        """The start of a line as CommonMark wants it, in as many characters."""
        if found[0].isspace():
            return _blank(found[0])
        margin, marker, after = found.groups("")[:3] if found[2] else ("", found[4], found[5])
        margin = margin.replace("\xa0", " ").replace("\u3000", " ")
        if not after:
            return f"{margin}{_usual_marker(marker[1:])} "
        if len(after) == 2:  # the text itself, with no space before it
            self._late.add(found.end() - 1)
        return margin + _usual_marker(marker) + (" ?" if len(after) == 2 else "\t" if after == "\t" else " ")

    def _read(self, stand_in: bytearray) -> None:
        self.blocks: list[Block] = []
        self.outermost: list[Block] = []
        self.code: list[tuple[int, int]] = []
        self._open: list[Block] = []
        self._runs: list[tuple[int, int]] = []  # of the text that no block has been given yet
        events: Any = pyromark.events_with_range(stand_in.decode(), options=pyromark.Options.ENABLE_TABLES)
        for event, place in events:
            if "Text" in event or "Code" in event:
                self._runs.append(run := (place["start"], place["end"]))
                self.code += [run] if "Code" in event else []
            elif event == "Rule":
                self._settle()
                self._add("rule", place["start"])
            elif isinstance(event, dict):
                tag = event.get("Start") or event["End"]
                name = tag if isinstance(tag, str) else next(iter(tag))
                if name not in _KINDS:  # emphasis, or part of a table
                    self._runs.append((place["start"], place["end"]))
                    continue
                self._settle()
                if (kind := _KINDS[name]) and "Start" in event:
                    self._begin(kind, place["start"], tag)
                elif kind:
                    self._finish(place["start"], place["end"])

    def _begin(self, kind: Kind, start: int, tag: Any) -> None:
        fenced = kind == "code" and tag["CodeBlock"] != "Indented"
        opening = _OPENING.match(self.source, start) if fenced or kind == "item" else None
        block = self._add(kind, opening.start(1) if opening else start)
        block.marker = opening[1] if opening else ""
        if fenced:
            block.info = self._lines[block.line - 1].partition(block.marker)[2].strip()
        if kind == "heading":
            block.level = int(tag["Heading"]["level"][1])
        self._open.append(block)

    def _settle(self) -> None:
        """Give the text that has been met to the open block, or else to a new paragraph."""
        if not self._runs:
            return
        runs, self._runs = self._runs, []
        block = self._open[-1] if self._open else None
        if block and block.kind == "code":
            block.text = "".join(self.source[start:end] for start, end in runs)
            return
        start, end = runs[0][0], runs[-1][1]
        start -= self.source[start - 1 : start] == "\\" or start in self._late
        if not block or block.kind == "quote" or (block.kind == "item" and self._line(start) > block.line):
            block = self._add("paragraph", start)
        first, *rest = self.source[start:end].rstrip().split("\n")
        text = "\n".join([first.strip(), *[line.lstrip(" \t>" if block.quoted else " \t").strip() for line in rest]])
        if block.kind == "item" and (box := _BOX.match(first)):
            block.box, text = box[1], text[3:].lstrip(" \t")
        block.text, block.end = text, block.line + len(rest)

    def _finish(self, start: int, end: int) -> None:
        block = self._open.pop()
        if block.kind in ("code", "table", "heading"):
            self._finish_leaf(block, self._line(start + len(self.source[start:end].rstrip()) - 1))
        if block.kind == "code":
            self.code.append((start, end))
        block.end = max(block.end, block.children[-1].end) if block.children else block.end
        while block.parent and block.parent is not (self._open[-1] if self._open else None):
            block.parent.end, block = block.end, block.parent  # those that it joined by its indentation

    def _finish_leaf(self, block: Block, last: int) -> None:
        """`last` is its last line, which may be a fence or an underline."""
        if block.kind == "code":
            block.text = block.text.rstrip()
            below = block.text_line + block.text.count("\n") + bool(block.text)
            block.unclosed = block.is_fenced and not (last >= below and self._lines[last - 1].strip(" \t>"))
        elif block.level and last > block.line:
            if block.end > block.line or not self._is_underline(last, block.text):
                block.kind, block.level = "paragraph", 0
                self._add("rule", self._starts[last - 1])
                return
        elif block.level and not block.text:
            block.kind, block.level = "paragraph", 0
        block.end = last

    def _is_underline(self, line: int, above: str) -> bool:
        """Agents part facts by `---`. It underlines a name with a list below, and all in a note whose title is so."""
        if _UNDERLINE.fullmatch(self._lines[line - 1]):
            return True
        if any(block.level == 1 and block.end > block.line for block in self.outermost[:1]):
            return True
        below = "".join(self._lines[line : line + 2])
        is_name = len(above) <= _LONGEST_NAME and not re.search(r"[.!?:;,。！？：；，]", above)
        return is_name and re.match(MARKER, below) is not None

    def _add(self, kind: Kind, start: int) -> Block:
        line, parent = self._line(start), self._open[-1] if self._open else None
        prefix = self._lines[line - 1][: min(start - self._starts[line - 1], _WIDEST_PREFIX)]
        siblings = parent.children if parent else self.outermost
        # CommonMark wants more than two spaces under "1.", and has let go of an item that is far too deep.
        while kind == "item" and siblings and siblings[-1].kind == "item" and _is_deeper(prefix, siblings[-1].prefix):
            parent, siblings = siblings[-1], siblings[-1].children
        siblings.append(block := Block(kind, line, prefix, parent))
        self.blocks.append(block)
        return block

    def _misleading_margins(self) -> list[tuple[int, int]]:
        """The indentation that made a bullet or a comment pass for code, or for more of the paragraph above it."""
        margins = []
        for block in self.blocks:
            if block.kind != "code" or (not block.is_fenced and _NEVER_CODE.match(self._lines[block.line - 1])):
                lines = self._starts[block.line - (block.kind == "code") : block.line + block.text.count("\n")]
                margins += [found.span(1) for start in lines if (found := _NEVER_CODE.match(self.source, start))]
        return margins

    def _line(self, place: int) -> int:
        return bisect_right(self._starts, place)


def _usual_marker(marker: str) -> str:
    """One of the same length. A year or a port before a full stop numbers no list."""
    if marker[0] in "*+#":
        return marker
    if len(marker) == 1:
        return "-"
    return "1.".zfill(len(marker)) if len(marker) <= 4 or not marker.isascii() else "?" * len(marker)


def _is_deeper(prefix: str, other: str) -> bool:
    return _width(prefix) >= _width(other) + 2


def _width(prefix: str) -> int:
    return len(prefix.replace("\u3000", "  ").expandtabs(4))


def _blank(line: str) -> str:
    return " " * len(line)
