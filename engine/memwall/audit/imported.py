"""Imported notes that a person has edited, and whose source has changed since."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote_summary, quote_title
from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text.strings import one_line
from memwall.vault.secrets import scan
from memwall.writing import filing, new_notes
from memwall.writing.importing import copies
from memwall.writing.importing.copies import DELETED, Copy
from memwall.writing.importing.memories import Incoming, SourceText
from memwall.writing.importing.sources import SourceFile


def changed_sources(seen: Inspection) -> Iterator[Finding]:
    for copy in copies.copies_in(seen.catalog):
        note = seen.notes.get(copy.path)
        if not copy.waiting or note is None or note.state == "archived":
            continue
        memory = _waiting(seen.catalog, copy) if seen.catalog.vault.by_person else None
        fixes = ["archive"] if copy.waiting == DELETED else ["take-source"] if memory else []
        change = "no longer has it" if copy.waiting == DELETED else "has changed too"
        yield finding(
            "source_changed",
            "medium",
            [note.path],
            f"{quote_title(note)} has been edited here, and its source, {copy.source}, {change}.",
            evidence=[quote_summary(note)],
            fixes=fixes if seen.editable(note) else [],
            marks=[copy.waiting],
            source=copy.source,
            deleted=copy.waiting == DELETED,
            problems=[f"{copy.origin}: {one_line(memory.text, 600)}"] if memory else [],
        )


def take_source(catalog: Catalog, action: Action, path: str) -> None:
    """The source's text becomes the copy, and the edited one is archived with a link to it."""
    copy = next((copy for copy in copies.copies_in(catalog) if copy.path == path and copy.waiting), None)
    if not copy or not (memory := _waiting(catalog, copy)):
        raise MemwallError(f"The source of {path} has changed since the audit", "Import it again, then run the audit.")
    successor = filing.FreePaths(catalog).take(memory.kind, memory.name)
    copies.create(action, successor, memory, copy.id)
    new_notes.retire(catalog, path, successor)


def _waiting(catalog: Catalog, copy: Copy) -> Incoming | None:
    """What the source said at the last import, if it still does."""
    if copy.waiting == DELETED or not copy.is_ours:
        return None
    source = SourceFile(*(Path(os.path.expanduser(each)) for each in (copy.source, copy.root)))
    with suppress(MemwallError, OSError, ValueError):
        text = SourceText(source, catalog.vault.config)
        for memory in text.entries(()) if copy.is_entry else text.whole():
            if memory.digest == copy.waiting and not scan(memory.text, catalog.vault.config.allow_secrets):
                return memory
    return None
