"""Cutting a collection into its entries. What says something is in exactly one, or is a heading above some."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import Document, Section, parse
from memwall.text.labels import FIELDS, RECORD_ID, role_of
from memwall.text.tokens import estimate_tokens
from memwall.vault.entries import filler
from memwall.vault.entries.grouping import groups, is_one, is_title, with_steps_joined
from memwall.vault.entries.headings import FACTS, read_heading
from memwall.vault.entries.units import Unit, units_of

_HEADING_AS_FACT = 6  # tokens; with nothing under it, a shorter heading is only an empty section
_REMARK = r"\s*<!--.*\b(?:status|observed|date|added|importance|priority) ?[:：].*-->\s*"


class Piece(NamedTuple):
    text: str  # has the lines one for one, less an item's marker and indentation
    line: int  # in the body, from 1
    end: int
    headings: tuple[str, ...]  # those above it, outermost first, without the page's title
    is_section: bool = False  # it begins with a heading of its own
    is_preface: bool = False  # it only introduces the file
    columns: tuple[str, ...] = ()  # the names, for a row of a table


def split(body: str, lists_things: bool = False, is_starter: Callable[[str], bool] | None = None) -> list[Piece]:
    """The entries. In a file that `lists_things`, numbers mark no steps. `is_starter` knows a template's lines."""
    return list(_split(body, lists_things, is_starter))


@lru_cache(maxsize=1)  # a file that turns out empty, or past the limit, is asked about twice
def _split(body: str, lists_things: bool, is_starter: Callable[[str], bool] | None) -> tuple[Piece, ...]:
    return tuple(_Cutter(body, lists_things, is_starter).pieces())


