"""Which files are collections, and what their entries are unless they say otherwise."""

import re
from itertools import islice

from memwall.text.labels import RECORD_ID
from memwall.text.markers import MARKER
from memwall.text.strings import caseless
from memwall.vault.classify import Classed
from memwall.vault.config import Config
from memwall.vault.entries.cutting import Piece, split
from memwall.vault.globs import matches
from memwall.vault.kinds import KINDS
from memwall.vault.layouts.starters import is_starter_line
from memwall.vault.layouts.tables import LESSONS, OPENCLAW
from memwall.vault.note import Reading
from memwall.vault.records import MOST_ENTRIES, NO, TOO_MANY_ENTRIES, YES, Problem

_LONGEST_EMPTY = 4_000  # characters; a longer file is not cut an extra time to see if it is empty

_SURELY_LESSONS = (
    "lessons learn(?:ed|t)|learnings|pitfalls|gotchas|anti ?patterns|经验教训|踩坑(?:记录|合集)|反模式"
    "|bài học kinh nghiệm"
)
_LESSONS = f"{_SURELY_LESSONS}|lessons|mistakes|教训|经验|踩坑|bài học|bai hoc|kinh nghiệm|kinh nghiem|cạm bẫy|cam bay"
_FACTS = "knowledge(?: base)?|tools|知识库?|工具|kiến thức|kien thuc|công cụ|cong cu"
_QUALIFIER = r"(?:[^\W\d]+ ){0,2}[^\W\da-z]{0,6}"  # `docker-gotchas`, but not a sentence that ends in the word
_POINTER = r"\**(?:\[[^\[\]]*\]\(<?(?:\./)?([^()<>:/]+\.md)>?\)|\[\[([^\[\]/]+)\]\])\**"
_WHAT_IT_HOLDS = rf"\s*(?:[-–—:：].*+(?:\n(?!\s*{MARKER}).++)*+)?"  # the rest of such a line, which may be wrapped


def pieces_of(path: str, reading: Reading, config: Config) -> list[Piece]:
    """The file's entries; none if it is no collection, or has more than MOST_ENTRIES."""
    pieces = _cut(path, reading, config)
    return pieces if len(pieces) <= MOST_ENTRIES else []


def with_size_problem(path: str, reading: Reading, config: Config) -> Reading:
    """The file's reading, with a problem for audit to show if it has too many entries to be a collection."""
    if reading.body.count("\n") < MOST_ENTRIES or len(pieces := _cut(path, reading, config)) <= MOST_ENTRIES:
        return reading
    problem = Problem("entries", reading.body_line + pieces[MOST_ENTRIES].line - 1, f"it {TOO_MANY_ENTRIES}")
    return reading._replace(details=reading.details._replace(problems=(*reading.details.problems, problem)))


def as_library_if_empty(path: str, reading: Reading, config: Config) -> Reading:
    """A collection that has no entry yet, or none left, only introduces itself: it is no memory of its kind."""
    if len(reading.body) > _LONGEST_EMPTY or not may_be_collection(path, reading, config):
        return reading
    if reading.kind in ("note", "identity") or reading.details.why[0] in ("own", "config"):
        return reading
    # Elsewhere a lone paragraph may only sound like an introduction: "In future sessions, use bun."
    is_made_from_template = ".learnings" in (config.layout.root.name, *path.split("/"))
    if any(not (piece.is_preface and is_made_from_template) for piece in all_pieces(path, reading)):
        return reading
    return reading._replace(kind="note", tier=KINDS["note"].tier, details=reading.details._replace(why=("empty", "")))


def needs_several(path: str, reading: Reading, config: Config) -> bool:
    """Whether only its name or folder makes the file a collection, so that with one entry it is just a note.

    A numbered record is the first of many, and only as an entry has it its own title, date and importance.
    """
    return not (_is_declared(path, reading, config) or re.search(rf"#\s?{RECORD_ID}", reading.body))


def may_be_collection(path: str, reading: Reading, config: Config) -> bool:
    if reading.details.fields.get("entries", "").lower() in NO:
        return False
    if _is_declared(path, reading, config):
        return True
    if reading.kind == "note" and reading.details.why[0] != "none":  # something has made it library
        return False
    *folders, name = path.split("/")
    if name in ("USER.md", "MEMORY.md", "memory.md"):
        return reading.kind == "identity" if name == "USER.md" else reading.kind != "note"
    if any(key in reading.details.fields for key in LESSONS.keys) or reading.kind == "daily":
        return False
    return is_named_for_many(name, reading.kind) or (folders or [config.layout.root.name])[-1] == ".learnings"


def is_named_for_many(name: str, kind: str) -> bool:
    """Whether a file of this kind is named for lessons, knowledge or tools. `piano-lessons` in a library is not."""
    words = _LESSONS if kind != "note" else _SURELY_LESSONS
    return re.fullmatch(f"{_LESSONS}|{_FACTS}|{_QUALIFIER}(?:{words})", _words_of(name)) is not None


def all_pieces(path: str, reading: Reading) -> list[Piece]:
    """The file cut up whatever it is, with its links to other files."""
    source = _source(path, reading).rpartition("/")[2]
    return split(
        reading.body, usual_kind(path, reading).kind == "case", is_starter_line if source in OPENCLAW.starters else None
    )


def pointed_to(piece: Piece) -> str:
    """The neighbour that a piece only links to, as a line of Claude Code's index does."""
    found = re.fullmatch(_POINTER + _WHAT_IT_HOLDS, piece.text) if piece.text.startswith(("[", "**[")) else None
    return (found[1] or f"{found[2]}.md") if found else ""


def usual_kind(path: str, reading: Reading) -> Classed:
    """The kind of an entry whose label and headings say nothing."""
    name, why = _source(path, reading).rpartition("/")[2], reading.details.why
    if why[0] not in ("own", "config") and re.fullmatch(f"{_QUALIFIER}(?:{_LESSONS})", _words_of(name)):
        return Classed("case", ("name", name))
    return Classed("workflow", ("name", name)) if reading.kind == "note" else Classed(reading.kind, why)


def _cut(path: str, reading: Reading, config: Config) -> list[Piece]:
    """Its entries. Of a file that is far past the limit, only enough of them to show that."""
    if not may_be_collection(path, reading, config):
        return []
    enough = MOST_ENTRIES + MOST_ENTRIES // 20  # some bullets are no entries
    if reading.body.count("\n") > enough:
        beyond = next(islice(re.finditer(f"\n{MARKER}", reading.body), enough, None), None)
        pieces = _entries(path, reading._replace(body=reading.body[: beyond.start()])) if beyond else []
        if len(pieces) > MOST_ENTRIES:
            return pieces
    return _entries(path, reading)


def _entries(path: str, reading: Reading) -> list[Piece]:
    pieces = all_pieces(path, reading)
    has_pointers = _source(path, reading).lower().endswith("memory.md")
    return [piece for piece in pieces if not pointed_to(piece)] if has_pointers else pieces


def _is_declared(path: str, reading: Reading, config: Config) -> bool:
    fields = reading.details.fields
    return fields.get("entries", "").lower() in YES or "trimmed_from" in fields or matches(path, config.collections)


def _source(path: str, reading: Reading) -> str:
    return reading.details.fields.get("trimmed_from") or path


def _words_of(name: str) -> str:
    """A file's name without a number that sorts it. A date stays, since a dated file is about one thing."""
    return " ".join(re.sub(r"^\d{1,2}[-_. ](?!\d)|[\W_]+", " ", caseless(name[:-3][:100])).split())
