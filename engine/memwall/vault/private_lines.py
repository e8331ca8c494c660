"""Lines that may be a header's `private: true`, wherever a slip or a merge has left them."""

import re
from collections.abc import Mapping

from memwall.text.blocks import parse
from memwall.vault.records import ANY_AGENT_WORDS, NO, NOTHING, SECRET_SENSITIVITIES, YES

_KEYS = ("private", "sensitivity", "agent_scope")
_KEY = rf"""(?<![\w-])({"|".join(_KEYS)})["'*]{{0,2}}"""
_SETTING = re.compile(_KEY + r"(?:[ \t]*+([:=：]+)|[ \t])[ \t]*+(?=(.{0,80}))", re.I)
_BEFORE_KEY = re.compile(r"[\s\ufeff\u200b]*+(?:(?:[-—+;]{3,}|<!--)[ \t]*+)?[{\"']{0,2}")
_FENCE = re.compile(r"[\s\ufeff\u200b]*+(?:[-–—]{2,}|—|\+{3,}|;;;|\.\.\.|= yaml =|[<=>|]{7}.*)[ \t]*+\w{0,4}\s*+$")
_WRAPPING = re.compile(r"(?i)\s*+(?:`{3,}|~{3,}) ?(?:ya?ml|toml|markdown|md)\s*+$")  # as a model wraps what it writes
_HEADER_LINE = re.compile(r"[\s{}]|[\"']?[\w.-]+[\"']?[ \t]*[:=：]|- |\[\w+\]$|<!--$")


def says_private(fields: Mapping[str, object]) -> bool:
    last = {key.strip().casefold(): str(value) for key, value in fields.items()}
    return any(_is_claim(key, last[key], loosely=True) for key in ("private", "sensitivity") if key in last)


def in_header(block: str, damaged: bool) -> int:
    """The first line of a header, from 1, that may say private; else 0. In a damaged header, it may stand anywhere."""
    for number, line in enumerate(_lines(block), 1):
        for found in (each for each in _SETTING.finditer(line) if each[1].lower() != "agent_scope"):  # that is read
            is_key = damaged or _BEFORE_KEY.fullmatch(line, 0, found.start())
            is_cut_off = damaged and found[2] and not found[3].strip() and found[1].lower() == "private"
            if is_key and (is_cut_off or _is_claim(found[1], found[3], loosely=bool(found[2]))):
                return number
    return 0


def in_body(body: str, has_header: bool) -> int:
    """The first line of a body, from 1, that says private and looks like part of a header; else 0.

    Such a line holds nothing else, stands outside code, and has only keys between it and a fence, a merge's marker or
    the top. A Logseq property needs no fence. Under a fence at the very top, any value but a plain no counts.
    """
    lines = _lines(body)
    if not lines:
        return 0
    opening = range(0) if has_header else _first_paragraph(lines)
    if opening and (_FENCE.match(lines[opening[0]]) or _WRAPPING.match(lines[opening[0]])):
        fenced = (at + 1 for at in opening if (found := _setting(lines[at])) and _is_claim(found[1], found[3], True))
        if number := next(fenced, 0):
            return number
    claims = [(at, found) for at, line in enumerate(lines) if (found := _setting(line))]
    claims = [(at, found) for at, found in claims if _is_claim(found[1], found[3], loosely=False)]
    if not claims:
        return 0
    code = [block for block in parse("\n".join(lines)).blocks if block.kind == "code" and not block.unclosed]
    examples = (block for block in code if block.is_fenced or block.line - 1 not in opening)
    shown = {at for block in examples for at in range(block.line - 1, block.end)}
    placed = _reached(lines, range(len(lines)), True) | _reached(lines, range(len(lines) - 1, -1, -1), False)
    return next((at + 1 for at, found in claims if at not in shown and (at in placed or found[2] == "::")), 0)


def _lines(text: str) -> list[str]:
    """None at all, unless one of the keys is in the text."""
    return re.split(r"\r\n?|\n", text) if any(map(text.lower().__contains__, _KEYS)) else []


def _setting(line: str) -> re.Match[str] | None:
    """The key and value, if the line starts with them."""
    found = _SETTING.search(line)
    if found and found[2] == "::" and re.fullmatch(r"\s*+[-*] ", line[: found.start()]):
        return found
    return found if found and found[2] and _BEFORE_KEY.fullmatch(line, 0, found.start()) else None


def _is_claim(key: str, value: str, loosely: bool) -> bool:
    """Loosely, whatever is not a no is a yes."""
    word = re.split(r"\s#|,|-->|---", value)[0].strip(" \t\"'[]}#").casefold()
    if key.lower() == "sensitivity":
        return word in SECRET_SENSITIVITIES
    if key.lower() == "agent_scope":
        return bool(word) and word not in ANY_AGENT_WORDS
    return word not in NO | NOTHING if loosely else word in YES and not re.search(r",\s*\w", value)


def _first_paragraph(lines: list[str]) -> range:
    start = next(at for at, line in enumerate(lines) if line.strip())
    return range(start, next((at for at in range(start, len(lines)) if not lines[at].strip()), len(lines)))


def _reached(lines: list[str], order: range, downwards: bool) -> set[int]:
    """The lines that only header-like ones part from a fence. Going down, the top is a fence, and blank lines pass."""
    reached, is_open = set(), downwards
    for at in order:
        line = lines[at]
        if is_open:
            reached.add(at)
        if not line.strip():
            is_open = is_open and downwards
        elif _FENCE.match(line):
            is_open = True
        elif line.startswith("#"):  # a comment, or a heading with keys right under it
            is_open = is_open and any(map(str.strip, lines[at + 1 : at + 2]))
        else:
            is_open = is_open and bool(_HEADER_LINE.match(line))
    return reached
