"""What a note's Markdown says: its prose, title, summary and tags, and a line of it without the markup."""

import re
from itertools import groupby, islice

from memwall.text.blocks import Block, parse
from memwall.text.sentences import sentence_ends
from memwall.text.strings import one_line, split_lines

SUMMARY_LENGTH = 160
ADDITION = re.compile(r"^\*\*(\d{4}-\d\d-\d\d):\*\*\s*", re.MULTILINE)  # opens a text that was appended on that day
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}
_WIKILINK = r"!?\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]"
# What Logseq writes under a block for its own use.
_BOOKKEEPING = (
    r"(?m)^[ \t]*(?:(?:collapsed|heading|logseq\.[\w.-]+|card-[\w-]+):: .*"
    r"|id:: [\da-f-]{36}|:LOGBOOK:|CLOCK: \[.*|:END:)$"
)
_UNDERSCORED = r"(?a)(?<![\w`.])__(?![a-z\d_]++(?<=__)|[A-Z\d_]++(?<=__))([^\s_][^\n]{0,200}?)__(?!\w)"  # no `__init__`
_SHORTEST_SUMMARY = 20
_TITLE_WITHIN = 2_000  # characters


def prose(body: str) -> str:
    """The body without comments, embedded data and Logseq's bookkeeping, and its bold in `**`.

    Every line keeps its number.
    """
    if "__" in body:
        body = re.sub(_UNDERSCORED, r"**\1**", body)
    if "::" in body or ":LOGBOOK:" in body:
        body = re.sub(_BOOKKEEPING, "", body)
    if "base64," in body:
        body = re.sub(r"data:[\w/.+-]{1,60};base64,[A-Za-z0-9+/=]+", "", body)
    if max(map(len, body.split()), default=0) >= 200:
        body = re.sub(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200,}={0,2}", "", body)
    return _without_comments(body) if "%%" in body or "<!--" in body else body


def title_of(text: str) -> str:
    """The top heading, if it opens the prose or is the only one: several are sections, not a title."""
    blocks = parse(text).outermost
    tops = [block for block in blocks if block.level == 1]
    return tops[0].text if tops and (tops[0] is blocks[0] or len(tops) == 1) else ""


def without_title(text: str, title: str) -> str:
    """The text less a top heading that opens it and only repeats `title`."""
    for first in parse(text[:_TITLE_WITHIN]).outermost[:1]:
        if first.level == 1 and plain_text(title) == plain_text(first.text):
            return "".join(split_lines(text)[first.end :])
    return text


def first_sentence(text: str) -> str:
    """How the prose begins, as one plain line. A note that is indented throughout is taken for prose, not for code."""
    blocks = parse(text).blocks
    said = [block for block in blocks if block.kind in ("paragraph", "item")]
    indented = (block for block in blocks if block.kind == "code" and not block.marker)
    openings = ((words, block.quoted) for block in said or indented if (words := _opening(block)))
    words, _ = next(openings, ("", False))
    if words.rstrip("*").endswith((":", "：")):
        words += "".join(f" {more}" for more, is_quoted in islice(openings, 1) if is_quoted)
    plain = plain_text(words)
    ends = (end for end in sentence_ends(plain) if end > _SHORTEST_SUMMARY and _is_full_stop(plain, end))
    return one_line(plain[: next(ends, None)], SUMMARY_LENGTH)


def latest_addition(text: str) -> str:
    """The day and first sentence of what was appended last, which may overrule how the note begins."""
    latest = max(ADDITION.finditer(text), key=lambda found: (found[1], found.start()), default=None)
    return f"{latest[1]}: {first_sentence(text[latest.end() :])}" if latest else ""


def inline_tags(text: str) -> list[str]:
    return re.findall(r"#(?<!\S#)([^\W\d][\w/-]{0,60})", parse(text).without_code)


def plain_text(line: str) -> str:
    """A line as it reads, without link syntax and bold marks."""
    return without_markup(re.sub(_WIKILINK, r"\1", line) if "[[" in line else line)


def without_markup(line: str) -> str:
    """Without web addresses and bold marks; wikilinks stay as they were typed."""
    line = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", line) if "](" in line else line
    return re.sub(r"\*\*(?=\S)([^*]+)\*\*", r"\1", line) if "**" in line else line


def without_wikilinks(text: str) -> str:
    """With each wikilink outside code as the words that it shows."""
    document = parse(text)
    return re.sub(_WIKILINK, lambda link: link[0] if document.is_code(link.start()) else link[1], text)


def _opening(block: Block) -> str:
    """Its first few lines of words: not a picture, a row of a table or the head of a callout."""
    stretches = groupby((line.strip()[:600] for line in block.text.split("\n")), _is_prose)
    return next((" ".join(islice(lines, 6)) for is_prose, lines in stretches if is_prose), "")


def _is_prose(line: str) -> bool:
    return not line.startswith(("|", "![", "[!")) and any(map(str.isalnum, line))


def _is_full_stop(text: str, end: int) -> bool:
    return not re.match("[;；]|[.!?] [a-z]", text[end - 1 : end + 2])


def _without_comments(body: str) -> str:
    pieces, position, unclosed = [], 0, set()
    for opening in re.finditer(r"%%|<!--", parse(body).without_code):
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
