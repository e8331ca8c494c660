"""The little that memwall needs to know of Markdown: fences, comments, headings and the first sentence."""

import re
from collections.abc import Iterator

from memwall.text.strings import one_line

_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+\. +)?(`{3,}|~{3,})(.*)")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}
SUMMARY_LENGTH = 160
ADDITION = re.compile(r"^\*\*(\d{4}-\d\d-\d\d):\*\*\s*", re.MULTILINE)  # opens a text that was appended on that day


def lines(body: str) -> Iterator[tuple[int, str, bool]]:
    """Each line's number (from 1), its text, and whether it belongs to a code fence (the fence's own lines do)."""
    fence = ""
    for number, line in enumerate(body.split("\n"), 1):
        found = _FENCE.match(line) if "```" in line or "~~~" in line else None
        if fence:
            yield number, line, True
            if found and found[1].startswith(fence) and not found[2].strip():
                fence = ""
        else:
            if found and not (found[1][0] == "`" and "`" in found[2]):
                fence = found[1]
            yield number, line, bool(fence)


def prose(body: str) -> str:
    """The body without comments and embedded data. Every line keeps its number."""
    if "base64," in body:
        body = re.sub(r"data:[\w/.+-]{1,60};base64,[A-Za-z0-9+/=]+", "", body)
    body = re.sub(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200,}={0,2}", "", body)
    return _without_comments(body) if "%%" in body or "<!--" in body else body


def heading(line: str) -> tuple[int, str] | None:
    """A heading's level and text."""
    found = _HEADING.match(line)
    if not found:
        return None
    text = found[2].rstrip()
    bare = text.rstrip("#")
    return len(found[1]), bare.rstrip() if bare.endswith((" ", "\t")) else text


def title_of(text: str) -> str:
    """The top heading, if it opens the prose or is the only one: several are sections, not a title."""
    content = [(line, fenced) for _, line, fenced in lines(text) if line.strip()]
    tops = [
        (place, found[1])
        for place, (line, fenced) in enumerate(content)
        if not fenced and (found := heading(line)) and found[0] == 1
    ]
    return tops[0][1] if tops and (tops[0][0] == 0 or len(tops) == 1) else ""


def first_sentence(text: str) -> str:
    """How the prose begins, as one plain line."""
    paragraph: list[str] = []
    for _, line, fenced in lines(text):
        line = line.strip()[:600]
        is_prose = not fenced and not heading(line) and not line.startswith(("|", "![", "> [!"))
        marker = re.match(r"(?:>\s*)*(?:(?:[-*+]|\d+[.)])\s+(?:\[.\]\s+)?)?", line)
        words = line[marker.end() :] if marker else line
        is_prose = is_prose and any(character.isalnum() for character in words)
        if paragraph and (not is_prose or words != line.lstrip("> ") or len(paragraph) > 5):
            break
        if is_prose:
            paragraph.append(words)
    plain = plain_text(" ".join(paragraph))
    end = re.search(r"(?<=.{20})(?:[.!?](?= [^a-z])|[。！？])", plain)
    return one_line(plain[: end.end()] if end else plain, SUMMARY_LENGTH)


def latest_addition(text: str) -> str:
    """The day and first sentence of what was appended last, which may overrule how the note begins."""
    latest = max(ADDITION.finditer(text), key=lambda found: (found[1], found.start()), default=None)
    return f"{latest[1]}: {first_sentence(text[latest.end() :])}" if latest else ""


def plain_text(line: str) -> str:
    """A line as it reads, without link syntax and bold marks."""
    return without_markup(re.sub(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", line))


def without_markup(line: str) -> str:
    """Without web addresses and bold marks; wikilinks stay as they were typed."""
    line = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", line)
    return re.sub(r"\*\*(?=\S)([^*]+)\*\*", r"\1", line)


def without_code(line: str) -> str:
    """The line with its code spans turned to spaces."""
    return re.sub(r"``[^`]+``|`[^`]+`", lambda span: " " * len(span[0]), line) if "`" in line else line


def _without_comments(body: str) -> str:
    visible = "\n".join(" " * len(line) if fenced else without_code(line) for _, line, fenced in lines(body))
    pieces, position, unclosed = [], 0, set()
    for opening in re.finditer(r"%%|<!--", visible):
        if opening.start() < position or opening[0] in unclosed:
            continue
        closing = _COMMENT_ENDS[opening[0]]
        end = body.find(closing, opening.end())
        if end < 0:  # never closed: more likely a stray sign than a wish to hide the rest
            unclosed.add(opening[0])
            continue
        pieces += [body[position : opening.start()], "\n" * body.count("\n", opening.start(), end)]
        position = end + len(closing)
    return "".join([*pieces, body[position:]])
