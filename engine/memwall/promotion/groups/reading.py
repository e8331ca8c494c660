"""What clustering needs of some notes, from the catalog and the embedding cache. The model is never loaded."""

from collections.abc import Sequence

import numpy as np

from memwall.catalog import Catalog, Note
from memwall.embedding.vector_cache import note_vectors
from memwall.promotion.groups.gists import Gist, gists
from memwall.promotion.groups.space import Matrix

_LONG = 1500  # tokens
_SUBJECT_KEYS = ("module", "component", "area", "topic", "subject")


def read_texts(catalog: Catalog, notes: Sequence[Note]) -> list[tuple[str, str]]:
    """Each note's title and body, secrets masked."""
    texts = catalog.texts([note.path for note in notes])
    return [(note.title, texts[note.path].body if note.path in texts else "") for note in notes]


def read_gists(catalog: Catalog, notes: Sequence[Note]) -> list[Gist]:
    return gists(read_texts(catalog, notes), read_tags(catalog, notes))


def read_tags(catalog: Catalog, notes: Sequence[Note]) -> list[tuple[str, ...]]:
    """The words under which its writer filed each note: its tags, and header keys such as `module`."""
    tags = {
        path: (*found.tags, *(found.fields[key] for key in _SUBJECT_KEYS if key in found.fields))
        for path, found in catalog.details([note.path for note in notes]).items()
    }
    return [tags.get(note.path, ()) for note in notes]


def read_embeddings(catalog: Catalog, notes: Sequence[Note], only_short: bool = False) -> Matrix | None:
    """A row for each note: zeros if it is not embedded yet. None if no note is.

    `only_short` saves much of the time: a long note has words enough, and the mean of its passages says little.
    """
    rows = {note.path: row for row, note in enumerate(notes) if not only_short or note.tokens <= _LONG}
    embedded, vectors = note_vectors(catalog, list(rows))
    if not embedded:
        return None
    embeddings = np.zeros((len(notes), vectors.shape[1]), dtype=np.float32)
    embeddings[[rows[path] for path in embedded]] = vectors
    return embeddings
