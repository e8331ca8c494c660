"""The hot paths and a first reading, as multiples of the time that another installation of memwall takes.

usage: python tests/benchmarks/against_release.py VAULT (a folder or a .tar.gz) OTHER_MEMWALL [--as-it-is]

Each has a home of its own, and no model. Every note is given the kind `case`, since the hooks pass over the library.
With --as-it-is the vault keeps its kinds, which suits a real agent's memory.
"""

import itertools
import json
import os
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measure import MEMWALL, report, run, scratch_vault, side_by_side
from terminal import Terminal

HOT_TARGET, READING_TARGET = 1.15, 1.3
NUMBERS = itertools.count()


class Installation:
    def __init__(self, program, source, folder, as_it_is):
        self.program, self.vault = program, shutil.copytree(source, folder / "vault")
        self.env = {"MEMWALL_HOME": str(folder / "home"), "MEMWALL_VAULT": str(self.vault), "MEMWALL_MODEL": "none"}
        self.note = max(self.vault.glob("MEMORY.md"), default=max(self.vault.rglob("*.md")))
        (self.vault / ".memwall").mkdir(exist_ok=True)
        (self.vault / ".memwall/config.toml").write_text("" if as_it_is else '[folders]\n"**" = "case"\n')

    def command(self, *words, stdin=b"", **env):
        return run([self.program, *words], stdin, env=os.environ | self.env | env)

    def hook(self, event, **sent):
        sent |= {"session_id": str(next(NUMBERS)), "cwd": str(self.vault.parent)}
        return self.command("hook", event, "--agent", "claude", stdin=json.dumps(sent).encode())

    def after_an_edit(self):
        with self.note.open("a") as file:
            file.write(f"\nChecked for time {next(NUMBERS)}.\n")
        return self.hook("tool", tool_name="Edit", tool_input={"file_path": str(self.note)})

    def after_a_reading(self):
        return self.hook("tool", tool_name="Read", tool_input={"file_path": str(self.note)})

    def first_frame(self):
        with Terminal([self.program], env=self.env) as wall:
            wall.until("library")
            return time.perf_counter() - wall.started

    def first_reading(self):
        with tempfile.TemporaryDirectory() as home:
            return self.command("status", MEMWALL_HOME=home)


JOBS = {
    "search": lambda side: side.command("search", "undo the last commit", "--peek"),
    "status": lambda side: side.command("status"),
    "context": lambda side: side.command("context"),
    "hook session-start": lambda side: side.hook("session-start"),
    "hook prompt": lambda side: side.hook("prompt", prompt="How do I rename a column in postgres?"),
    "hook prompt, in Chinese": lambda side: side.hook("prompt", prompt="怎么给 postgres 的一列改名？"),
    "hook tool": lambda side: side.hook("tool", tool_name="Read", tool_input={"file_path": "a.py"}),
    "hook tool, after a command": lambda side: side.hook(
        "tool", tool_name="Bash", tool_input={"command": "npm test"}, tool_response={"stdout": "ok"}
    ),
    "hook stop": lambda side: side.hook("stop"),
    "first frame": Installation.first_frame,
    "hook tool, after reading a note": Installation.after_a_reading,
    "hook tool, after a note's edit": Installation.after_an_edit,
    "first reading": Installation.first_reading,
}


def main(source, other, as_it_is):
    with scratch_vault(source) as vault, tempfile.TemporaryDirectory() as scratch:
        sides = [
            Installation(program, vault, Path(scratch, name), as_it_is)
            for name, program in (("a", MEMWALL), ("b", other))
        ]
        try:
            for side in sides:
                side.command("index")
                side.command("closeout")
            for name, job in JOBS.items():
                rounds, target = (9, READING_TARGET) if name == "first reading" else (21, HOT_TARGET)
                took = side_by_side({"this": partial(job, sides[0]), "other": partial(job, sides[1])}, rounds)
                report(name, took["this"], took["other"], target)
        finally:
            for side in sides:
                side.command("stop")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--as-it-is"]):
        sys.exit(__doc__)
    main(*sys.argv[1:3], as_it_is=len(sys.argv) > 3)
