"""A first reading that is spread over the cores gives the catalog that one process alone does."""

import shutil
import subprocess
import sys

import pytest

from memwall.catalog import Catalog, read_ahead, refresh, store
from memwall.vault.root import Vault

TABLES = ("notes", "texts", "entries", "lines", "quotes", "quote_keys", "triggers")


def first_reading(root):
    shutil.rmtree(Vault(root).cache)
    catalog = Catalog(Vault(root, read_only=True))
    catalog.catch_up()
    found = {table: catalog._db.rows(f"SELECT * FROM {table}") for table in TABLES} | {"skipped": catalog.skipped}
    catalog.close()
    return found


@pytest.fixture
def alone(root, write, monkeypatch):
    """What one process makes of a vault that has a little of everything. Later readings have two helpers."""
    for number in range(9):
        write(
            f"cases/{number}.md", f"# Kiln {number}\n\n`relay{number}.py` says `Error: no such coil`. Fix: reseat it."
        )
    write("MEMORY.md", "## Lessons\n\n- Prime the pump after a power cut.\n- Bleed the top radiators first.\n")
    write("size.md", "Die Größe des Ofens ändert sich nicht.".encode("cp1252"))
    write("picture.md", b"\0\1\2\0\0\0\0" * 40)
    found = first_reading(root)
    monkeypatch.setattr(store, "_FILES_A_HELPER", 1)
    monkeypatch.setattr(read_ahead, "core_count", lambda: 3)
    return found


def after_helpers(monkeypatch, then=lambda: None):
    """Each helper has done all that it can before the catalog goes on."""
    start = subprocess.Popen

    def finished(command, **options):
        process = start(command, **options)
        if read_ahead.__name__ in command:
            process.wait()
            then()
        return process

    monkeypatch.setattr(subprocess, "Popen", finished)


def test_what_helpers_read_is_not_read_again(root, alone, monkeypatch):
    after_helpers(monkeypatch)
    for module in (refresh, read_ahead):
        monkeypatch.setattr(module, "read_files", None)
    assert first_reading(root) == alone
    assert alone["quotes"] and alone["entries"] and alone["skipped"]


def test_a_note_that_changes_after_a_helper_read_it_is_read_again(root, write, alone, monkeypatch):
    monkeypatch.setattr(read_ahead, "core_count", lambda: 2)
    after_helpers(monkeypatch, then=lambda: write("cases/3.md", "---\nprivate: true\n---\nMine"))
    assert [row[-1] for row in first_reading(root)["texts"] if row[0] == "cases/3.md"] == ["Mine"]


@pytest.mark.parametrize(
    "script", [None, "exit 1", "exec sleep 600", "head -c 1 >/dev/null; printf '\\0\\0\\0\\0\\0\\0\\1\\0cut'"]
)
def test_a_helper_that_never_starts_fails_hangs_or_stops_halfway_costs_nothing(root, home, alone, monkeypatch, script):
    if script:
        (home / "python").write_text(f"#!/bin/sh\n{script}\n")
        (home / "python").chmod(0o755)
    if script and "sleep" not in script:
        after_helpers(monkeypatch)
    monkeypatch.setattr(sys, "executable", str(home / "python"))
    monkeypatch.setattr(read_ahead, "_BATCH", 2)
    assert first_reading(root) == alone
