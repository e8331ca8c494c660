"""Notes of the catalog as rows of the passage table."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.text.addresses import file_in
from memwall.text.passages import Passage, passages
from memwall.text.scripts import language
from memwall.text.terms import terms

_NOTES_AT_ONCE = 500
_LONGEST_LABEL = 600


class Row(NamedTuple):
    path: str
    position: int  # among the note's passages
    stamp: str  # changes whenever the note must be read again
    line: int  # in its file; in an entry, from its first line as 0, so that it holds when the entry shifts
    text: str
    key: str
    language: str
    terms: str  # a line for the note's labels, a line for the headings above, then one for each line of the text


def note_passages(catalog: Catalog, paths: Sequence[str]) -> Iterator[tuple[str, str, list[Passage]]]:
    """Each note's path, title and passages, in the order given. The catalog's texts have their secrets masked."""
    for start in range(0, len(paths), _NOTES_AT_ONCE):
        some = paths[start : start + _NOTES_AT_ONCE]
        texts, titles = catalog.texts(some), {note.path: note.title for note in catalog.notes(some)}
        for path in some:
            if path in texts and path in titles:
                body, line, headings = texts[path]
                yield path, titles[path], passages(titles[path], body, line if path == file_in(path) else 0, headings)


def rows(catalog: Catalog, stamps: dict[str, str]) -> Iterator[Row]:
    details = catalog.details(list(stamps))
    for path, title, found in note_passages(catalog, list(stamps)):
        about = details.get(path)
        names = [title, PurePosixPath(file_in(path)).stem, *(about.aliases if about else ())]
        topics = [*about.tags, _written_summary(about.fields)] if about else []
        label = _unique_terms(" \n".join(names + topics)[:_LONGEST_LABEL])
        for position, passage in enumerate(found):
            line, heading, text = passage
            lines = [label, _unique_terms(heading), *(" ".join(terms(each)) for each in text.split("\n"))]
            padded = "\n".join(f" {each} " for each in lines)
            yield Row(path, position, stamps[path], line, text, passage.key, language(text), padded)


def _written_summary(fields: dict[str, str]) -> str:
    """The summary in the header, if any. The first sentence, the catalog's fall-back, is indexed already."""
    return fields.get("summary") or fields.get("description") or ""


def _unique_terms(text: str) -> str:
    return " ".join(dict.fromkeys(terms(text)))
