"""A text as the statements that it makes: sentences, list items and lines of code, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import Block, parse
from memwall.text.sentences import sentences
from memwall.text.strings import nfc
from memwall.writing.reconcile.wording import is_value, keys, root, topic

_COMPARISON = re.compile(r"=|\d+[^\d.)]")  # after it, `>` means "more than", and opens no quotation
_DAY = r"\d{4}[-/.]\d\d[-/.]\d\d(?: \d\d:\d\d)?"
_STAMP = rf"^[\[(（*]{{0,3}}{_DAY}[\])）*:：]{{0,4}}[ \t]*(?:[-–—|] )?|[ \t]*[(（]{_DAY}[)）]$"
_DENIALS = frozenset({"not", "never", "avoid", "wrong", "bad", "outdated", "rejected", "không", "đừng", "tránh", "sai"})
_CHINESE_DENIALS = ("不要", "不能", "不可", "禁止", "避免", "切勿", "错误做法")


class Statement(NamedTuple):
    """`role` is "prose", "code", "title", "pointer" (only links) or "frame" (a heading or a lead-in)."""

    text: str
    line: int
    keys: tuple[str, ...]
    topic: frozenset[str]
    role: str = "prose"
    denied: bool = False  # it stands under a frame such as "Never:"
    added: bool = False  # it was appended to the note later, so it overrules what stands above

    @property
    def shape(self) -> frozenset[str]:
        """Its topic without the values that it gives."""
        values = {root(key) for key in self.keys if is_value(key)}
        if not values:
            return self.topic
        return frozenset(term for term in self.topic - values if term.isascii() or values.isdisjoint(term))


def addition(day: str, text: str) -> str:
    """`text` as it is appended to a note on `day`."""
    is_plain = "\n" not in text and all(block.kind == "paragraph" for block in parse(text).blocks)
    return f"**{day}:**" + (" " if is_plain else "\n\n") + text


def statements(text: str, first_line: int = 1) -> list[Statement]:
    found: list[Statement] = []
    denied = added = False
    for number, role, block in _blocks(nfc(re.sub(r"~~[^~\n]+~~", "", text) if "~~" in text else text)):
        if dated := markdown.ADDITION.match(block):
            block, added, denied = block[dated.end() :], True, False
        for sentence in map(str.strip, sentences(block)) if role == "prose" else [block]:
            if said := keys(sentence):
                part = _role(sentence) if role == "prose" else role
                about = topic(keys(readable(sentence)) if "](" in sentence or "![[" in sentence else said)
                line = first_line + number - 1
                written = sentence.rstrip()  # indentation is part of code
                found.append(Statement(written, line, said, about, part, denied and part != "frame", added))
                denied = _denies(said) if part == "frame" else denied
    return found


def without_stamp(entry: str) -> str:
    """An entry without the date at its start or its end, which says when it was written and is no part of its fact."""
    return re.sub(_STAMP, "", entry, count=1)


def readable(text: str) -> str:
    """`text` without its pictures and the addresses behind its links."""
    return re.sub(r"!\[\[[^\]]{0,300}\]\]|!\[[^\]]{0,300}\]\([^)]{0,2000}\)|(?<=\])\([^)]{0,2000}\)", "", text)


def _role(sentence: str) -> str:
    if sentence.rstrip("* ").endswith((":", "：")):
        return "frame"
    if sentence.lower().startswith(("see ", "(see ", "参见", "详见", "参考", "xem ")):
        return "pointer"
    if "[" not in sentence and not sentence.startswith("http"):
        return "prose"
    unlinked = re.sub(r"^\w+::|\[\[[^\]]{0,300}\]\]|\[[^\]]{0,300}\]\([^)]{0,2000}\)|https?://\S+", "", sentence)
    return "prose" if any(map(str.isalpha, unlinked)) else "pointer"


def _denies(said: tuple[str, ...]) -> bool:
    """Whether a heading or lead-in negates what follows. In a long one, a `not` belongs to its own sentence."""
    return (len(said) <= 5 and not _DENIALS.isdisjoint(said)) or "".join(said).startswith(_CHINESE_DENIALS)


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Headings, lines of code, and lines of prose with those that they wrap onto: (first line, role, text)."""
    document = parse(text)
    for block in document.blocks:
        if block.kind == "heading":
            yield block.line, "title" if block.level == 1 else "frame", block.text
        elif block.kind == "code":
            yield from ((number, "code", line) for number, line in enumerate(block.text.split("\n"), block.text_line))
        else:
            joined: list[tuple[int, list[str]]] = []
            for number, line in _prose_lines(block, document.lines):
                if joined and _wraps(joined[-1][1][-1], line):
                    joined[-1][1].append(line)
                else:
                    joined.append((number, [line]))
            yield from ((number, "prose", " ".join(lines)) for number, lines in joined)


def _prose_lines(block: Block, written: list[str]) -> Iterator[tuple[int, str]]:
    """A block's lines, with a checkbox or a `>` that is part of the fact, and without a log item's time."""
    text = re.sub(r"^\d\d:\d\d ", "", block.text) if block.kind == "item" else block.text
    for number, line in enumerate((f"[{block.box}] {text}" if block.box else text).split("\n"), block.line):
        if block.quoted and _COMPARISON.match(line):
            margin = written[number - 1].rpartition(line)[0]
            line = "".join(margin.rpartition(">")[1:]).lstrip() + line
        if line:
            yield number, line


def _wraps(above: str, line: str) -> bool:
    """Whether `line` goes on from the one above. Notes often hold one fact a line, with no full stop."""
    return (line[0].islower() or len(above) > 60) and not above.endswith(("|", ":", "："))
