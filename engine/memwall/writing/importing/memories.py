"""A source's file, read as the memories that it holds: each with its kind, its dates and where it came from."""

import hashlib
import math
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.git import Repository
from memwall.text import markdown
from memwall.text.dates import day_of
from memwall.text.decode import decode
from memwall.text.strings import nfc, one_line, printable
from memwall.vault import frontmatter
from memwall.vault.config import Config
from memwall.vault.entries import Piece, read_entry
from memwall.vault.entries.cutting import split
from memwall.vault.entries.dating import date_in
from memwall.vault.fields import plain_key
from memwall.vault.note import NotANote, Reading, read_note
from memwall.vault.walk import MAX_NOTE_BYTES

LONG_MEMORY = "memory.md"  # the name, in lower case, of a file that holds many memories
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
    read = read_entry(piece, source.path, reading, config)
    kind, dated = read.kind, read.created
    inherited = {
        key: value
        for key, value in parts.fields.items()
        if plain_key(key) not in _OF_THE_PAGE and not (dated and _is_date(value, config))  # its own date says more
    }
    line = piece.line + parts.body_line - 1
    committed = max(blamed.get(line + offset, math.inf) for offset in range(piece.text.count("\n") + 1))
    dates = {"created": day_of(dated)} if dated else {"updated": _written(source, reading, committed)}
    title, origin = read.title, f"{origin_of(source.file)}:{line}"
    entry = Incoming(origin, kind, title, title, piece.text, {}, "", False)
    return _completed(entry, source, reading, {**inherited, "section": " / ".join(piece.headings), **dates})


def _completed(memory: Incoming, source: SourceFile, reading: Reading, fields: dict[str, Any]) -> Incoming:
    project = reading.project or ("" if memory.kind == "identity" else source.project)
    ours = {"kind": memory.kind, "project": project, "private": reading.private or None, "origin": memory.origin}
    theirs = {key: value for key, value in fields.items() if not ours.get(plain_key(key))}
    return memory._replace(project=project, fields={**{key: value for key, value in ours.items() if value}, **theirs})


def _written(source: SourceFile, reading: Reading, at_latest: float = math.inf) -> str:
    return day_of(min(at_latest, reading.updated or reading.created or source.file.stat().st_mtime))


def _is_date(value: object, config: Config) -> bool:
    return isinstance(value, str) and date_in(value, config.date_order) is not None
