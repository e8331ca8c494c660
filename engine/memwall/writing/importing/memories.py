"""A source's file, read as the memories that it holds: each with its kind, its dates and where it came from."""

import hashlib
import math
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.git import Repository
from memwall.text import markdown
from memwall.text.dates import date_in_name, day_of, parse_date
from memwall.text.decode import decode
from memwall.text.strings import nfc, one_line, printable
from memwall.vault import frontmatter
from memwall.vault.config import Config
from memwall.vault.fields import plain_key
from memwall.vault.kinds import kind_of_folder, plain_name
from memwall.vault.note import NotANote, Reading, read_note
from memwall.vault.walk import MAX_NOTE_BYTES
from memwall.writing.filing import title_from
from memwall.writing.importing.splitting import Piece, split

LONG_MEMORY = "memory.md"  # the name, in lower case, of a file that holds many memories
# Headings that name a kind of memory, and not its subject.
_HEADINGS = {
    "identity": r"(?:user |personal |my )?(?:preferences?|profile|boundaries)|(?:about )?(?:the )?user|about me"
    r"|(?:用户)?偏好|关于用户|sở thích",
    "case": r"(?:key )?lessons?(?: learn(?:ed|t))?|learnings|gotchas?|mistakes|known issues|feedback|corrections"
    r"|troubleshooting|(?:经验)?教训|踩坑记录|bài học",
    "decision": r"(?:key|architecture|design|important) decisions?|重要决[策定]",
    "project": r"(?:active|current|ongoing) projects?",
    "loop": r"to ?dos?|open (?:items|questions|tasks)|next steps|follow ?ups?",
}
_LINK_TO_FILE = r"\**\[[^\[\]]*\]\(<?(?:\./)?([^()<>:/]+\.md)>?\)\**\s*(?:[-–—:：].*)?"
_OF_THE_PAGE = {"title", "name", "description", "summary", "aliases", "id"}  # keys that its entries do not inherit


class SourceFile(NamedTuple):
    file: Path
    path: str  # from the top of its source: it tells the kind, as it would in a vault
    project: str = ""


class Incoming(NamedTuple):
    origin: str  # the file, and for an entry its line
    kind: str
    title: str
    name: str  # for its file
    text: str
    fields: dict[str, Any]
    project: str
    whole_file: bool

    @property
    def digest(self) -> str:
        """A digest of its text and its place; not of its line or title, which change as its file grows."""
        stated = {key: value for key, value in self.fields.items() if key not in ("origin", "updated")}
        place = f"{self.name}\0{stated}" if self.whole_file else self.fields["section"]
        said = f"{self.project}\0{place}\0{' '.join(nfc(self.text).split())}"
        return hashlib.blake2b(said.encode(errors="replace"), digest_size=8).hexdigest()


def read_memories(source: SourceFile, config: Config, entries: bool, others: Collection[Path]) -> list[Incoming]:
    """The file's memories. `entries` splits it whatever its name; `others` are the files imported with it."""
    if source.file.exists() and source.file.stat().st_size > MAX_NOTE_BYTES:
        raise MemwallError("it is over the limit of 5 MB")
    data = read_if_there(source.file)
    if data is None:
        raise MemwallError("it is a link to nothing")
    try:
        reading = read_note(f"{source.path.rpartition('.')[0]}.md", data, config)
    except NotANote as why:
        raise MemwallError(f"it is no note: {why}") from None
    parts = frontmatter.split(printable(re.sub(r"\x1b\[[\d;]*m", "", decode(data).lines)))
    if entries or source.file.name.lower() == LONG_MEMORY:
        pieces = (piece for piece in split(parts.body) if _says_something(piece, source, others))
        repository = Repository.find(source.file.absolute().parent)
        blamed = repository.line_times(source.file.name) if repository else {}
        return [_entry(piece, source, reading, parts, config, blamed) for piece in pieces]
    text = parts.body.strip()
    if not text and not parts.fields:
        return []
    if parts.problem and parts.block:  # its fields may not hold all that it says
        text = f"{text}\n\n```yaml\n{parts.block}```".lstrip()
    name = printable(source.file.stem)
    dates = {} if reading.updated or reading.created else {"updated": _written(source, reading)}
    whole = Incoming(origin_of(source.file), reading.kind, reading.title, name, text, {}, "", True)
    return [_completed(whole, source, reading, {**parts.fields, **dates})]


