"""Reading only the stretch of a large collection that an edit has touched, so that the next search does not wait.

The stretch is read as a small file of its own, as it was and as it is. That stands for a reading of the whole only if
the old one gives just what the catalog has, and the edit leaves the ends of the stretch as they were.
"""

import re
from itertools import takewhile
from operator import eq

from memwall.catalog.database import Database
from memwall.catalog.entry_changes import EntryChanges, compare, known_entries, stamps
from memwall.catalog.records import details_from_json
from memwall.text.decode import LEGACY, decode
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config
from memwall.vault.entries import Piece, pieces_of
from memwall.vault.note import NotANote, Reading, prose_hash, read_note
from memwall.vault.records import MOST_ENTRIES, Details, Link

LARGE = 200  # entries; a smaller collection is soon read whole
_NEAR, _FAR = 15, 40  # entries on each side of the edit: those that are compared, and those that are read with them
_LONGEST_EDIT = 100  # lines
# What can change the meaning of lines far away: a fence, a comment, a heading, a header, a record, a merge.
_FAR_REACHING = re.compile(r"```|~~~|<!--|-->|%%|^\s*(?:#+\s|[-=+<>]{3})|\[[A-Z]{3,4}-|^\*\*\d{4}-|\0", re.MULTILINE)


def read_small_edit(database: Database, path: str, data: bytes, config: Config) -> tuple[Reading, EntryChanges] | None:
    """What a reading of the whole file would give; None where only such a reading can tell."""
    query = """SELECT title, summary, entries, line, details, body FROM notes JOIN texts USING (path)
        WHERE path = ? AND entries BETWEEN ? AND ? AND NOT secret"""
    found = database.rows(query, path, LARGE, MOST_ENTRIES - _LONGEST_EDIT)
    if not found or (decoded := decode(data)).encoding in LEGACY:
        return None
    [(title, summary, count, body_line, details, body)] = found
    new = decoded.lines.split("\n")
    old, stored = [*new[: body_line - 1], *body.split("\n")], details_from_json(details)
    same = _shared_start(old, new)
    tail = _shared_start(old[same:][::-1], new[same:][::-1])
    edited, grown = [*old[same : len(old) - tail], *new[same : len(new) - tail]], len(new) - len(old)
    if stored.problems or not 0 < len(edited) <= _LONGEST_EDIT or _FAR_REACHING.search("\n".join(edited)):
        return None
    (top, first), (last, bottom) = _bounds(database, path, same, len(old) - tail, body_line, len(old))
    before = _Stretch(path, old, body_line, top, bottom, config)
    after = _Stretch(path, new, body_line, top, bottom + grown, config)
    known = known_entries(database, path, first, last)
    if not (before.file and after.file) or before.file.details.tags != after.file.details.tags:
        return None
    if before.rows(first, last) != [row[1:] for row in known] or not _ends_agree(before, after, first, last, grown):
        return None
    later = (
        "UPDATE lines SET line = line + ?2, end = end + ?2 WHERE path > ?1 || '#' AND path < ?1 || '$' AND line > ?3"
    )
    database.rows(f"{later} AND ?2", path, grown, last)
    whole, is_at_top = "\n".join(new[body_line - 1 :]), top == body_line
    reading = after.file._replace(
        title=after.file.title if is_at_top and after.file.title != before.file.title else title,
        summary=after.file.summary if is_at_top and before.file.summary == summary else summary,
        tokens=estimate_tokens(whole),
        prose_hash=prose_hash(whole),
        body=whole,
        details=after.file.details._replace(tags=stored.tags, links=after.links_among(stored, bottom, grown)),
    )
    changes = compare(database, path, reading, config, after.pieces_within(first, last + grown), known)
    return reading, changes._replace(entries=count - len(known) + changes.entries)


class _Stretch:
    """The lines `top` to `bottom` of a file, read under its header and the headings above them."""

    def __init__(self, path: str, lines: list[str], body_line: int, top: int, bottom: int, config: Config) -> None:
        trail: list[str] = []
        for line in lines[body_line - 1 : top - 1]:
            if line.startswith("#") and (marks := re.match(r"#{1,6}(?=\s)", line)):
                trail = [*(above for above in trail if not above.startswith(marks[0])), line]
        body = "\n".join([*trail, *lines[top - 1 : bottom]])
        self._top, self._body_line, self._shift = top, body_line, top - body_line - len(trail)
        self.file = _plainly_read(path, "\n".join([*lines[: body_line - 1], body]), body, config)
        pieces = pieces_of(path, self.file, config) if self.file else []
        self._pieces = [piece._replace(line=piece.line + self._shift, end=piece.end + self._shift) for piece in pieces]

    def pieces_within(self, first: int, last: int) -> list[Piece]:
        return [piece for piece in self._pieces if first <= piece.line + self._body_line - 1 <= last]

    def rows(self, first: int, last: int, shift: int = 0) -> list[tuple[str, int, int]]:
        """The stamp and the lines in the file of each entry that begins within these lines."""
        pieces, shift = self.pieces_within(first, last), shift + self._body_line - 1
        stamped = zip(stamps(self.file, pieces) if self.file else (), pieces, strict=True)
        return [(stamp, piece.line + shift, piece.end + shift) for stamp, piece in stamped]

    def links_among(self, stored: Details, bottom: int, grown: int) -> tuple[Link, ...]:
        """Its links, among those that the rest of the file had. It ended at `bottom` before it had `grown`."""
        own = self.file.details.links if self.file else ()
        body = [Link(target, line + self._shift) for target, line in own if line >= self._body_line]
        return (
            *(link for link in own if link.line < self._body_line),
            *(link for link in stored.links if self._body_line <= link.line < self._top),
            *(link for link in body if link.line >= self._top),
            *(Link(target, line + grown) for target, line in stored.links if line > bottom),
        )


def _shared_start(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(bool, map(eq, one, other))))


def _plainly_read(path: str, text: str, body: str, config: Config) -> Reading | None:
    """None if anything in it needs a person's eye, or its header does not end where it did."""
    try:
        reading = read_note(path, text.encode(errors="replace"), config)
    except NotANote:
        return None
    return reading if reading.body == body and not reading.details.problems and not reading.details.secrets else None


def _bounds(
    database: Database, path: str, above: int, below: int, body_line: int, lines: int
) -> tuple[tuple[int, int], tuple[int, int]]:
    """The far and the near line before an edit, and the near and the far line after it."""
    query = (
        "SELECT line FROM lines WHERE path > ?1 || '#' AND path < ?1 || '$' AND line {} ?2 ORDER BY line {} LIMIT ?3"
    )
    earlier = [line for (line,) in database.rows(query.format("<=", "DESC"), path, above, _FAR)]
    later = [line - 1 for (line,) in database.rows(query.format(">", "ASC"), path, below, _FAR)]
    return (
        (earlier[-1], earlier[_NEAR]) if len(earlier) == _FAR else (body_line, body_line),
        (later[_NEAR], later[-1]) if len(later) == _FAR else (lines, lines),
    )


def _ends_agree(before: _Stretch, after: _Stretch, first: int, last: int, grown: int) -> bool:
    if before.rows(0, first - 1) != after.rows(0, first - 1):
        return False
    return before.rows(last + 1, 2**62, grown) == after.rows(last + grown + 1, 2**62)
