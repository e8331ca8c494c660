"""What every check of one audit looks at, read once."""

from functools import cached_property
from typing import NamedTuple

from memwall.index.catalog import Catalog, Note, Text
from memwall.upkeep.audit.finding import Evidence
from memwall.vault.dates import DAY
from memwall.vault.kinds import LIBRARY
from memwall.vault.records import Details
from memwall.vault.text import one_line

LONGEST_EVIDENCE = 300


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
    """With `paths`, only those notes are looked at."""

    def __init__(self, catalog: Catalog, paths: list[str] | None = None) -> None:
        self.catalog = catalog
        self.settings = audit_settings(catalog)
        self.now = catalog.vault.now()
        self.notes = {note.path: note for note in catalog.notes(paths) if note.born <= self.now}
        self._paths = paths

    @cached_property
    def layered(self) -> list[Note]:
        """The notes that agents live on. The library and the cold store raise only what endangers data."""
        return [note for note in self.notes.values() if note.layer != LIBRARY and note.state != "archived"]

    @cached_property
    def details(self) -> dict[str, Details]:
        return self.catalog.details(self._paths)

    @cached_property
    def texts(self) -> dict[str, Text]:
        """Of the layered notes."""
        return self.catalog.texts(note.path for note in self.layered)

    def days_since(self, moment: float) -> int:
        return int((self.now - moment) / DAY)

    def editable(self, *notes: Note) -> bool:
        """No fix is offered that would have to rewrite frontmatter that does not parse."""
        return not any(problem.kind == "frontmatter" for note in notes for problem in self.details[note.path].problems)


def quoted(path: str, line: int, text: str) -> Evidence:
    return Evidence(path, line, one_line(text[: 4 * LONGEST_EVIDENCE], LONGEST_EVIDENCE))


def named(note: Note) -> str:
    return f"“{one_line(note.title, 80)}”"
