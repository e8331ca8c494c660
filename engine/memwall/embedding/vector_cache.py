"""The embedding cache: vectors by the hash of what they stand for, one file a model, shared between vaults."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from memwall.catalog import Catalog
from memwall.embedding import folders
from memwall.embedding.names import NO_MODEL, model_name
from memwall.embedding.network import Vectors, unit
from memwall.system.errors import MemwallError
from memwall.system.home import cache_dir, private_folder
from memwall.text.passages import passages

FORMAT = 1
SPARE = 64  # vectors that no vault holds are kept up to this many, or a quarter of the rest: an edit may be undone

_SCHEMA = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
PRAGMA wal_autocheckpoint = 128; PRAGMA journal_size_limit = 0;
CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS held (key TEXT, holder TEXT, PRIMARY KEY (key, holder)) WITHOUT ROWID;
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

Result = TypeVar("Result")


class VectorCache:
    """Damage or a full disk only ever costs time: the file is started afresh, or memory stands in for it."""

    def __init__(self, model_id: str) -> None:
        self._file = private_folder(cache_dir() / "embeddings") / f"{model_id}-v{FORMAT}.sqlite"
        self._turn = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._unsaved: dict[str, Vectors] = {}

    def get(self, keys: Iterable[str]) -> dict[str, Vectors]:
        wanted = list(set(keys))

        def read(db: sqlite3.Connection) -> dict[str, Vectors]:
            found = {}
            for start in range(0, len(wanted), 500):
                some = wanted[start : start + 500]
                rows = db.execute(f"SELECT key, vector FROM vectors WHERE key IN ({','.join('?' * len(some))})", some)
                found.update({key: np.frombuffer(blob, np.float32) for key, blob in rows})
            return found

        return (self._run(read) or {}) | {key: self._unsaved[key] for key in wanted if key in self._unsaved}

    def put(self, holder: str, vectors: Mapping[str, Vectors]) -> None:
        def write(db: sqlite3.Connection) -> bool:
            db.executemany("REPLACE INTO vectors VALUES (?, ?)", [(key, v.tobytes()) for key, v in vectors.items()])
            db.executemany("REPLACE INTO held VALUES (?, ?)", [(key, holder) for key in vectors])
            return True

        if not self._run(write):
            self._unsaved.update(vectors)

    def hold(self, holder: str, keys: set[str]) -> None:
        """Say which vectors a vault now uses, and let the unused go."""

        def write(db: sqlite3.Connection) -> None:
            before = {key for (key,) in db.execute("SELECT key FROM held WHERE holder = ?", (holder,))}
            db.executemany("DELETE FROM held WHERE key = ? AND holder = ?", [(key, holder) for key in before - keys])
            db.executemany("REPLACE INTO held VALUES (?, ?)", [(key, holder) for key in keys - before])
            unused = "SELECT rowid FROM vectors WHERE key NOT IN (SELECT key FROM held) ORDER BY rowid DESC"
            if before - keys:
                db.execute(
                    f"DELETE FROM vectors WHERE rowid IN ({unused} LIMIT -1 OFFSET ?)", (SPARE + len(keys) // 4,)
                )

        self._run(write)

    def keys(self) -> set[str]:
        return self._run(lambda db: {key for (key,) in db.execute("SELECT key FROM vectors")}) or set()

    def release(self, holder: str) -> None:
        """The vault is gone. Its vectors stay as spares until some other vault needs the room."""
        self._run(lambda db: db.execute("DELETE FROM held WHERE holder = ?", (holder,)))

    def forget(self, keys: Iterable[str]) -> None:
        self._run(lambda db: db.executemany("DELETE FROM vectors WHERE key = ?", [(key,) for key in keys]))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        with self._turn:
            for _ in range(2):
                try:
                    if self._connection is None or not self._file.exists():
                        self.close()
                        self._connection = _connect(self._file)
                    with self._connection as db:
                        return work(db)
                except sqlite3.Error as error:
                    self.close()
                    if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                        break
                    for suffix in ("", "-wal", "-shm"):
                        with suppress(OSError):
                            Path(f"{self._file}{suffix}").unlink()
        return None


def _connect(file: Path) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(file, timeout=30, check_same_thread=False)
        db.executescript(_SCHEMA)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            raise
        return sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True, check_same_thread=False)
    return db


def model_id(name: str) -> str | None:
    """What the vectors of the model `name` are cached under, if it is on this machine and whole."""
    try:
        folder = None if name == NO_MODEL else folders.find(name)
        return folders.identify(folder) if folder else None
    except MemwallError:
        return None


def note_vectors(catalog: Catalog, paths: Sequence[str]) -> tuple[list[str], Vectors]:
    """Those of `paths` that are embedded, in order, and a unit vector for each. Loads neither model nor LanceDB."""
    nothing: tuple[list[str], Vectors] = [], np.zeros((0, 0), np.float32)
    if not paths or (identity := model_id(model_name(catalog.vault))) is None:
        return nothing
    texts = catalog.texts(paths)
    keys = {
        note.path: passages(note.title, texts[note.path].body, above=texts[note.path].headings)
        for note in catalog.notes(list(texts))
    }
    wanted = {path: [passage.key for passage in keys[path]] for path in paths if path in keys}
    with closing(VectorCache(identity)) as cache:
        found = cache.get(key for some in wanted.values() for key in some)
    whole = {path: some for path, some in wanted.items() if all(key in found for key in some)}
    if not whole:
        return nothing
    return list(whole), unit(np.array([sum(found[key] for key in some) for some in whole.values()]))
