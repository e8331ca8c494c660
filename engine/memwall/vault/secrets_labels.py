"""Secrets whose label stands apart from them: at the head of a table's column, or in the note's title."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from memwall.vault.secrets_rules import (
    KEY_HINTS,
    KEY_LABEL,
    PASSWORD_HINTS,
    PASSWORD_LABEL,
    could_be_key,
    could_be_password,
    is_unmistakable,
)

Span = tuple[int, int, str]  # with the name of its rule
Judge = tuple[str, Callable[[str], bool]]

LABEL_HINTS = (*PASSWORD_HINTS, *KEY_HINTS, "pw")  # every label holds one
_LONGEST_LABEL, _LONGEST_HEADER = 80, 4_000
_VALUE = r"""[ \t*"'`]*+(?P<value>[!#-&(-_a-~]{4,200}?)[ \t\r*"'`]*+"""
# The header, headings and fences above a note's first line of text.
_ABOVE = r"(?:\s*(---|\+\+\+)\w*\n(?:.*\n){0,200}?\1\n)?(?:\s*+(?:#{1,6} .*|```\w*|[\w-]+:: .*)\n){0,9}+\s*+(?:[-*>] )?"


def in_columns(text: str, lowered: str, hints: list[str]) -> Iterator[Span]:
    """In Markdown tables, and in rows that are parted by tabs, commas or semicolons. A head holds one of `hints`."""
    lines, end = text.split("\n"), 0
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    hinted = re.compile("|".join(hints)).search
    for number in [number for number, line in enumerate(lowered.split("\n")) if hinted(line)]:
        separator, width, judges = _header(*lines[number : number + 2]) if number >= end else ("", 0, {})
        for end in range(number + 1, len(lines)) if judges else ():
            cells = _cells(lines[end], separator)
            if separator not in lines[end] or (separator != "|" and len(cells) != width):
                break
            for column, (rule, is_secret) in judges.items():
                found = column < len(cells) and re.compile(_VALUE).fullmatch(lines[end], *cells[column])
                if found and is_secret(found["value"]):
                    yield starts[end] + found.start("value"), starts[end] + found.end("value"), rule


def under_title(text: str, titles: str) -> Iterator[Span]:
    """A value alone on a note's first line, whose label is one of `titles` or the note's own title or heading."""
    above = re.match(_ABOVE, text[:_LONGEST_HEADER])
    if above and (found := re.compile(f"{_VALUE}$", re.M).match(text, above.end())):
        own = re.findall(r"""(?im)^(?:#+ |"?(?:title|name)"? ?[:=]+ ?["']?)(.*?)["', ]*$""", above[0])
        judges = filter(None, map(_judge, [*titles.split("\n"), *own]))
        yield from ((*found.span("value"), rule) for rule, is_secret in judges if is_secret(found["value"]))


def _header(line: str, below: str = "") -> tuple[str, int, dict[int, Judge]]:
    """If a line heads a table: what parts its cells, how many it has, and the columns that may hold secrets."""
    is_markdown = "|" in line and "|" in below and "-" in below and not below.strip(" >|:-\r")
    separator = "|" if is_markdown else next((sign for sign in "\t,;" if sign in line), "")
    heads = [line[start:end].strip(' *`"\r') for start, end in _cells(line, separator)] if separator else []
    if not is_markdown and not all(re.fullmatch(r"[\w-]+(?: [\w-]+)?", head) for head in heads):
        heads = []
    return separator, len(heads), {column: judge for column, head in enumerate(heads) if (judge := _judge(head))}


def _judge(label: str) -> Judge | None:
    """Under `Password` any likely value is one. Under `Password policy` it has to look like nothing else."""
    if len(label) > _LONGEST_LABEL:
        return None
    label = re.sub(r"\s*[(（].*|[\s:：]+$", "", label).replace("-", " ").strip()
    if re.search(rf"(?:{PASSWORD_LABEL}|^(?i:pass|pw))s?$", label):
        return "password", _is_likely
    if re.search(PASSWORD_LABEL, label):
        return "password", lambda value: len(value) >= 8 and is_unmistakable(value)
    if re.search(rf"{KEY_LABEL}s?$", label):
        return "labelled key", lambda value: len(value) >= 16 and could_be_key(value) and "/" not in value[:12]
    return None


def _is_likely(value: str) -> bool:
    """Not a rule of the table, a date, a small number, or a plain word such as `required` or `ask-the-team`."""
    if re.fullmatch(
        r"[\W_]+|\d{4}-\d\d-\d\d|\d{1,5}\D{0,6}|\d+[/.:,][\d/.:,%]+|[A-Za-z][a-z]*(?:[-/][a-z]+)?[.?]?", value
    ):
        return False
    return len(value) >= 6 and could_be_password(value)


def _cells(line: str, separator: str) -> list[tuple[int, int]]:
    """Where each cell starts and ends. A table's outer bars are optional, so they are left out."""
    start = len(line) - len(line.lstrip(" >").removeprefix("|")) if separator == "|" else 0
    edges = [found.start() for found in re.compile(rf"(?<!\\){re.escape(separator)}").finditer(line, start)]
    return list(zip([start, *(edge + 1 for edge in edges)], [*edges, len(line)], strict=True))
