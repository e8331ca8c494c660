"""An imitation of Codex's sandbox: no socket connects or sends, and only the vault can be written."""

import json
import os
import subprocess
import sys

SANDBOXED = """
import contextlib, errno, io, json, os, socket, sys

def refuse(*_):
    raise PermissionError(errno.EPERM, "Operation not permitted")

def is_closed(path):
    return not isinstance(path, int) and os.fsdecode(path).startswith(os.environ["MEMWALL_HOME"])

def audit(event, args):
    if event in ("socket.connect", "socket.bind"):
        refuse()
    if event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) and is_closed(args[0]):
        raise OSError(errno.EROFS, "Read-only file system")

socket.socket.send = refuse
access = os.access
os.access = lambda path, mode, **how: access(path, mode, **how) and not (mode & os.W_OK and is_closed(path))
sys.addaudithook(audit)

from memwall.search.store import rows
from memwall_tui.cli.main import main

split, read, results = rows.passages, set(), []
rows.passages = lambda title, *rest, **more: read.add(title) or split(title, *rest, **more)
for command in json.loads(sys.argv[1]):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        results.append((main(command), out.getvalue(), err.getvalue()))
print(json.dumps([sorted(read), *results]))
"""


def test_commands_answer_from_todays_files_or_point_to_the_mcp_tools(root, write, cli, stand_in, monkeypatch):
    write("cases/pump.md", "The pump needs priming after a power cut.")
    write("cases/boiler.md", "The boiler reset code is 7Q.")
    cli("index")
    write("cases/boiler.md", "---\nprivate: true\n---\nThe boiler reset code is 7Q.")
    write("cases/kiln.md", "Open the vent of the kiln last.")
    monkeypatch.delenv("MEMWALL_RESIDENT")
    commands = [
        ["search", "priming", "--json"],
        ["search", "boiler", "--keyword", "--json", "--agent", "codex"],
        ["check", "Open the vent of the kiln last.", "--json"],
        ["remember", "Glaze crawls on dusty bisque."],
        ["doctor", "--json"],
    ]

    done = subprocess.run([sys.executable, "-c", SANDBOXED, json.dumps(commands)], capture_output=True, timeout=120)

    assert done.returncode == 0, done.stderr
    read, found, hidden, checked, refused, doctor = json.loads(done.stdout)
    assert read == ["boiler", "kiln"]  # the stored index spared it the rest
    assert (json.loads(found[1])["mode"], json.loads(found[1])["hits"][0]["path"]) == ("hybrid", "cases/pump.md")
    assert json.loads(hidden[1])["hits"] == []
    assert json.loads(checked[1])["verdict"] == "duplicate"
    assert refused[0] == 1 and "MCP tools" in refused[2].splitlines()[-1]
    assert sorted(os.listdir(root / "cases")) == ["boiler.md", "kiln.md", "pump.md"]
    [resident] = [check for check in json.loads(doctor[1])["checks"] if check["name"] == "resident"]
    assert resident["level"] == "warning" and "MCP tools" in resident["cure"]


def test_closeout_with_a_read_only_git_folder_points_to_the_mcp_tools(root, write, git, cli):
    git("init")
    write("a.md", "Open the vent last.")
    said = "fatal: Unable to create '.git/index.lock': Read-only file system"
    write(".git/hooks/pre-commit", f'#!/bin/sh\necho "{said}" >&2; exit 1').chmod(0o755)

    assert "MCP tools" in cli("closeout").err
