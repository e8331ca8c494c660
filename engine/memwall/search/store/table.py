"""The one LanceDB table: a row for each passage, with a full-text index and, once it is large, an ANN index."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

os.environ.setdefault("LANCEDB_LOG", "off")  # or Rust's warnings land on the user's screen

import lancedb
import numpy as np
import pyarrow as pa
from lancedb.expr import col
from lancedb.index import FTS, IvfSq
from lancedb.query import MatchQuery

from memwall.embedding.network import Vectors
from memwall.search.store.rows import Row
from memwall.system.event_loops import make_loops_wakeable
from memwall.text.terms import LONGEST_TERM

NAME = "passages"
FAILURES = (OSError, RuntimeError, ValueError, LookupError)  # what LanceDB and Arrow raise
ANN_FROM = 15_000  # vectors; a flat scan of that many takes about as long as the rest of a search
_SCHEMA = pa.schema(
    [("id", pa.string())]
    + [(name, pa.int32() if kind is int else pa.string()) for name, kind in Row.__annotations__.items()]
)
# The terms are split, folded and stemmed already. Positions are known to break compaction.
_AS_SPLIT = FTS(
    base_tokenizer="whitespace",
    max_token_length=4 * LONGEST_TERM + 1,
    lower_case=False,
    stem=False,
    remove_stop_words=False,
    ascii_folding=False,
    with_position=False,
)


class Scope(NamedTuple):
    """The notes to search: `only` those (None is all), but never those `without`."""

    only: frozenset[str] | None = None
    without: frozenset[str] = frozenset()
    by_file: bool = False  # the entries of one collection count as one note
    without_entries_of: frozenset[str] = frozenset()

    def holds(self, path: str) -> bool:
        return (self.only is None or path in self.only) and path not in self.without


class Candidate(NamedTuple):
    path: str
    position: int
    line: int
    text: str
    vector: Vectors | None


class PassageTable:
    """The table of passages. The caller locks: two writers at once would duplicate rows."""

    def __init__(self, folder: Path | None) -> None:
        """Open or create the table in `folder`, or without one in memory."""
        make_loops_wakeable()
        self._folder, database = folder, _connect(folder)
        if folder and (folder / f"{NAME}.lance").exists():
            self._table: Any = database.open_table(NAME)
        else:
            self._table = database.create_table(NAME, schema=_SCHEMA)
        self._read_shape()

    @property
    def model_id(self) -> str:
        """The model whose vectors the table holds; it is part of their column's name."""
        return self._vector.removeprefix("vector_")

    def latest_version(self) -> int:
        self._table.checkout_latest()
        return int(self._table.version)

    def copy_from(self, other: "PassageTable") -> None:
        """Fill an empty table with all that another holds."""
        if other.model_id:
            self.use_model(other.model_id, other.width)
        if len(stored := other._table.to_arrow()):
            self._table.add(stored, on_bad_vectors="null")
            self._table.create_index("terms", config=_AS_SPLIT)
            self._read_shape()

    def use_model(self, model_id: str, width: int) -> None:
        if self._vector:
            self._table.drop_columns([self._vector])
        self._table.add_columns(pa.field(f"vector_{model_id}", pa.list_(pa.float32(), width)))
        self._read_shape()

    def replace(self, paths: Collection[str], rows: Sequence[Row], vectors: Mapping[str, Vectors]) -> None:
        """In one commit, `rows` take the place of all that is stored for `paths`."""
        if not rows:
            self._table.delete(col("path").isin(paths))
        elif not paths:
            self._table.add(self._as_arrow(rows, vectors), on_bad_vectors="null")
        else:
            merge = self._table.merge_insert("id").when_matched_update_all().when_not_matched_insert_all()
            merge = merge.when_not_matched_by_source_delete(col("path").isin(paths))
            merge.execute(self._as_arrow(rows, vectors), on_bad_vectors="null")
        if "terms" not in self._indexed:
            self._table.create_index("terms", config=_AS_SPLIT)
            self._read_shape()

    def compact(self, embedded: int) -> None:
        """Merge small files and bring the indexes up to date. Searches may go on meanwhile."""
        self._table.optimize(cleanup_older_than=timedelta(days=1))
        if embedded >= ANN_FROM and self._vector not in self._indexed:
            config = IvfSq(
                distance_type="dot", num_partitions=int(embedded**0.5 / 2), max_iterations=15, sample_rate=64
            )
            self._table.create_index(self._vector, config=config)
            self._read_shape()

    def drop_old_versions(self) -> None:
        """Delete all earlier versions. A reader in another process may then fail, and opens the table again."""
        self._table.optimize(cleanup_older_than=timedelta(milliseconds=1), delete_unverified=True)
        if self._folder:  # a connection's caches keep what they read of every version, and cannot be emptied
            self._table = _connect(self._folder).open_table(NAME)

    def versions(self) -> int:
        return len(self._table.list_versions())

    def matching(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Candidate]:
        if not terms or "terms" not in self._indexed:
            return []
        query = MatchQuery(" ".join(terms), "terms")  # type: ignore[call-arg]
        return self._fetch(self._table.search(query), scope, limit, "_score")

    def nearest(self, direction: Vectors, scope: Scope, limit: int) -> list[Candidate]:
        search = self._table.search(direction, vector_column_name=self._vector).distance_type("dot")
        # A narrow scope may lie wholly outside the partitions that the index would look in.
        search = search.nprobes(24) if scope.only is None else search.bypass_vector_index()
        return self._fetch(search, scope, limit, "_distance")

    def containing(self, text: str, scope: Scope, limit: int) -> list[Candidate]:
        return self._fetch(self._table.search(), scope, limit, condition=col("text").contains(text))

    def opening(self, paths: Collection[str]) -> list[Candidate]:
        return self._fetch(self._table.search(), Scope(frozenset(paths)), len(paths), condition=col("position") == 0)

    def scan(self, *columns: str) -> Iterator[tuple[Any, ...]]:
        """The named columns of every row, and last whether it has a vector."""
        wanted = {name: name for name in columns} | {
            "embedded": f"`{self._vector}` IS NOT NULL" if self._vector else "false"
        }
        for batch in self._table.search().select(wanted).limit(None).to_batches():
            yield from zip(*(batch[name].to_pylist() for name in wanted), strict=True)

    def vectors(self, label: str) -> Iterator[tuple[list[str], Vectors]]:
        """Every vector, in batches, each beside its value in the column `label`."""
        if self._vector:
            for batch in self._table.search().select([label, self._vector]).limit(None).to_batches():
                whole = batch.drop_null()
                yield whole[label].to_pylist(), self._matrix(whole[self._vector])

    def _fetch(self, search: Any, scope: Scope, limit: int, *extra: str, condition: Any = None) -> list[Candidate]:
        if scope.only is not None and not scope.only - scope.without:
            return []
        if scope.only is not None or scope.without:
            paths = col("path")
            within = ~paths.isin(scope.without) if scope.only is None else paths.isin(scope.only - scope.without)
            condition = within if condition is None else condition & within
        for file in scope.without_entries_of:
            outside = (col("path") < f"{file}#") | (col("path") > f"{file}$")
            condition = outside if condition is None else condition & outside
        if condition is not None:
            search = search.where(condition)
        columns = ["path", "position", "line", "text"]
        found = search.select([*columns, *filter(None, [self._vector]), *extra]).limit(limit).to_arrow()
        vectors: list[Vectors | None] = [None] * len(found)
        if self._vector and len(found):
            stored = found[self._vector].combine_chunks()
            present = iter(self._matrix(stored))
            vectors = [next(present) if valid else None for valid in stored.is_valid().to_pylist()]
        return list(map(Candidate, *(found[name].to_pylist() for name in columns), vectors))

    def _matrix(self, column: Any) -> Vectors:
        return np.asarray(column.flatten().to_numpy().reshape(-1, self.width))

    def _as_arrow(self, rows: Sequence[Row], vectors: Mapping[str, Vectors]) -> Any:
        ids = [f"{row.position}:{row.path}" for row in rows]
        table = pa.table([ids, *map(list, zip(*rows, strict=True))], schema=_SCHEMA)
        if not self._vector:
            return table
        blank = np.zeros(self.width, np.float32)
        values = np.concatenate([vectors.get(row.key, blank) for row in rows])
        missing = pa.array([row.key not in vectors for row in rows])
        return table.append_column(self._vector, pa.FixedSizeListArray.from_arrays(values, self.width, mask=missing))

    def _read_shape(self) -> None:
        field = next((field for field in self._table.schema if field.name.startswith("vector_")), None)
        self._vector: str = field.name if field else ""
        self.width: int = field.type.list_size if field else 0
        self._indexed = {column for index in self._table.list_indices() for column in index.columns}


def _connect(folder: Path | None) -> Any:
    """With small caches, since the resident has a budget."""
    session = lancedb.Session(index_cache_size_bytes=128 << 20, metadata_cache_size_bytes=16 << 20)
    return lancedb.connect(folder or "memory://", session=session)
