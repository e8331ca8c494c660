"""What the prompt hook delivers before and after every group has been promoted.

usage: promoted_recall.py SET

SET is JSON: {now, notes: {path: text}, calls: [{prompt, relevant: [path]}]}. Its dates are moved up to today.
"""

import json
import re
import sys
import tempfile
import uuid
from datetime import date
from pathlib import Path
from statistics import mean

from measure import MEMWALL, run, scratch_vault

from memwall import Memory
from memwall.api import conversations


def delivered(vault, data):
    """The share of prompts that get the note they need, and of those that need none but get one. Nothing is warmed."""
    with Memory(vault, agent="benchmark", read_only=True) as memory:
        memory.search("load the model")
        answers = [
            (call["relevant"], conversations.prompt(memory, str(uuid.uuid4()), str(vault), call["prompt"], lambda _: 0))
            for call in data["calls"]
        ]
    return (
        mean(any(path in given for path in needed) for needed, given in answers if needed),
        mean(".md" in given for needed, given in answers if not needed),
    )


def main():
    data = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    shift = date.today() - date.fromisoformat(data["now"])
    with tempfile.TemporaryDirectory() as source:
        for path, text in data["notes"].items():
            Path(source, path).parent.mkdir(parents=True, exist_ok=True)
            moved = re.sub(r"(?m)(?<=^updated: )\S+", lambda day: str(date.fromisoformat(day[0]) + shift), text)
            Path(source, path).write_text(moved, "utf-8")
        with scratch_vault(source) as vault, Memory(vault) as memory:
            run([MEMWALL, "index"])
            before = delivered(vault, data)
            done = [memory.promote(*group.paths) for group in memory.groups()]
            run([MEMWALL, "index"])
            after = delivered(vault, data)
    archived, left_out = (sum(len(each[field]) for each in done) for field in (1, 2))
    print(f"{len(done)} rules took {archived} of {len(data['notes'])} cases, and left {left_out} out")
    print(f"delivered {before[0]:.2f} before, {after[0]:.2f} after (target: at most .02 less)")
    print(f"noise {before[1]:.2f} before, {after[1]:.2f} after")


if __name__ == "__main__":
    main()
