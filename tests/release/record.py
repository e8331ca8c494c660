"""Pin a release: run this at its commit, and commit the file that it writes beside this one.

.venv/bin/python tests/release/record.py
"""

import base64
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import surface

import memwall

OLD_ENCODINGS = {
    "cases/gb.md": "# 缓存\n\n重启Redis之前先导出缓存快照，再确认主从同步的状态。\n".encode("gb18030"),
    "cases/wide.md": "# Apron\r\n\r\nHang the apron by the sink.\r\n".encode("utf-16"),
    "cases/western.md": "# Café\n\nIt’s closed on Sundays – déjà vu.\n".encode("cp1252"),
}
CONFIG = 'format = 1\nprivate = ["diary"]\n\n[half_lives]\ncase = 30\n\n[folders]\n"meetings" = "daily"\n'
ACTIONS = [
    "remember The glaze shed closes at 17:00 --supersede decisions/shed.md",
    "pin cases/gb.md",
    "archive cases/wide.md",
    "promote --group 1 --yes",
    "audit dismiss broken_link",
    "remember The user throws pots left-handed. --kind identity --agent claude",
]


def run(*words):
    return subprocess.run([surface.MEMWALL, *words], stdout=subprocess.PIPE, encoding="utf-8", input="").stdout


def files(folder):
    """Text as it is, and other bytes as a list that holds their base64."""
    found = {}
    for file in sorted(folder.rglob("*")):
        if file.is_file() and ".git" not in file.parts:
            try:
                found[file.relative_to(folder).as_posix()] = file.read_bytes().decode()
            except UnicodeError:
                found[file.relative_to(folder).as_posix()] = [base64.b64encode(file.read_bytes()).decode()]
    return found


def new_vault(folder):
    root = folder / "vault"
    root.mkdir(parents=True)
    (folder / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    os.environ.update(HOME=str(folder), MEMWALL_HOME=str(folder / "home"), MEMWALL_VAULT=str(root))
    os.chdir(root)
    surface.fill(root)
    return root


def stored(root):
    """A vault with a config, a ledger and an undo journal, and what the release reads from them."""
    more = {"diary/june.md": b"A quiet month.\n", "meetings/guild.md": b"Dues go up.\n"}
    for path, data in {**OLD_ENCODINGS, **more, ".memwall/config.toml": CONFIG.encode()}.items():
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_bytes(data)
    run("show", surface.LOOSE)
    (root / surface.LOOSE).rename(root / "cases/garden-hose.md")
    run("closeout")
    before = {path: data for path, data in files(root).items() if path.endswith(".md")}
    for place, action in enumerate(ACTIONS):
        run(*action.split())
        if place == 2:  # so that some events are settled, and some pending
            run("closeout")
    now = str(int(time.time()) + 40 * 86_400)
    return {
        "vault": files(root),
        "modified": time.time(),
        "journal": files(next((root.parent / "home/state/vaults").glob("*/journal"))),
        "now": now,
        "notes": json.loads(run("list", "--json", "--now", now))["notes"],
        "bodies": {path: json.loads(run("show", path, "--peek", "--json"))["body"] for path in OLD_ENCODINGS},
        "steps": [row["id"] for row in json.loads(run("history", "--json"))["history"] if row["undoable"]],
        "before_the_steps": before,
    }


if __name__ == "__main__":
    target = Path(__file__).resolve().with_name(f"{memwall.__version__}.json")
    os.environ.update(MEMWALL_MODEL="none", MEMWALL_RESIDENT="0")
    with tempfile.TemporaryDirectory() as scratch:
        new_vault(Path(scratch, "surface"))
        pinned = {
            "flags": surface.flags(run),
            "hook_events": surface.hook_events(run),
            "python_api": surface.python_api(),
            "mcp": surface.mcp_schemas(),
            "json_keys": surface.json_keys(run),
            "stored": stored(new_vault(Path(scratch, "stored"))),
        }
    target.write_text(json.dumps(pinned, ensure_ascii=False, indent=1) + "\n", "utf-8")
