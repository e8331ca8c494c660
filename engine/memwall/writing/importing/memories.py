"""A source's file, read as the memories that it holds: each with its kind, its dates and where it came from."""

import hashlib
import math
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.git import Repository
from memwall.text.dates import day_of
from memwall.text.decode import decode
from memwall.text.strings import nfc, printable
from memwall.vault import frontmatter
from memwall.vault.config import Config
from memwall.vault.entries import Piece, needs_several, read_entry
from memwall.vault.entries.collection import all_pieces, may_be_collection, pointed_to
from memwall.vault.entries.dating import date_in
from memwall.vault.fields import plain_key
from memwall.vault.note import NotANote, read_note
from memwall.vault.walk import MAX_NOTE_BYTES
from memwall.writing.importing.sources import SourceFile

# Keys that a collection's entries do not inherit.
_OF_THE_PAGE = {"title", "name", "description", "summary", "aliases", "id", "entries", "trimmed_from"}
CLOSING_KEYS = ("private", "agent_scope")


class Incoming(NamedTuple):
    source: SourceFile
    line: int  # of an entry; 0 for a whole file
    kind: str
    title: str
    name: str  # for its file
    text: str
    fields: dict[str, Any]
    written: str  # the last day on which it may have been edited

    @property
    def origin(self) -> str:
        return f"{self.source.origin}:{self.line}" if self.line else self.source.origin

    @property
    def project(self) -> str:
        return str(self.fields.get("project", ""))

    @property
    def digest(self) -> str:
        """A digest of its text, its place and its state; not of its line or title, which change as its file grows."""
        stated = {key: value for key, value in self.fields.items() if key not in ("origin", "updated")}
        states = (f"\0{value}" for key, value in stated.items() if plain_key(key) in (*CLOSING_KEYS, "archived"))
        place = stated["section"] + "".join(states) if self.line else f"{self.name}\0{stated}"
        return digest_of(self.project, place, self.text)


def digest_of(project: str, place: str, text: str) -> str:
    said = f"{project}\0{place}\0{' '.join(nfc(text).split())}"
    return hashlib.blake2b(said.encode(errors="replace"), digest_size=8).hexdigest()


class SourceText:
    """One file of a source, read with the vault's `config` and the source's own layout."""

    def __init__(self, source: SourceFile, config: Config) -> None:
        self._source, self._config = source, config.for_folder(source.root)
        if source.file.exists() and source.file.stat().st_size > MAX_NOTE_BYTES:
            raise MemwallError("it is over the limit of 5 MB")
        data = read_if_there(source.file)
        if data is None:
            raise MemwallError("it is a link to nothing")
        try:
            reading = read_note(source.path, data, self._config)
        except NotANote as why:
            raise MemwallError(f"it is no note: {why}") from None
        self._parts = frontmatter.split(printable(re.sub(r"\x1b\[[\d;]*m", "", decode(data).lines)))
        is_private = reading.private or self._config.is_private(f"{source.root.name}/{source.path}")
        # Unmasked, so that what holds a secret is found and left out.
        self._reading = reading._replace(body=self._parts.body, body_line=self._parts.body_line, private=is_private)
        self._modified = reading.updated or reading.created or source.file.stat().st_mtime

    def is_collection(self) -> bool:
        """A MEMORY.md is always taken apart: even its one entry, or its index, is no note of its own."""
        path, reading = self._source.path, self._reading
        if self._source.file.name.lower() == "memory.md":
            return reading.details.fields.get("entries") != "false"
        if not may_be_collection(path, reading, self._config):
            return False
        return not needs_several(path, reading, self._config) or len(all_pieces(path, reading)) != 1

    def entries(self, others: Collection[Path]) -> list[Incoming]:
        """Less those that only link to one of the `others`, which are imported with it."""
        file = self._source.file
        repository = Repository.find(file.absolute().parent)
        blamed = repository.line_times(file.name) if repository else {}
        pieces = all_pieces(self._source.path, self._reading)
        return [self._entry(piece, blamed) for piece in pieces if file.parent / pointed_to(piece) not in others]

    def whole(self) -> list[Incoming]:
        """Nothing, where the file is empty or is a host's starter text."""
        parts, reading, written = self._parts, self._reading, day_of(self._modified)
        text = parts.body.strip()
        if not (text or parts.fields) or reading.details.why == ("layout", "starter text"):
            return []
        if parts.problem and parts.block:  # its fields may not hold all that it says
            text = f"{text}\n\n```yaml\n{parts.block}```".lstrip()
        dates = {} if reading.updated or reading.created else {"updated": written}
        name = printable(self._source.file.stem)
        memory = Incoming(self._source, 0, reading.kind, reading.title, name, text, {}, written)
        return [self._completed(memory, {**parts.fields, **dates})]

    def _entry(self, piece: Piece, blamed: Mapping[int, float]) -> Incoming:
        """`blamed` is when git says that each line of the file was written."""
        file, entry = self._reading, read_entry(piece, self._source.path, self._reading, self._config)
        fields = {
            key: value
            for key, value in self._parts.fields.items()
            if plain_key(key) not in _OF_THE_PAGE and not (entry.created and self._is_date(value))  # its own says more
        }
        lines = range(entry.body_line, entry.body_line + piece.end - piece.line + 1)
        written = day_of(min(self._modified, max(blamed.get(line, math.inf) for line in lines)))
        fields |= {"section": " / ".join(piece.headings)}
        fields |= {"created": day_of(entry.created)} if entry.created else {"updated": written}
        fields |= {"importance": entry.importance} if entry.importance != file.importance else {}
        fields |= {"archived": True} if entry.archived and not file.archived else {}
        memory = Incoming(self._source, entry.body_line, entry.kind, entry.title, entry.title, piece.text, {}, written)
        return self._completed(memory, fields)

    def _completed(self, memory: Incoming, fields: dict[str, Any]) -> Incoming:
        """Identity holds in every project, unless its own header names one."""
        reading = self._reading
        is_shared = memory.kind == "identity" and reading.details.fields.keys().isdisjoint(("project", "project_id"))
        project = "" if is_shared else reading.project
        ours = {"kind": memory.kind, "project": project, "private": reading.private or None, "origin": memory.origin}
        theirs = {key: value for key, value in fields.items() if not ours.get(plain_key(key))}
        return memory._replace(fields={**{key: value for key, value in ours.items() if value}, **theirs})

    def _is_date(self, value: object) -> bool:
        return isinstance(value, str) and date_in(value, self._config.date_order) is not None
