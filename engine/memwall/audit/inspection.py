"""What every check of one audit looks at, read once."""

import os
import re
from functools import cached_property
from typing import NamedTuple

from memwall.audit.finding import Evidence
from memwall.catalog import Catalog, Note
from memwall.text import markdown
from memwall.text.dates import DAY
from memwall.text.strings import one_line
from memwall.vault.kinds import LIBRARY
from memwall.vault.records import Details
from memwall.writing.trimming.cold_files import SOURCE_KEY
from memwall.writing.trimming.way_back import written_back

LONGEST_EVIDENCE = 300
_LONGEST_SHOWN = 4_000


class AuditSettings(NamedTuple):
    every_days: int = 7
    snooze_days: int = 7
    loop_days: int = 30
    unpushed_days: int = 7
    oversized_tokens: int = 2_000
    roll_up: int = 10  # more findings of one kind than this become one; half as many of low severity


def audit_settings(catalog: Catalog) -> AuditSettings:
    return catalog.vault.config.section("audit", AuditSettings)


class Inspection:
    """The memories under audit (all, or those at `paths`), by address. `texts` holds only the `layered` ones."""

    def __init__(self, catalog: Catalog, paths: list[str] | None = None) -> None:
        self.catalog = catalog
        self.settings = audit_settings(catalog)
        self.now = catalog.vault.now()
        notes = catalog.notes(paths)
        self.details = catalog.details(paths)
        self.texts = catalog.texts(note.path for note in notes if _is_layered(note))
        # Another thread or process may take in a deletion between one of these readings and the next.
        notes = [note for note in notes if note.path in self.details]
        # What an agent has written back after a trim is one finding, and not a duplicate or an old loop for each entry.
        self.written_back = list(written_back(catalog))
        again = {note.path for found in self.written_back for note in found.notes}
        self.layered = [note for note in notes if note.path in self.texts and note.path not in again]
        self.notes = {note.path: note for note in notes}

    @cached_property
    def files(self) -> dict[str, tuple[Note, Details]]:
        """Each file as a whole, with collections in place of their entries."""
        whole = {path: (note, self.details[path]) for path, note in self.notes.items() if not note.entry}
        collections = self.catalog.notes({note.file for note in self.notes.values() if note.entry})
        details = self.catalog.details(note.path for note in collections)
        whole |= {note.path: (note, details[note.path]) for note in collections if note.path in details}
        return dict(sorted(whole.items()))

    def written_in(self, note: Note) -> str:
        """The file from which a memory's relative links start: the one that it was trimmed or imported from, if any."""
        fields = self.files[note.file][1].fields if note.file in self.files else {}
        origin = os.path.expanduser(re.sub(r":\d+$", "", fields.get("origin", "").replace("\0", "")))
        return fields.get(SOURCE_KEY) or (origin if os.path.isabs(origin) else note.file)

    def is_loaded(self, file: str) -> bool:
        """Whether a host reads this file whole at each start."""
        return self.catalog.vault.config.layout.loaded(file) is not None

    def is_index(self, note: Note) -> bool:
        """Whether it is a file that a host loads for its links, and is no memory itself."""
        return not note.entry and (note.entries > 0 or note.layer == LIBRARY) and self.is_loaded(note.path)

    def days_since(self, moment: float) -> int:
        return int((self.now - moment) / DAY)

    def editable(self, *notes: Note) -> bool:
        """Whether the frontmatter of all these notes parses, so that a fix may rewrite it. An entry has none."""
        details = (self.files[note.path][1] if note.entries else self.details[note.path] for note in notes)
        return not any(problem.kind == "frontmatter" for each in details for problem in each.problems)


def _is_layered(note: Note) -> bool:
    """Whether it counts towards a layer. Library and archived notes are checked only for damage."""
    return note.layer != LIBRARY and note.state != "archived"


def quote(path: str, line: int, text: str) -> Evidence:
    return Evidence(path, line, one_line(text[: 4 * LONGEST_EVIDENCE], LONGEST_EVIDENCE))


def quote_summary(note: Note) -> Evidence:
    return quote(note.path, note.line, note.summary)


def quote_name(note: Note) -> Evidence:
    return quote(note.path, note.line, note.title)


def preview(body: str) -> str:
    """As much of a note as a person is given to compare."""
    return markdown.prose(body).strip()[:_LONGEST_SHOWN]


def quote_title(note: Note) -> str:
    return f"“{one_line(note.title, 80)}”"


def audit_due(catalog: Catalog) -> bool:
    return not catalog.events("audit", since=catalog.vault.now() - audit_settings(catalog).every_days * DAY, limit=1)
