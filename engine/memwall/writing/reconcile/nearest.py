"""The memories nearest to a text, which are shown whatever the verdict: the caller may see a clash that we cannot."""

from memwall.catalog import Catalog, Note
from memwall.search.results import Neighbour
from memwall.vault.kinds import LIBRARY
from memwall.vault.records import Details
from memwall.writing.reconcile.announcing import shares_subject
from memwall.writing.reconcile.compare import Statements, as_text, subject
from memwall.writing.reconcile.statements import statements

Candidate = tuple[Note, Neighbour]

_QUOTED = 400  # characters of a passage that is quoted whole
_ONE_FACT = 300  # tokens; a longer note holds any few words by chance


def is_foreign(note: Note, details: Details) -> bool:
    """Whether a file only lies beside the memory, as installed skills and code projects do."""
    return note.layer == LIBRARY and details.why[0] == "layout"


def foreign(catalog: Catalog, notes: list[Note]) -> list[str]:
    """The paths of the foreign ones. They would crowd the memories out, and no text is added to them."""
    library = {note.path: note for note in notes if note.layer == LIBRARY}
    return [path for path, details in catalog.details(library).items() if is_foreign(library[path], details)]


def in_order(candidates: list[Candidate]) -> list[Candidate]:
    """Strong neighbours lead. Among equals, memories come before the library; logs, which mention everything, last."""
    return sorted(candidates, key=lambda each: (each[0].kind == "daily", not each[1].strong, each[0].layer == LIBRARY))


def is_replaceable(note: Note) -> bool:
    """A log is a record, and a long note of the library is a document."""
    return note.kind != "daily" and (note.layer != LIBRARY or note.tokens <= _ONE_FACT)


def replaced_by(announced: str, candidates: list[Candidate]) -> Candidate | None:
    """The memory that a statement of change is about, if one is clearly on its subject."""
    for note, near in candidates:
        if is_replaceable(note) and (
            near.strong or (note.tokens <= _ONE_FACT and shares_subject(announced, near.text))
        ):
            return note, near
    return None


def quotation(new: Statements, near: Neighbour) -> tuple[int, str]:
    """The line and the words of a neighbour that bear most on a text."""
    said = [each for each in statements(near.text, near.line) if each.role != "pointer"]
    if len(as_text(said)) > _QUOTED:
        wanted = subject(new)
        best = max(said, key=lambda each: (each.role in ("prose", "title"), len(wanted & each.topic)))
        line = [each for each in said if each.line == best.line]
        said = line if len(as_text(line)) <= _QUOTED else [best]
    return (said[0].line, as_text(said)[: 2 * _QUOTED]) if said else (near.line, near.text.strip()[:_QUOTED])
