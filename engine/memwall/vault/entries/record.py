"""An entry taken apart: its own heading, its words, and the fields that it states."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.labels import label_of, role_of
from memwall.text.strings import caseless
from memwall.vault.entries.cutting import Piece
from memwall.vault.entries.headings import BOLD_TITLE, read_heading
from memwall.vault.entries.units import cells

_MOST_LINES = 400
# A line may only be the wrapped end of a field, and a formatter may have joined several fields into one line.
_NEW_FIELD = r"\n(?=(?:\S{1,20}[ \xa0]){0,3}\S{1,20}(?::[ \xa0]|：))|\s(?=\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*[:：]))"


class Field(NamedTuple):
    role: str
    name: str  # in lower case
    value: str


class Record(NamedTuple):
    piece: Piece
    heading: str  # that it begins with, if any
    text: str  # the rest, less comments
    fields: list[Field]  # on labelled lines, under headings, or in the cells of its row
    remarks: dict[str, str]  # the keys of a comment such as `<!-- observed: 2026-01-05 | status: active -->`

    def values(self, *roles: str) -> list[str]:
        return [field.value for role in roles for field in self.fields if field.role == role]

    def stated(self, name: str) -> str:
        """The value of a field or a remark, as a word in lower case."""
        values = (field.value for field in self.fields if field.name == name)
        return caseless(self.remarks.get(name) or next(values, "")).strip("*`. ")


def record_of(piece: Piece, prose: str) -> Record:
    heading, text = "", prose
    for first in parse(prose).outermost[:1] if piece.is_section else ():
        heading, text = markdown.plain_text(first.text), "\n".join(prose.split("\n")[first.end :])
    if (bold := re.match(f"{BOLD_TITLE}\n", prose)) and read_heading(bold[1]).kind:
        heading, text = bold[1], prose[bold.end() :]
    if piece.columns:
        named = zip(piece.columns, cells(prose), strict=False)
        fields = [Field(role_of(name), caseless(name), value) for name, value in named]
    else:
        fields = list(_labelled(prose))
    return Record(piece, heading, text.strip(), [field for field in fields if field.value], _remarks(piece.text))


def _labelled(prose: str) -> Iterator[Field]:
    blocks = [block for block in parse(prose).blocks[:_MOST_LINES] if block.kind in ("heading", "paragraph", "item")]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        below = following.text if following and following.kind != "heading" else ""
        if block.kind == "heading":
            yield from [Field(role, caseless(block.text), below)] if (role := role_of(block.text)) else []
            continue
        for line in re.split(_NEW_FIELD, block.text)[:_MOST_LINES]:
            role, name, value = label_of(line)
            yield from [Field(role, caseless(name), value.strip().rstrip("*") or below)] if role else []


def _remarks(text: str) -> dict[str, str]:
    comments = re.findall(r"<!--([^\n]{0,300}?)-->", parse(text).without_code) if "<!--" in text else ()
    pairs = (pair for comment in comments for pair in re.findall(r"\b(\w+) ?[:：]([^|,;｜，；]+)", comment))
    return {key.lower(): value.strip() for key, value in pairs}
