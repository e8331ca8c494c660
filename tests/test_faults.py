"""Whatever goes wrong, no acknowledged write is lost, no note is damaged, and the next command works."""

import json
import os
import random
import resource
import subprocess
import sys

import pytest

from memwall.vault.root import Vault

WRITER = """
import random, string, sys
from memwall import Memory
chance, memory = random.Random(sys.argv[1]), Memory(agent=sys.argv[1])
for number in range(15):
    text = " ".join("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(8))
    path = memory.remember(text, title=f"Lesson {number}", new=True).path
    print(path, text, sep="\\t", flush=True)
    if number % 7 == 6:
        memory.closeout(path)
"""


def test_four_agents_write_at_once_and_one_is_killed(root, git, cli, resident):
    git("init")
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, name], stdout=subprocess.PIPE, text=True) for name in "abcd"
    ]
    acknowledged = [writers[0].stdout.readline() for _ in range(3)]
    writers[0].kill()
    for writer in writers:
        acknowledged += writer.communicate(timeout=240)[0].splitlines()
    assert [writer.returncode for writer in writers] == [-9, 0, 0, 0]
    saved = dict(line.strip().split("\t") for line in acknowledged)
    assert len(saved) == len(acknowledged) >= 48
    assert all(text in (root / path).read_text() for path, text in saved.items())
    assert cli("closeout").code == 0
    assert git("status", "--porcelain") == ""
    path, text = saved.popitem()
    assert [hit["path"] for hit in cli("search", text, "--json").json["hits"]] == [path]


@pytest.mark.parametrize("room", [0, 300, 5_000])
def test_a_disk_that_takes_no_more_damages_nothing(write, spawn, cli, room):
    text = "Open the vent last. " * 500
    file = write("a.md", text)
    cli("status")
    done = spawn("pin", "a.md", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert done.code == 1
    assert "Could not write" in done.err
    assert "Traceback" not in done.err
    assert file.read_text() == text
    assert cli("pin", "a.md").code == 0


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: random.Random(1).randbytes(len(data))], ids=["emptied", "garbled"]
)
def test_every_derived_file_can_be_damaged(write, git, cli, spawn, home, stand_in, damage):
    git("init")
    for name in ("vent", "shelf", "glaze", "cone"):
        write(f"cases/{name}.md", f"In the kiln, check the {name} before firing.", days_old=30)
    commands = (["index"], ["wake", "vent"], ["closeout"], ["groups"], ["audit"])
    assert [cli(*command).code for command in commands] == [0] * len(commands)
    for file in (home / "memwall").rglob("*"):
        if file.is_file():
            file.write_bytes(damage(file.read_bytes()))
    found = spawn("search", "glaze", "--json")
    assert found.json["hits"][0]["path"] == "cases/glaze.md"
    assert [cli(*command).code for command in commands] == [0] * len(commands)
    assert cli("show", "vent", "--json").json["days_used"] == 1


def test_the_state_and_the_caches_are_closed_to_other_users(write, cli, home):
    write("a.md", "text")
    mask = os.umask(0)
    try:
        cli("pin", "a.md")
    finally:
        os.umask(mask)
    vault = Vault.open()
    for folder in (home / "memwall/cache", home / "memwall/state", vault.cache, vault.state):
        assert folder.stat().st_mode & 0o777 == 0o700


def test_a_ledger_from_someone_else_is_only_data(write, cli, root):
    write("cases/a.md", "Open the vent last.")
    odd = [None, 7, "x", [], [1], {"a": 1}, True, -1e300, "../../x.md"]
    keys = ["how", "hash", "was", "since", "paths", "label", "ids", "step", "themes", "open", "until", "text", "notes"]
    types = ["use", "seen", "move", "action", "retract", "create", "closeout", "audit", "reflect", "brief", "wrote"]
    lines = [
        {"v": 1, "id": f"{kind}{place}", "time": "2026-01-02T00:00:00Z", "type": kind, "path": "cases/a.md"}
        | {"data": dict.fromkeys(keys, value)}
        for kind in types
        for place, value in enumerate(odd)
    ]
    write(".memwall/ledger/other.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    commands = ("status", "list", "history", "audit", "reflect", "context", "closeout")
    assert [cli(command).code for command in commands] == [0] * len(commands)
    assert sorted(path.name for path in root.parent.iterdir()) == ["vault"]
