"""What memwall can make again: the catalog, the model's copy, the index, the resident and the log."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from memwall.api.doctor.check import FAILED, OK, WARNING, Check
from memwall.api.log import log_file
from memwall.api.memory import Memory
from memwall.catalog import Catalog
from memwall.embedding import folders, prepare
from memwall.embedding.names import NO_MODEL, model_name
from memwall.search.resident.address import socket_path, turned_off
from memwall.search.resident.client import NoResident
from memwall.search.resident.launch import is_running
from memwall.search.store.passage_index import FORMAT, PassageIndex
from memwall.search.store.table import FAILURES, NAME, PassageTable, Scope
from memwall.system.files import read_if_there
from memwall.system.lock import locked
from memwall.text.dates import DAY
from memwall.text.strings import counted
from memwall.vault.root import Vault

FIX = "Run `memwall doctor --fix`."
_PATIENCE = 30.0  # seconds; a resident that has just been started is still importing


def model(catalog: Catalog) -> Iterator[Check]:
    name = model_name(catalog.vault)
    if name == NO_MODEL:
        yield Check("model", OK, "none: search is by keyword only")
    elif (folder := folders.find(name)) is None:
        yield Check(
            "model", WARNING, f"{name} is not downloaded yet, or only in part", "Run `memwall index` while online."
        )
    elif folders.identify(folder) and prepare.is_converted(folder):
        yield Check("model", OK, name)
    else:
        folders.vet(folder)
        yield Check("model", WARNING, f"{name} is downloaded, but not set up yet", "Run `memwall index`.")


def index(catalog: Catalog) -> Iterator[Check]:
    """Reads the table as it lies: through a search it would be mended before it could be judged."""
    if _damaged_catalogs(catalog.vault):
        yield Check("index", FAILED, "The catalog is damaged", FIX)
    if (stored := _stored(catalog.vault)) is None:
        yield Check("index", FAILED, "The search index is damaged", FIX)
        return
    stamps, digests = {path: stamp for path, stamp, _ in stored}, catalog.whole.memory_digests()
    behind = sum(stamps.get(path) != digests.get(path) for path in stamps.keys() | digests.keys())
    waiting = 0 if model_name(catalog.vault) == NO_MODEL else sum(not embedded for _, _, embedded in stored)
    if behind:
        yield Check(
            "index",
            WARNING,
            f"Behind the files by {counted(behind, 'memory', 'memories')}",
            f"{FIX} Any search does it too.",
        )
    if waiting:
        message = f"{waiting:,} of {counted(len(stored), 'passage')} can be found by keyword only"
        yield Check("index", WARNING, message, "Run `memwall index`.")
    if not behind and not waiting:
        yield Check("index", OK, f"{counted(len(stored), 'passage')}, level with the files")


def resident(memory: Memory) -> Iterator[Check]:
    if turned_off():
        yield Check("resident", OK, "turned off by MEMWALL_RESIDENT: each search loads the index itself")
        return
    client, was_running = memory.client.within(_PATIENCE, in_process=False), is_running(memory.vault)
    try:
        socket_path(memory.vault)
        progress = client.start()
    except NoResident as error:
        yield Check("resident", WARNING, f"{error.cause}, so each search loads the index itself", error.cure)
        return
    finally:
        if not was_running:
            client.stop()
    if progress.problem:
        yield Check("resident", WARNING, "Running, without a model", progress.problem)
    elif progress.notice and progress.step != "downloading":
        yield Check("resident", WARNING, "Running, without the GPU", progress.notice)
    else:
        yield Check(
            "resident", OK, f"running, {progress.step}" if was_running else "not running; one started when tried"
        )


def log(quote: bool) -> Iterator[Check]:
    """The log is shared by all vaults and agents, so only a person has it quoted."""
    since = time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(time.time() - DAY))
    lines = (read_if_there(log_file()) or b"").decode(errors="replace").splitlines()
    if failures := [line for line in lines if line >= since and ": failed: " in line]:
        latest = f"; the latest: {failures[-1].partition(' ')[2]}" if quote else ""
        message = f"{counted(len(failures), 'failure')} in the last day{latest}"
        yield Check("log", WARNING, message, f"Read {log_file()}.")
    else:
        yield Check("log", OK, f"no failure in the last day, in {log_file()}")


def repair(catalog: Catalog) -> Iterator[str]:
    """Says what it did. It downloads and embeds nothing: that takes minutes, and is for `memwall index`."""

    vault = catalog.vault
    if damaged := _damaged_catalogs(vault):
        catalog.close()
        for file in damaged:
            for suffix in ("-wal", "-shm", ""):
                Path(f"{file}{suffix}").unlink(missing_ok=True)
        catalog.catch_up()
        yield "Rebuilt the catalog"
    if any(check.cure.startswith(FIX) for check in index(catalog)):
        passages = PassageIndex(vault)
        if rebuild := _stored(vault) is None:
            passages.discard()
        passages.with_recovery(catalog, lambda: passages.tidy(thoroughly=True))
        yield "Rebuilt the search index" if rebuild else "Brought the search index level with the files"


def _damaged_catalogs(vault: Vault) -> list[Path]:
    def is_sound(file: Path) -> bool:
        try:
            with closing(sqlite3.connect(file)) as connection:
                return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            return isinstance(error, sqlite3.OperationalError)  # busy or read-only, which is no damage

    return [file for file in vault.cache.glob("catalog-*.sqlite") if not is_sound(file)]


def _stored(vault: Vault) -> list[tuple[str, str, bool]] | None:
    """Each passage's note, that note's digest, and whether it has a vector; None if the table cannot be read."""

    folder = vault.cache / f"passages-v{FORMAT}" / "lance"
    if not (folder / f"{NAME}.lance").exists():
        return []
    try:
        with locked(folder.parent):
            table = PassageTable(folder)
            table.matching(["a"], Scope(), 1)
            return list(table.scan("path", "stamp"))
    except FAILURES:
        return None