def origin_of(file: Path) -> str:
    """The file's path with `~` for the home folder, since the vault may be shared."""
    return one_line(f"~/{file.relative_to(Path.home())}" if file.is_relative_to(Path.home()) else str(file))


def _says_something(piece: Piece, source: SourceFile, others: Collection[Path]) -> bool:
    """Whether an entry has words, and is no mere link to one of the `others`, as in Claude Code's index."""
    pointer = re.fullmatch(_LINK_TO_FILE, piece.text)
    is_pointer = pointer is not None and source.file.parent / pointer[1] in others
    return not is_pointer and any(map(str.isalnum, markdown.prose(piece.text)))


def _entry(
    piece: Piece,
    source: SourceFile,
    reading: Reading,
    parts: frontmatter.Split,
    config: Config,
    blamed: dict[int, float],
) -> Incoming:
    """One entry as a memory. `blamed` is when git says that each line of the file was written."""
    usual = "workflow" if reading.kind == "note" else reading.kind  # as a MEMORY.md is
    kind = next(filter(None, map(_kind_named, reversed(piece.headings))), usual)
    dated = next(filter(None, (_date_in(text, config) for text in (piece.text, *reversed(piece.headings)))), None)
    inherited = {
        key: value
        for key, value in parts.fields.items()
        if plain_key(key) not in _OF_THE_PAGE and not (dated and _is_date(value, config))  # its own date says more
    }
    line = piece.line + parts.body_line - 1
    committed = max(blamed.get(line + offset, math.inf) for offset in range(piece.text.count("\n") + 1))
    dates = {"created": day_of(dated)} if dated else {"updated": _written(source, reading, committed)}
    title, origin = _title(piece), f"{origin_of(source.file)}:{line}"
    entry = Incoming(origin, kind, title, title, piece.text, {}, "", False)
    return _completed(entry, source, reading, {**inherited, "section": " / ".join(piece.headings), **dates})


def _completed(memory: Incoming, source: SourceFile, reading: Reading, fields: dict[str, Any]) -> Incoming:
    project = reading.project or ("" if memory.kind == "identity" else source.project)
    ours = {"kind": memory.kind, "project": project, "private": reading.private or None, "origin": memory.origin}
    theirs = {key: value for key, value in fields.items() if not ours.get(plain_key(key))}
    return memory._replace(project=project, fields={**{key: value for key, value in ours.items() if value}, **theirs})


def _written(source: SourceFile, reading: Reading, at_latest: float = math.inf) -> str:
    return day_of(min(at_latest, reading.updated or reading.created or source.file.stat().st_mtime))


def _title(piece: Piece) -> str:
    """An entry's title, with its heading: `Listens on 7001` is no use without `Staging`."""
    subjects = [name for heading in piece.headings if (name := _undated(heading)) and not _kind_named(heading)]
    if subjects and piece.whole:
        return one_line(": ".join(subjects[-2:]), 100)
    own = title_from(_undated(piece.text) or piece.text).rstrip(":：")
    return f"{one_line(subjects[-1], 40)}: {own}" if subjects and subjects[-1].lower() not in own.lower() else own


def _kind_named(heading: str) -> str:
    name = plain_name(_undated(heading))
    return kind_of_folder(name) or next((kind for kind, names in _HEADINGS.items() if re.fullmatch(names, name)), "")


def _undated(text: str) -> str:
    day = r"[\[(（*]{0,4}\d{4}[-/.年]\d\d?[-/.月]\d\d?日?[\])）*]*"
    text = re.sub(rf"^{day}[\s:：–—*-]*", "", text)
    last = re.search(rf"{day}\.?$", text)
    return (text[: last.start()].rstrip(" \t\n,–—-") if last else text).strip()


def _date_in(text: str, config: Config) -> float | None:
    """When a text was written, by a date at either end or in brackets. A date elsewhere is what it is about."""
    first = text.partition("\n")[0][:2_000]
    asides = re.findall(r"[(（\[](?:[a-z ]{0,12}:? )?([^()（）\[\]]{8,30})[)）\]]", first, re.I)
    closing = re.findall(r"[–—,-] +([^–—]{8,20})$", first)
    for candidate in (first.lstrip("*_[(（ "), *asides, *closing):
        with suppress(ValueError):
            if not candidate[:8].isdigit():  # a long number is more likely an id
                return parse_date(candidate, config.date_order)
    named = date_in_name(first) if first == text and len(first) < 60 and _undated(first) != first else None
    return named[0] if named else None


def _is_date(value: object, config: Config) -> bool:
    return isinstance(value, str) and _date_in(value, config) is not None
