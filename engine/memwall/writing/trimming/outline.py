"""Taking lines out from under a file's headings, and putting them under the same headings in another file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memwall.text.markers import MARKER

BOLD, TABLE = 7, 8  # the levels of a bold line that stands for a heading, and of a table's head
_RULER = re.compile(r" {0,3}(?:-{3,}|\*{3,}|_{3,})\s*")
_LISTED = re.compile(rf"\s*(?:{MARKER}|\|)")


class Heading(NamedTuple):
    level: int
    start: int  # its lines are `lines[start:stop]` of its file
    stop: int
    lines: tuple[str, ...]
    is_title: bool = False

    @property
    def key(self) -> str:
        return " ".join("".join(self.lines).split())


def without(lines: Sequence[str], headings: Sequence[Heading], going: set[int], staying: set[int]) -> list[str]:
    """The lines less those that are `going`, the headings left empty, and the gaps that would then be doubled."""
    gone, staying = set(going), set(staying)
    ends = [len(lines)] * (TABLE + 1)
    for heading in reversed(headings):
        under = range(heading.stop, min(ends[: heading.level + 1]))
        ends[heading.level] = heading.start
        is_emptied = staying.isdisjoint(under) and _is_emptied(lines, under, gone) and not heading.is_title
        (gone if is_emptied else staying).update(range(heading.start, heading.stop))
    kept, said, is_after_cut = list[str](), "", False
    for place, line in enumerate(lines):
        is_doubled = _is_gap(line) and (_is_gap(said) if line.strip() else not "".join(kept[-1:]).strip())
        is_after_cut = place in gone or (is_after_cut and is_doubled)
        if not is_after_cut:
            kept.append(line)
            said = line if line.strip() else said
    return kept


class Section:
    """A heading and its own lines, then the sections under it."""

    def __init__(self, heading: Heading | None, lines: Iterable[str], is_new: bool = False) -> None:
        self.heading, self.lines, self.is_new = heading, list(lines), is_new
        self.level = heading.level if heading else 0
        self.inner: list[Section] = []

    def named(self, heading: Heading) -> "Section | None":
        """The last section under it that has this heading. One file's title stands for another's."""
        known = ((section, section.heading) for section in reversed(self.inner) if section.heading)
        return next((s for s, own in known if own.key == heading.key or (own.is_title and heading.is_title)), None)

    def adopt(self, section: "Section") -> "Section":
        """After its equals, but before any higher heading, or it would come under that."""
        higher = (place for place, other in enumerate(self.inner) if other.level < section.level)
        self.inner.insert(next(higher, len(self.inner)), section)
        return section

    def walk(self) -> Iterator["Section"]:
        yield self
        for section in self.inner:
            yield from section.walk()


class Outline:
    """A file's lines by section, to add to. The lines that it has stay as they are; new ones get its `line_end`."""

    def __init__(self, lines: Sequence[str], headings: Sequence[Heading], body: range, line_end: str) -> None:
        """The lines before and after `body` are the file's header and footer."""
        self._header, self._footer = "".join(lines[: body.start]), lines[body.stop :]
        self._end, self._top = line_end, Section(None, ())
        trail, place = [self._top], body.start
        for heading in headings:
            trail[-1].lines += lines[place : heading.start]
            while trail[-1].level >= heading.level:
                trail.pop()
            trail[-1].inner.append(section := Section(heading, heading.lines))
            trail.append(section)
            place = heading.stop
        trail[-1].lines += lines[place : body.stop]

    def add(self, trail: Sequence[Heading], lines: Sequence[str], own_heading: Heading | None) -> None:
        """Put `lines` last under these headings, and make those that are missing."""
        section = self._top
        for heading in trail:
            section = section.named(heading) or section.adopt(Section(heading, self._ended(heading.lines), True))
        if own_heading:
            section.adopt(Section(own_heading, self._ended(lines), True))
            return
        own, first = section.lines, len(section.heading.lines) if section.heading else 0
        end = next((at for at in range(len(own), first, -1) if not _is_gap(own[at - 1])), first)
        last = own[end - 1] if end else ""
        goes_on = _LISTED.match(lines[0]) and (_LISTED.match(last) or last[:1].isspace() or end == first)
        gap_before, gap_after = last and not goes_on and section.level != TABLE, "".join(own[end : end + 1]).strip()
        own[end:end] = self._ended([*[""] * bool(gap_before), *lines, *[""] * bool(gap_after)])

    def text(self) -> str:
        lines, follows_new = list[str](), False
        for section in self._top.walk():
            is_joint = section.lines and lines and (section.is_new or follows_new)
            lines += [*[self._end] * bool(is_joint and lines[-1].strip()), *section.lines]
            follows_new = section.is_new
        lines += [*[self._end] * bool(self._footer and "".join(lines[-1:]).strip() and follows_new), *self._footer]
        # Only the file's last line can have lacked an end.
        whole = [line for line in (self._header, *lines) if line]
        return "".join([*(line if line[-1] in "\r\n" else line + self._end for line in whole[:-1]), *whole[-1:]])

    def _ended(self, lines: Iterable[str]) -> list[str]:
        return [line.rstrip("\r\n") + self._end for line in lines]


def first_ruler(lines: Sequence[str], start: int, stop: int) -> int:
    """Its place among these lines, or else `stop`."""
    return next((place for place in range(start, stop) if _RULER.fullmatch(lines[place])), stop)


def _is_emptied(lines: Sequence[str], under: range, gone: set[int]) -> bool:
    """What stands beyond a ruler after the last entry, such as the file's footer, does not keep a heading."""
    if (last := max(gone.intersection(under), default=None)) is None:
        return False
    stop = first_ruler(lines, last + 1, under.stop)
    return all(place in gone or _is_gap(lines[place]) for place in range(under.start, stop))


def _is_gap(line: str) -> bool:
    return not line.strip() or bool(_RULER.fullmatch(line))
