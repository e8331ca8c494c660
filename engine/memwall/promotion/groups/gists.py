"""The words of a note that say what it is about."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.boilerplate import shared, without_boilerplate
from memwall.text.phrases import Run, is_fragment, runs, stem
from memwall.text.strings import nfc

# A note's subject shows early, and a cap keeps the cost of a huge one flat.
_CHARACTERS_READ = 2400
_TITLE_WEIGHT = 3.0
_CODE_WEIGHT = 0.5
_BRIEF = 20  # terms
_LANGUAGE_MENTIONS = 6  # a fence's language says more than any one word inside it
_REMEMBERED = 1024  # audit, groups and drafts each read the same cases again after every change

_NOT_WORDS = re.compile(r"\[redacted\]|!\[\[[^\]\n]*\]\]|!\[[^\]\n]*\]|(?<=\])\([^)\n]*\)|\w+://\S+|</?[a-z][^>\n]*>")
_SITE = re.compile(r"://(?:www\.)?([\w.-]+)\.\w+")
_WIKILINK_FOLDER = re.compile(r"(?<=\[\[)[^\]\n]*[/|]")
_CODE_SPAN = re.compile(r"`[^`\n]+`")
_MOMENT = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d/\d\d?/\d{4}|\d:\d\d")
_LETTERS = re.compile(r"[^\W\d_]+")
_SERIES = 3  # notes
_OPENING_LINES = 3

Lines = tuple[str, ...]


class Gist(NamedTuple):
    title: list[Run]
    prose: list[Run]
    weights: dict[str, float]  # each stem, and how much of the note is about it
    boilerplate: float = 0.0  # the share of the note that other notes have too
    tags: Lines = ()
    heading: str = ""  # the title; where that is a template's, the first line that is the note's own
    text: str = ""  # as much of it as was read

    def stresses(self, term: str) -> bool:
        """Whether the term is in the title, comes up as often as that is worth, or is one of very few."""
        return term in self.weights and (len(self.weights) <= _BRIEF or self.weights[term] >= _weight(_TITLE_WEIGHT))


class _Parts(NamedTuple):
    prose: Lines  # the title first
    fenced: Lines  # each block of code
    inline: Lines  # code spans and sites
    headings: frozenset[int]  # their places in the prose


def gists(notes: Iterable[tuple[str, str]], tags: Iterable[Sequence[str]] = ()) -> list[Gist]:
    """The gist of each (title, Markdown body), less the boilerplate that they share. Tags weigh as a title does."""
    read = [(title, body[:_CHARACTERS_READ]) for title, body in notes]
    parts = [_split(title, body) for title, body in read]
    cleaned = _without_series_titles(without_boilerplate([part.prose for part in parts]), parts)
    stock = shared([(*part.prose[1:], *part.fenced) for part in parts])
    found = []
    for prose, part, (_, body), own_tags in zip(cleaned, parts, read, chain(tags, repeat(())), strict=False):
        gist = _gist(
            tuple(prose), (*part.inline, *(code for code in part.fenced if code not in stock)), tuple(own_tags)
        )
        sizes = [(len(text), text in stock) for text in (*part.prose, *part.fenced)]
        share = sum(size for size, is_stock in sizes if is_stock) / (sum(size for size, _ in sizes) or 1)
        found.append(gist._replace(boilerplate=share, text=f"{prose[0]}\n{nfc(body)}"))
    return found


def _without_series_titles(notes: list[list[str]], parts: list[_Parts]) -> list[list[str]]:
    """A title such as `Weekly report 2025-03-01` is a template's. The first heading or line of the note's own leads."""
    titles = [part.prose[0] for part in parts]
    series = [tuple(_LETTERS.findall(title)[:2]) if _MOMENT.search(title) else title for title in titles]
    counts = Counter(series)
    for lines, part, key in zip(notes, parts, series, strict=True):
        if not _LETTERS.search(lines[0]) or counts[key] >= _SERIES:
            own = [at for at, line in enumerate(lines) if at and _LETTERS.search(line)][:_OPENING_LINES]
            leads = [at for at in own if at in part.headings] + [at for at in own if not _MOMENT.search(part.prose[at])]
            lines[0] = "" if _MOMENT.search(part.prose[0]) else lines[0]  # an undated one may be the subject, too
            for lead in leads[:1]:
                lines[0], lines[lead] = lines[lead], lines[0]
    return notes


@lru_cache(_REMEMBERED)
def _split(title: str, body: str) -> _Parts:
    title = nfc(title)
    prose, fenced, code = [title], [], _address_words(body)
    headings = set()
    for block in parse(nfc(markdown.prose(body))).blocks:
        text = _WIKILINK_FOLDER.sub("", _NOT_WORDS.sub(" ", block.text))
        if block.kind == "code":
            fenced.append(" | ".join([*block.info.split()[:1] * _LANGUAGE_MENTIONS, text]))
        elif not (block.level and title.startswith(text)):
            headings |= {len(prose)} if block.level else set()
            prose += [_CODE_SPAN.sub("|", line.strip()) for line in text.split("\n") if line.strip()]
            code += _CODE_SPAN.findall(text) * 2
    return _Parts(tuple(prose), tuple(fenced), tuple(code), frozenset(headings))


def _address_words(text: str) -> list[str]:
    """The words of the sites that a note links to. They count towards its subject, but never label it."""
    return [site.replace(".", " ") for site in _SITE.findall(text)] * 2


@lru_cache(_REMEMBERED)
def _gist(lines: Lines, code: Lines, tags: Lines) -> Gist:
    title, prose = runs(lines[0]), runs(" | ".join(lines[1:]))
    counts: dict[str, float] = {}
    tagged = runs(" | ".join(tags).replace("-", " ").replace("_", " "))
    for part, weight in ((title + tagged, _TITLE_WEIGHT), (prose, 1.0), (runs(" | ".join(code)), _CODE_WEIGHT)):
        for term, count in _terms(part).items():
            counts[term] = counts.get(term, 0.0) + weight * count
    return Gist(title, prose, {term: _weight(count) for term, count in counts.items()}, 0.0, tags, lines[0])


def _weight(mentions: float) -> float:
    return math.sqrt(math.log1p(mentions))


def _terms(part: list[Run]) -> Counter[str]:
    """Stems, and the pairs that make a word out of two syllables or characters."""
    terms = [stem(word) for run in part for word in run if len(word) > 1]
    for run in part:
        if len(run) > 1 and not "".join(run).isascii():
            terms += [f"{stem(a)} {stem(b)}" for a, b in pairwise(run) if is_fragment(a) or is_fragment(b)]
    return Counter(terms)