class _Cutter:
    def __init__(self, body: str, lists_things: bool, is_starter: Callable[[str], bool] | None) -> None:
        prose = markdown.prose(body)  # a bullet inside a comment is none
        self._document: Document = parse(prose)
        self._lines = self._document.lines if prose is body else re.split(r"\r\n?|\n", body)
        self._lists_things, self._is_starter = lists_things, is_starter
        self._has_remarks = "<!--" in body
        self._has_records = bool(re.search(rf"#\s?{RECORD_ID}", body))
        self._sections = self._document.sections()
        title = markdown.title_of(prose)
        tops = [block for block in self._document.outermost if block.level == 1]
        has_title = title and (len(tops) == 1 or "memory" in title.lower()) and not read_heading(title).is_day
        self._title = tops[0] if has_title else None
        self._taken = 0  # the last line that a piece holds

    def pieces(self) -> Iterator[Piece]:
        place = 0
        while place < len(self._sections):
            section, end = self._sections[place], self._end_of(place)
            if section.heading and filler.explains_format(section.heading.text, self._has_records):
                inner = (at for at in range(place + 1, end) if not role_of(self._sections[at].trail[-1].text))
                place = next(inner, end)
            elif self._is_record(place, end):
                last = self._sections[end - 1]
                ends = [unit.end for unit in self._units(last) if unit.shape != "ruler"]
                yield self._piece(section.line, max(ends, default=last.line), self._headings(section, own=False), True)
                place = end
            else:
                yield from self._in_section(section, is_leaf=end == place + 1)
                place += 1

    def _end_of(self, place: int) -> int:
        """Past the sections that are nested in this one."""
        depth, end = len(self._sections[place].trail), place + 1
        while depth and end < len(self._sections) and len(self._sections[end].trail) > depth:
            end += 1
        return end

    def _is_record(self, place: int, end: int) -> bool:
        """Whether the headings under this one are its fields: `Summary`, `Cause`, `Fix`."""
        own = self._sections[place].heading
        if own is None or re.match(RECORD_ID, own.text):
            return own is not None
        inner = [section.trail[-1].text for section in self._sections[place + 1 : end]]
        roles = [role_of(text) for text in inner]
        if not inner or 2 * sum(map(bool, roles)) <= len(roles) or len(set(inner)) < len(inner):
            return False
        if own is self._title or read_heading(own.text).is_broad:
            return "problem" in roles and not {"fix", "reason"}.isdisjoint(roles)
        return not set(FIELDS).isdisjoint(roles)

    def _in_section(self, section: Section, is_leaf: bool) -> Iterator[Piece]:
        headings, units = self._headings(section), self._units(section)
        is_top = section.heading is None or section.heading is self._title
        title = headings[-1] if headings else ""
        heading = read_heading(title)._replace(is_broad=True) if is_top else read_heading(title)
        if not section.blocks and is_leaf and not heading.is_broad and estimate_tokens(title) >= _HEADING_AS_FACT:
            yield self._piece(section.line, section.line, headings[:-1], True)
        while is_top and units and units[0].shape in ("prose", "aside", "ruler") and self._is_preface(units[0]):
            if (unit := units.pop(0)).shape != "ruler" and not self._has_records:
                yield self._piece(unit.line, unit.end, headings)._replace(is_preface=True)
        runs = list(_under_bold_headings(units))
        for bold, run in runs:
            above = (*headings, bold) if bold else headings
            own = read_heading(bold) if bold else heading
            kinds = {read_heading(each).kind for each in above} - {"", "workflow", FACTS}
            run = list(with_steps_joined(run, bold or title, own, self._lists_things or bool(kinds)))
            while run and run[-1].shape == "ruler":
                run.pop()
            if len(runs) == 1 and not bold and is_one(run, own, self._lists_things or "case" in kinds):
                yield self._piece(section.line, run[-1].end, headings[:-1], True)
                continue
            for group in groups(run, own):
                yield self._entry(group, above)

    def _units(self, section: Section) -> list[Unit]:
        """Its parts, with a ruler in place of each that is no memory."""
        units = units_of(section.blocks, self._document)
        return [Unit("ruler", unit.line, unit.end) if self._is_filler(unit) else unit for unit in units]

    def _is_filler(self, unit: Unit) -> bool:
        lines = self._document.lines[unit.line - 1 : unit.end]
        if unit.item:
            lines[0] = (
                "" if unit.end == unit.line and filler.is_empty_field(unit.text) else unit.text.partition("\n")[0]
            )
        for line in lines:  # noqa: SIM110 - this runs for each entry after each edit
            if not (filler.is_blank(line) or self._is_template(line)):
                return False
        return True

    def _is_preface(self, unit: Unit) -> bool:
        has_more = len(self._sections) > 2
        is_set_apart = self._lines[unit.line - 1].startswith(">") and has_more
        is_legend = " | " in unit.text or unit.line <= 3  # the line under the title, and the lists of allowed values
        is_plain = unit.shape == "prose" and ((self._has_records and is_legend) or filler.is_legend(unit.text))
        return unit.shape == "ruler" or (
            not unit.role and (is_set_apart or is_plain or filler.is_about_file(unit.text))
        )

    def _headings(self, section: Section, own: bool = True) -> tuple[str, ...]:
        trail = section.trail if own else section.trail[:-1]
        return tuple(
            text
            for above in trail
            if (text := markdown.plain_text(above.text))
            and (_names_kind(text) if above is self._title else not (" " in text and self._is_template(text)))
        )

    def _is_template(self, line: str) -> bool:
        return self._is_starter is not None and self._is_starter(line)

    def _entry(self, group: list[Unit], headings: tuple[str, ...]) -> Piece:
        first = group[0]
        piece = self._piece(first.line, group[-1].end, headings, columns=first.columns)
        if not first.item or first.item.box or any(unit.item for unit in group[1:]):  # a box is only a box in a list
            return piece
        *remarks, text = piece.text.split("\n", first.line - piece.line)
        said = text[len(first.item.prefix) + len(first.item.marker) :].lstrip(" \t\xa0\u3000")
        if "\n" in said:
            said = re.sub(rf"\n(?:\t| {{1,{min(len(text) - len(said), 16)}}})", "\n", said)
        return Piece("\n".join([*remarks, said]), *piece[1:])

    def _piece(
        self, line: int, end: int, headings: tuple[str, ...], is_section: bool = False, columns: tuple[str, ...] = ()
    ) -> Piece:
        if self._has_remarks:
            line, end = self._with_remarks(line, end)
        self._taken = end
        return Piece("\n".join(self._lines[line - 1 : end]), line, end, headings, is_section, False, columns)

    def _with_remarks(self, line: int, end: int) -> tuple[int, int]:
        """With the comment that states its date or status: above it, or hanging under it."""
        above = line - 1
        while above > self._taken and not self._lines[above - 1].strip():
            above -= 1
        if above > self._taken and self._is_remark(above):
            line = above
        if end < len(self._lines) and self._is_remark(end + 1):
            following = "".join(self._lines[end + 1 : end + 2]).strip()
            end += self._lines[end][0].isspace() or not following
        return line, end

    def _is_remark(self, line: int) -> bool:
        text = self._lines[line - 1]
        return len(text) < 300 and not self._document.lines[line - 1].strip() and bool(re.fullmatch(_REMARK, text))


def _names_kind(title: str) -> bool:
    heading = read_heading(title)
    return heading.kind not in ("", FACTS) and heading.is_broad


def _under_bold_headings(units: list[Unit]) -> Iterator[tuple[str, list[Unit]]]:
    """The parts, cut at each line such as `**Preferences:**` that stands for a heading."""
    named, bold = [], ""
    for unit, following in zip(units, [*units[1:], None], strict=False):
        # Its list may have been emptied, and it is no memory then either.
        is_over_list = following is None or following.role or following.shape not in ("prose", "aside")
        is_over_list = is_over_list or (following is not None and is_title(following))
        if unit.shape == "prose" and is_over_list and (text := _as_heading(unit)):
            bold = text
            named.append((bold, Unit("ruler", unit.line, unit.end)))
        else:
            bold = bold if unit.item or unit.columns or unit.shape == "aside" else ""
            named.append((bold, unit))
    return ((bold, [unit for _, unit in run]) for bold, run in groupby(named, lambda pair: pair[0]))


def _as_heading(unit: Unit) -> str:
    found = re.fullmatch(r"\*\*([^*\n]{1,60}?)[:：]?\*\*[:：]?|([^*\n]{1,40})[:：]", unit.text)
    if not found or (unit.role and unit.role != "identity"):
        return ""
    heading = read_heading(text := found[1] or found[2])
    names_many = heading.is_broad and (heading.is_day or heading.kind not in ("", "workflow", FACTS))
    return text if names_many else ""
