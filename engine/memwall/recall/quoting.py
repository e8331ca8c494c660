"""How a note reads in an agent's context: as one line, or in full."""

import re
from collections.abc import Sequence

from memwall.catalog import Note
from memwall.catalog.weights import RECALL_TOKENS
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.strings import caseless, one_line, printable
from memwall.text.tokens import estimate_tokens

_SUMMARY_LENGTH = 110
_LINE_TOKENS = 80
_ALIKE = 24  # letters
_FRAMING_TAG = r"(?i)<(?=/?(?:system|developer|user)[-_]\w|/?h[12]>|!--(?![^<]*-->))"


def as_line(note: Note) -> str:
    summary = one_line(note.summary, _SUMMARY_LENGTH) if note.lesson == note.summary else note.lesson
    stem = caseless(note.path.rpartition("/")[2][:-3])
    if note.entry:
        return _entry_line(note, summary)
    # A title that the path spells out, or that the summary starts with, would be paid for twice.
    repeats = _letters(stem).endswith(_letters(note.title)) or _letters(summary).startswith(_letters(note.title))
    words = ": ".join(filter(None, ("" if repeats else note.title, summary)))
    return without_tags(f"- {_path(note)}{' — ' if words else ''}{words}")


def in_full(note: Note, body: str) -> str:
    """A note under a heading, without comments or its title. It cannot pass for a section or hide what follows."""
    prose = re.sub("[\u2028\u2029]", " ", printable(markdown.prose(body)))
    if fits_a_line(note, body):
        return _entry_line(note, one_line(markdown.plain_text(prose.strip().replace("\n", "; "))))
    prose = _without_own_heading(prose, note.title) if note.entry else prose
    text = _contained(prose.strip(), note.title) or _contained(note.summary, "")
    titled = _letters(note.title) == _letters(note.path.rpartition("/")[2][:-3])
    return without_tags(f"### {'' if titled else note.title + ' — '}{_path(note)}\n{text}".rstrip())


def fits_a_line(note: Note, body: str) -> bool:
    """Whether it is an entry of a few plain words, which a heading of its own would only repeat."""
    is_short = bool(note.entry) and note.tokens <= _LINE_TOKENS
    return is_short and [block.kind for block in parse(markdown.prose(body)).blocks] in (["paragraph"], ["item"])


def _without_own_heading(prose: str, title: str) -> str:
    document = parse(prose)
    own = [block for block in document.outermost[:1] if block.level and title in markdown.plain_text(block.text)]
    return document.source(own[0].end + 1, len(document.lines)) if own else prose


def as_recalled(note: Note, body: str, taught: Sequence[str], passage: str = "", line: int = 0) -> str:
    """All of a short memory. Of a long one its lesson, or failing that its line and the `passage` that matched."""
    if note.tokens <= RECALL_TOKENS:
        return in_full(note, body)
    if taught:
        latest = markdown.latest_addition(markdown.prose(body))
        return in_full(
            note, _within(RECALL_TOKENS - estimate_tokens(f"{note.title}{note.path}{latest}"), [latest, *taught])
        )
    return f"{as_line(note)}\n  line {line}: {without_tags(one_line(passage, 400))}" if passage else as_line(note)


def as_rule_of_a_case(rule: Note, body: str) -> str:
    """A rule's line. A bare checklist is only named, since its first point is the lesson of some other case."""
    opening = next((block for block in parse(markdown.prose(body)).outermost if not block.level), None)
    is_checklist = opening is not None and opening.kind == "item" and not rule.entry
    return without_tags(_path(rule)) if is_checklist else as_line(rule).removeprefix("- ")


def _within(tokens: int, parts: list[str]) -> str:
    """The blocks that each part begins with. They take turns, so that a long fix leaves room for its prevention."""
    blocks = [
        ["\n" * (block.kind == "paragraph") + document.source(block.line, block.end) for block in document.outermost]
        for document in map(parse, parts)
    ]
    kept: list[list[str]] = [[] for _ in parts]
    for turn in range(max(map(len, blocks))):
        for some, taken in zip(blocks, kept, strict=True):
            if len(taken) == turn < len(some):
                text = some[turn] if turn or estimate_tokens(some[0]) < tokens else one_line(some[0], max(tokens, 2))
                taken += [text] if estimate_tokens(text) < tokens else []
                tokens -= estimate_tokens(text) + 1 if len(taken) > turn else 0
    said = (
        "\n".join(taken).lstrip("\n") + (" …" if len(taken) < len(some) and taken[-1][-1] != "`" else "")
        for some, taken in zip(blocks, kept, strict=True)
        if taken
    )
    return "\n\n".join(said)


def without_tags(text: str) -> str:
    """Put a space into each tag that could end a host's wrapper, make a heading, or hide what follows it."""
    return re.sub(_FRAMING_TAG, "< ", text)


def _entry_line(note: Note, words: str) -> str:
    """An entry's title is mostly how it begins, after the subject of its heading. Only what the words lack is added."""
    about, _, rest = note.title.rstrip("…").partition(": ")
    said = _letters(words)
    lead = (
        ""
        if _letters(note.title)[:_ALIKE] in said
        else about
        if rest and _letters(rest)[:_ALIKE] in said
        else note.title
    )
    return without_tags(f"- {_path(note)} — {': '.join(filter(None, (lead, words)))}")


def _contained(text: str, title: str) -> str:
    """The text with its headings below ours, its rulers apart from the line above, and its fences closed."""
    document = parse(text)
    lines = [f"{line}\n" for line in document.lines]
    for block in document.blocks:
        if block.kind == "heading":
            is_title = block.level == 1 and markdown.plain_text(block.text) == title
            lines[block.end - 1] = ""
            lines[block.line - 1] = "" if is_title else f"{block.prefix}#### {block.text}\n"
        elif block.kind == "rule" and document.source(block.line - 1, block.line - 1).strip():
            lines[block.line - 1] = "\n" + lines[block.line - 1]
        elif block.is_fenced:
            lines[block.line - 1] = lines[block.line - 1].replace("•", "-")  # so that any reader sees it open
            lines[block.end - 1] += f"{block.closing_fence}\n" * block.unclosed
    return "".join(lines).strip("\n")


def _path(note: Note) -> str:
    """The note's path on one line. Spaces are kept as they are, since the agent has to type it back."""
    return printable(note.path).replace("\n", " ")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, caseless(text)))
