"""A text as the statements that it makes: sentences, list items and lines of code, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.strings import nfc
from memwall.writing.reconcile.wording import is_value, keys, root, topic

_MARKER = re.compile(
    r"\s*(?:>(?!=|\s*\d+[^\d.)])\s*)*(?:(?P<heading>#{1,6})\s+|(?P<item>[-*+]|\d{1,3}[.)])\s+)?(?P<time>\d\d:\d\d )?"
)
_SENTENCE_END = re.compile(r"(?<=[。！？；])|(?<=[.!?;])(?<!\b\w\.)(?<!\b[A-Z][a-z]\.)\s+")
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
        """What it is about, whatever values it gives."""
        values = {root(key) for key in self.keys if is_value(key)}
        if not values:
            return self.topic
        return frozenset(term for term in self.topic - values if term.isascii() or values.isdisjoint(term))


def addition(day: str, text: str) -> str:
    """`text` as it is appended to a note on `day`."""
    return f"**{day}:**" + ("\n\n" if re.search(r"\n|^(?:[-*+>|]|#+|\d+[.)]) ", text) else " ") + text


def statements(text: str, first_line: int = 1) -> list[Statement]:
    found: list[Statement] = []
    denied = added = False
    for number, role, block in _blocks(nfc(re.sub(r"~~[^~\n]+~~", "", text) if "~~" in text else text)):
        if dated := markdown.ADDITION.match(block):
            block, added, denied = block[dated.end() :], True, False
        for sentence in _SENTENCE_END.split(block) if role == "prose" else [block]:
            if said := keys(sentence):
                part = _role(sentence) if role == "prose" else role
                about = topic(keys(readable(sentence)) if "](" in sentence or "![[" in sentence else said)
                line = first_line + number - 1
                written = sentence.rstrip() if role == "code" else sentence.strip()  # indentation is part of code
                found.append(Statement(written, line, said, about, part, denied and part != "frame", added))
                denied = _denies(said) if part == "frame" else denied
    return found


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
    """A long heading is a sentence of its own, and its "not" says nothing of what follows."""
    return (len(said) <= 5 and not _DENIALS.isdisjoint(said)) or "".join(said).startswith(_CHINESE_DENIALS)


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Paragraphs and list items with their wrapped lines joined: (first line, role, text)."""
    start, pending = 0, list[str]()
    for number, line, in_fence in markdown.lines(text):
        marker = _MARKER.match(line)
        assert marker
        rest = line[marker.end() if marker["item"] or not marker["time"] else marker.start("time") :].strip()
        continues = rest and not (in_fence or marker["heading"] or marker["item"]) and _wraps(pending, rest)
        if pending and not continues:
            yield start, "prose", " ".join(pending)
            pending = []
        if in_fence:
            if not line.lstrip().startswith(("```", "~~~")):
                yield number, "code", line
        elif marker["heading"]:
            yield number, "title" if marker["heading"] == "#" else "frame", rest
        elif rest:
            start = start if pending else number
            pending.append(rest)
    if pending:
        yield start, "prose", " ".join(pending)


def _wraps(above: list[str], line: str) -> bool:
    """Whether `line` goes on from the one above. Notes often hold one fact a line, with no full stop."""
    return bool(above) and (line[0].islower() or len(above[-1]) > 60) and not above[-1].endswith(("|", ":", "："))
