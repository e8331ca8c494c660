"""No wait is without end, and none that is long is silent."""

import fcntl
import os
import signal
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from memwall.embedding import loading
from memwall.search import searcher
from memwall.search.resident import client as client_module
from memwall.search.resident.address import lock_path
from memwall.search.resident.client import Client
from memwall.search.resident.launch import is_running, kill
from memwall.search.results import Query
from memwall.system import waiting
from memwall.system.errors import MemwallError
from memwall.vault.root import Vault


def freeze(vault):
    os.kill(pid := int(Path(lock_path(vault)).read_text()), signal.SIGSTOP)
    return pid


def test_a_busy_resident_says_what_it_waits_for_and_a_frozen_one_is_replaced(root, write, resident, monkeypatch):
    write("a.md", "pump")
    vault, heard = Vault.open(root), []
    resident.refresh()
    monkeypatch.setattr(client_module, "_FIRST_WORD", 0)
    with closing(sqlite3.connect(next(vault.cache.glob("catalog-*.sqlite")), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        write("b.md", "valve")
        with pytest.raises(MemwallError, match="has not answered"):
            Client(vault, heard.append, patience=2.5).search(Query("valve"))
    assert "Waiting for another memwall" in heard[0]

    frozen = freeze(vault)
    monkeypatch.setattr(client_module, "SILENCE", 0.2)

    def hear(notice):
        heard.append(notice)
        monkeypatch.setattr(client_module, "SILENCE", 60)

    assert Client(vault, hear, in_process=False).search(Query("valve")).hits[0].path == "b.md"
    assert "another takes its place" in "".join(heard) and freeze(vault) != frozen
    assert Client(vault, patience=0.2).stop() and not is_running(vault)


def test_only_a_resident_is_ever_killed(root):
    vault = Vault.open(root)
    Path(lock_path(vault)).write_text(str(os.getpid()))
    assert not kill(vault)


@pytest.mark.parametrize("trouble", ["hangs", "crashes"])
def test_keywords_answer_when_the_model_will_not_load(write, cli, stand_in, monkeypatch, trouble):
    over = threading.Event()

    def load(*_):
        over.wait(60 if trouble == "hangs" else 0)
        raise ZeroDivisionError

    monkeypatch.setattr(loading, "load_embedder", load)
    monkeypatch.setattr(searcher, "MODEL_PATIENCE", 0.1 if trouble == "hangs" else 60)
    write("a.md", "pump")
    found = cli("search", "pump", "--json")
    over.set()
    assert (found.json["mode"], found.json["hits"][0]["path"]) == ("keyword", "a.md")
    assert ("is loading" if trouble == "hangs" else "cannot be loaded: ZeroDivisionError") in found.err


def test_a_wait_for_the_vaults_lock_is_announced(root, write, cli, monkeypatch):
    write("a.md", "pump")
    holder, said = os.open(root, os.O_RDONLY), []
    fcntl.flock(holder, fcntl.LOCK_EX)
    monkeypatch.setattr(waiting, "FIRST_WORD", 0)

    def warn(notice):
        if str(root) in notice:
            said.append(notice)
            fcntl.flock(holder, fcntl.LOCK_UN)

    monkeypatch.setattr(waiting, "_warn", warn)
    assert cli("pin", "a.md").code == 0 and "Waiting for another memwall" in said[0]
    os.close(holder)
