"""What the prompt hook hands over, in this process, on labelled sets.

usage: prompt_recall.py [--padded] SET...

A SET is JSON: {notes: {path: text}} with `calls: [{prompt, relevant}]` or `queries: [{query, relevant}]`; every note is
made a case. A call with nothing `relevant` needs no note, and those of all the sets are put to each. With --padded,
each prompt that needs a note stands between a pasted log and pasted code.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import mean

from measure import MEMWALL, run, scratch_vault

from memwall import Memory
from memwall.recall.conversation import Conversation
from memwall.recall.prompt import recall

LOG = "".join(
    f"2026-03-02T09:14:{n:02} INFO worker-{n % 4} GET /v1/items/{n * 37} 200 in {n * 3} ms\n" for n in range(60)
)
CODE = (
    "```js\n" + "".join(f"export const step{n} = (state) => ({{ ...state, count: {n} }});\n" for n in range(40)) + "```"
)


def calls_in(data):
    return [(call.get("prompt") or call["query"], call["relevant"]) for call in data.get("calls") or data["queries"]]


def given(memory, prompt):
    found = recall(memory.catalog, memory.client, Conversation(memory.vault, ""), prompt, lambda _: True)
    return [each.path for each in found.given]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--padded", action="store_true")
    args = parser.parse_args()
    sets = {file.stem: json.loads(file.read_text("utf-8")) for file in args.sets}
    idle = {prompt for data in sets.values() for prompt, relevant in calls_in(data) if not relevant}
    for name, data in sets.items():
        with tempfile.TemporaryDirectory() as source:
            for path, text in (data["notes"] | {".memwall/config.toml": '[folders]\n"*" = "case"\n'}).items():
                Path(source, path).parent.mkdir(parents=True, exist_ok=True)
                Path(source, path).write_text(text, "utf-8")
            with scratch_vault(source) as vault, Memory(vault, agent="benchmark") as memory:
                run([MEMWALL, "index"])
                form = f"{LOG}\n{{}}\n\n".format if args.padded else str
                needy = [
                    (given(memory, form(text) + f"{CODE}" * args.padded), wanted)
                    for text, wanted in calls_in(data)
                    if wanted
                ]
                noise = mean([bool(given(memory, prompt)) for prompt in idle] or [0])
        delivered = mean(not set(paths).isdisjoint(wanted) for paths, wanted in needy)
        each = mean(len(paths) for paths, _ in needy)
        print(
            f"{name}: delivered {delivered:.2f}, {each:.1f} notes a prompt; noise {noise:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
