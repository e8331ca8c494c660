import os
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from memwall.catalog.filters import Filter
from memwall.search.resident import client as client_module
from memwall.search.resident import watch as watch_module
from memwall.search.resident.address import lock_path, socket_path
from memwall.search.resident.client import Client, NoResident
from memwall.search.resident.launch import is_running
from memwall.search.resident.watch import Watch
from memwall.search.results import Query
from memwall.system.errors import UsageError
from memwall.vault.root import Vault


def pid(vault):
    return int(Path(lock_path(vault)).read_text())


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def found(client, text, **options):
    return [hit.path for hit in client.search(Query(text, keyword=True, **options)).hits]


def test_one_private_resident_serves_racing_starters_and_sees_every_change(
    root, write, resident, stand_in, spawn, home, monkeypatch
):
    monkeypatch.setenv("MEMWALL_HOME", str(home / ("long" * 40)))
    vault = Vault.open(root)
    client = Client(vault, in_process=False)
    write("a.md", "The pump is primed")
    write("b.md", "The pump leaks")
    write("json.py", "raise SystemExit('a file in the vault was imported')")
    try:
        assert client.progress() is None and not is_running(vault)
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda _: spawn("search", "pump", "--json", cwd=root), range(4)))
        assert [(result.json["mode"], len(result.json["hits"])) for result in results] == [("hybrid", 2)] * 4
        assert "Starting the resident" in "".join(result.err for result in results)
        first = pid(vault)
        for folder in (Path(socket_path(vault)).parent, vault.cache, vault.cache.parents[1] / "embeddings"):
            assert folder.stat().st_mode & 0o077 == 0

        os.replace(write("a.tmp", "The pump is dry"), root / "a.md")
        (root / "b.md").unlink()
        assert [hit.snippet for hit in client.search(Query("pump", limit=1)).hits] == ["The pump is dry"]
        write("new/deeper/c.md", "valve")
        assert found(client, "valve") == ["new/deeper/c.md"]
        write("new/deeper/c.md", "gasket")
        assert found(client, "valve") == []
        write(".memwall/config.toml", 'ignore = ["a.md"]')
        assert found(client, "pump") == []
        with pytest.raises(UsageError, match="no kind"):
            found(client, "pump", filter=Filter(kinds=("poem",)))

        imports = spawn("search", "gasket", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
        assert "memwall.search.resident.client" in imports
        assert not any(heavy in imports for heavy in ("lancedb", "numpy", "sqlite3", "torch"))
        assert pid(vault) == first
        assert spawn("stop", "--json").json == {"stopped": True} and not is_running(vault)
        assert not os.path.exists(socket_path(vault)) and spawn("stop", "--json").json == {"stopped": False}
    finally:
        client.stop()


def test_killed_while_indexing_it_is_replaced_and_the_work_goes_on(root, write, resident, stand_in):
    for number in range(1500):
        write(f"{number}.md", f"Packet p{number} holds seed. " * 12)
    vault, killed = Vault.open(root), []

    def search_then_kill(progress):
        if progress.step == "embedding" and not killed:
            assert found(resident, "p700") == ["700.md"]
            killed.append(pid(vault))
            os.kill(killed[0], signal.SIGKILL)

    done = resident.index(on_progress=search_then_kill)
    assert killed and pid(vault) != killed[0]
    assert (done.notes, done.embedded) == (1500, done.passages)


def test_embedding_can_be_paused_and_goes_on_in_the_background(root, write, resident, stand_in):
    for number in range(40):
        write(f"{number}.md", f"Packet p{number}")
    assert resident.pause(True).step == "paused"
    assert resident.search(Query("p7")).mode == "keyword" and resident.progress().embedded == 0
    resident.pause(False)
    until(lambda: (progress := resident.progress()).embedded == 40 and progress.step == "idle")
    assert resident.search(Query("p7", wait=False)).mode == "hybrid"


def test_another_version_replaces_it_and_it_leaves_with_its_vault(root, resident, monkeypatch):
    vault = Vault.open(root)
    resident.warm()
    until(resident.progress)
    with monkeypatch.context() as patch:
        patch.setattr(client_module, "VERSION", "other")
        assert resident.progress() is None and is_running(vault)
        resident.warm()
        until(lambda: not is_running(vault))
    resident.warm()
    until(resident.progress)
    shutil.rmtree(root)
    until(lambda: not is_running(vault))


def test_it_starts_on_a_python_without_setsid_and_leaves_when_idle(root, resident, home, monkeypatch):
    def spawn_as_on_conda(*arguments, setsid=False, spawn=os.posix_spawn, **options):
        if setsid:
            raise NotImplementedError("posix_spawn: setsid unavailable on this platform")
        return spawn(*arguments, **options)

    monkeypatch.setattr(os, "posix_spawn", spawn_as_on_conda)
    (home / "memwall/config").mkdir(parents=True)
    (home / "memwall/config/config.toml").write_text("resident_idle_minutes = 0.01")
    assert found(Client(Vault.open(root), in_process=False), "anything") == []
    assert os.getsid(started := pid(Vault.open(root))) == started
    until(lambda: not is_running(Vault.open(root)))


def test_where_none_can_start_the_same_code_runs_in_process(root, write, resident):
    write("a.md", "pump")
    vault = Vault.open(root)
    os.mkdir(lock_path(vault))
    assert found(Client(vault), "pump") == ["a.md"]
    with pytest.raises(NoResident):
        found(Client(vault, in_process=False), "pump")


@pytest.mark.parametrize("system", ["darwin", "linux"])
def test_the_watch_misses_no_change_and_rests_without_one(root, write, monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system if sys.platform == "linux" else sys.platform)
    monkeypatch.setattr(watch_module, "LARGE", 0)
    watch = Watch(root)
    changes = [
        lambda: write("a/b/c.md", "one"),
        lambda: write("a/b/c.md", "two"),
        lambda: (root / "a").rename(root / "z"),
        lambda: (root / "z/b/c.md").rename(root / "z/b/C.md"),
        lambda: (root / "z/b/C.md").unlink(),
        lambda: write(".obsidian/app.json", "{}"),
        lambda: write(".obsidian/app.json", "[]"),
        lambda: write(".memwall/config.toml", ""),
        lambda: write(".memwall/ledger/other.jsonl", ""),
        lambda: write(".memwall/ledger/other.jsonl", "\n"),
    ]
    for change in changes:
        until(lambda: watch.generation() == watch.generation())
        before = watch.generation()
        change()
        assert watch.generation() != before
