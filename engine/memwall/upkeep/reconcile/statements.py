"""A text as the statements that it makes: sentences, list items and lines of code, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.upkeep.reconcile.wording import NEGATIONS, keys, topic
from memwall.vault import markdown
from memwall.vault.text import nfc

_MARKER = re.compile(r"\s*(?:>\s*)*(?:(?P<heading>#{1,6})\s+|(?P<item>[-*+]|\d{1,3}[.)])\s+)?(?P<time>\d\d:\d\d )?")
_ADDITION = re.compile(r"\*\*\d{4}-\d\d-\d\d:\*\*\s*")
_SENTENCE_END = re.compile(r"(?<=[。！？；])|(?<=[.!?;])(?<!\b\w\.)(?<!\b[A-Z][a-z]\.)\s+")
_STRUCK = re.compile(r"~~[^~\n]+~~")
_DENIALS = NEGATIONS | {"wrong", "bad", "old", "outdated", "rejected", "错", "sai"}


class Statement(NamedTuple):
    """`role` is "prose", "code", "title", or "frame" for a heading or lead-in, which a template may have supplied."""

    text: str
    line: int
    keys: tuple[str, ...]
    topic: frozenset[str]
    role: str = "prose"
    denied: bool = False  # it stands under a frame such as "Never:"
    added: bool = False  # it was appended to the note later, so it overrules what stands above


def addition(day: str, text: str) -> str:
    """`text` as it is appended to a note on `day`."""
    return f"**{day}:**" + ("\n\n" if "\n" in text else " ") + text


def statements(text: str, first_line: int = 1) -> list[Statement]:
    found: list[Statement] = []
    denied = added = False
    for number, role, block in _blocks(_STRUCK.sub("", nfc(text))):
        if dated := _ADDITION.match(block):
            block, added, denied = block[dated.end() :], True, False
        for sentence in _SENTENCE_END.split(block) if role == "prose" else [block]:
            if said := keys(sentence):
                frames = role == "frame" or (role == "prose" and sentence.rstrip("* ").endswith((":", "：")))
                line = first_line + number - 1
                part = "frame" if frames else role
                found.append(Statement(sentence.strip(), line, said, topic(said), part, denied and not frames, added))
                denied = _denies(said) if frames else denied
    return found


def _denies(said: tuple[str, ...]) -> bool:
    return not _DENIALS.isdisjoint(said)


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
                yield number, "code", line.strip()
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
