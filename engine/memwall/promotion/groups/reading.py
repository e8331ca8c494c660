"""What clustering needs of some notes, from the catalog and the embedding cache. The model is never loaded."""

from collections.abc import Sequence

import numpy as np

from memwall.catalog import Catalog, Note
from memwall.embedding.vector_cache import note_vectors
from memwall.promotion.groups.gists import Gist, gists
from memwall.promotion.groups.space import Matrix


def read_texts(catalog: Catalog, notes: Sequence[Note]) -> list[tuple[str, str]]:
    """Each note's title and body, secrets masked."""
    texts = catalog.texts([note.path for note in notes])
    return [(note.title, texts[note.path].body if note.path in texts else "") for note in notes]


def read_gists(catalog: Catalog, notes: Sequence[Note]) -> list[Gist]:
    details = catalog.details([note.path for note in notes])
    return gists(
        read_texts(catalog, notes), [details[note.path].tags if note.path in details else () for note in notes]
    )


def read_embeddings(catalog: Catalog, notes: Sequence[Note]) -> Matrix | None:
    """A row for each note: zeros if it is not embedded yet. None if no note is."""
    rows = {note.path: row for row, note in enumerate(notes)}
    embedded, vectors = note_vectors(catalog, list(rows))
    if not embedded:
        return None
    embeddings = np.zeros((len(notes), vectors.shape[1]), dtype=np.float32)
    embeddings[[rows[path] for path in embedded]] = vectors
    return embeddings
