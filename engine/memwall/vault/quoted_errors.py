"""The errors that a memory has met: those that it quotes, and the sentences in which it tells of one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import Block, parse
from memwall.text.error_messages import FAILURE_SIGNS, complains, error_codes, error_words
from memwall.vault.note import Reading

_READ, _LONGEST = 100_000, 2_000  # characters, of a memory and of a line or paragraph
_MOST_QUOTES, _MOST_WORDS = 200, 120
_FULL = 5  # words
# Each choice begins with a plain character, so that the search can skip to it.
_QUOTED = r"""``*([^`]+)`+|"([^"]+)"|“([^”]+)”|「([^」]+)」|'(?<!\w')([^']+)'(?!\w)"""
_NO_MESSAGE = re.compile(r"""\s*(?:[$%>❯#]+ |//|at \S+.*:\d+|File ".*", line \d|from \S+:\d+)""")  # prompts and frames
_OUTPUT_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "console", "log", "output")


class Quote(NamedTuple):
    words: tuple[str, ...]  # three or more, or a code alone
    end: int  # the line of the body on which its block ends; 0 in the header
    verbatim: bool  # it is all message, with none of its writer's words


def quoted_errors(reading: Reading) -> list[Quote]:
    """A log or the library is long and seldom asked, so there only what is quoted counts."""
    is_memory = reading.kind not in ("note", "daily")
    found: dict[tuple[str, ...], Quote] = {}
    for text, end, verbatim in _candidates(reading, is_memory):
        words = tuple(error_words(text[:_LONGEST])[:_MOST_WORDS])
        found.setdefault(words, Quote(words, end, verbatim))
    codes = error_codes("\n".join([reading.title, *reading.symptoms, reading.body[:_READ]])) if is_memory else ()
    quotes = [quote for quote in found.values() if len(quote.words) >= 3]
    return [*(Quote((code,), 0, True) for code in sorted(codes)), *quotes][:_MOST_QUOTES]


def _candidates(reading: Reading, with_sentences: bool) -> Iterator[tuple[str, int, bool]]:
    for symptom in (line for stated in reading.symptoms for line in stated.splitlines()):
        yield from ((text, 0, True) for text in _quoted_in(symptom) if complains(text))
        yield symptom, 0, True
    for stated in {reading.title, reading.details.fields.get("description", "")}:
        yield from _in_prose(stated, 0, with_sentences)
    leads_in = False
    for block in parse(markdown.prose(reading.body[:_READ])).blocks:
        if block.kind == "code":
            yield from ((line, block.end, True) for line in _messages(block, leads_in))
        elif block.text:
            for text in block.text.splitlines() if block.kind == "table" else [block.text]:
                yield from _in_prose(text, block.end, with_sentences)
        is_lead = bool(block.level) or block.text.rstrip("* ").endswith((":", "："))
        leads_in = (
            block.kind != "code" and is_lead and complains(block.text[-80:], (*FAILURE_SIGNS, "symptom", "fails"))
        )


def _in_prose(text: str, end: int, with_sentences: bool) -> Iterator[tuple[str, int, bool]]:
    text = text.replace("\n", " ")
    yield from ((each, end, True) for each in _quoted_in(text) if complains(each))
    if with_sentences and complains(text):
        yield text, end, False


def _messages(block: Block, follows_talk_of_an_error: bool) -> list[str]:
    """Output that is introduced as an error is one, whatever its words.

    Beside a full message, a short line is the tool's way of signing off, which it has after any error.
    """
    is_error = follows_talk_of_an_error and block.info.strip().lower() in _OUTPUT_LANGUAGES
    lines = [line[:_LONGEST] for line in block.text.splitlines()] if is_error or complains(block.text) else []
    said = [
        line
        for number, line in enumerate(lines)
        if (complains(line, FAILURE_SIGNS) if _NO_MESSAGE.match(line) else complains(line) or (is_error and number < 3))
    ]
    full = [line for line in said if len(error_words(line)) >= _FULL]
    return full if any(complains(line, FAILURE_SIGNS) for line in full) else said


def _quoted_in(text: str) -> list[str]:
    """Less the many that are a single name."""
    quoted = (found[found.lastindex or 0] for found in re.finditer(_QUOTED, text[:_LONGEST]))
    return [each for each in quoted if " " in each or "_" in each or not each.isascii()]
