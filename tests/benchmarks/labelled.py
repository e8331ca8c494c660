"""Labelled sets: JSON files of {now, notes: {path: text}, queries: [{query, relevant}]}."""

import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from measure import MEMWALL, run, scratch_vault


@contextmanager
def labelled_vault(file, flags):
    """The queries of a set, while MEMWALL_VAULT names a vault of its notes, embedded unless --keyword is a flag."""
    data = json.loads(file.read_bytes())
    with tempfile.TemporaryDirectory() as empty, scratch_vault(empty) as vault:
        for path, text in data["notes"].items():
            Path(vault, path).parent.mkdir(parents=True, exist_ok=True)
            Path(vault, path).write_text(text, "utf-8")
        os.environ["MEMWALL_NOW"] = data.get("now", "")
        if "--keyword" not in flags:
            run([MEMWALL, "index"])
        yield data["queries"]


def answers(command, texts, flags):
    """What a command that reads a text a line says to each."""
    done = subprocess.run(
        [MEMWALL, command, "-", "--json", *flags], input="\n".join(texts).encode(), stdout=subprocess.PIPE, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]
