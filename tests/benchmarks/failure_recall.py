"""What a failed command recalls, and how often a prompt is met with a request to save; in this process, with no model.

usage: failure_recall.py SET [VAULT_OR_SET...]

SET is JSON: {notes: {path: text}, calls: [{error, relevant}]}. The failures with nothing `relevant` need no note, and
are also put to each VAULT. Of each further SET, the `prompt` of every call that needs no note is read.
"""

import json
import sys
import tempfile
from pathlib import Path

from measure import scratch_vault

from memwall import Memory
from memwall.recall.conversation import Conversation
from memwall.recall.failure import recall_failure
from memwall.recall.saving import states_something_lasting


def replay(name, source, calls):
    with scratch_vault(source) as vault, Memory(vault, agent="benchmark") as memory:
        trial = Conversation(memory.vault, "")
        answers = [(call, recall_failure(memory.catalog, trial, call["error"], lambda _: True).given) for call in calls]
    delivered = [any(each.path in call["relevant"] for each in given) for call, given in answers if call["relevant"]]
    noise = [bool(given) for call, given in answers if not call["relevant"]]
    print(f"{name}: delivered {sum(delivered)} of {len(delivered)}; noise {sum(noise)} of {len(noise)}", flush=True)


def main(labelled, *others):
    data = json.loads(labelled.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as source:
        for path, text in data["notes"].items():
            Path(source, path).parent.mkdir(parents=True, exist_ok=True)
            Path(source, path).write_text(text, "utf-8")
        replay(labelled.stem, source, data["calls"])
    for other in others:
        if other.suffix != ".json":
            replay(other.name, other, [call for call in data["calls"] if not call["relevant"]])
            continue
        prompts = [call["prompt"] for call in json.loads(other.read_text("utf-8"))["calls"] if not call["relevant"]]
        print(f"{other.stem}: asked to save at {sum(map(states_something_lasting, prompts))} of {len(prompts)} prompts")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if sys.argv[1:] else sys.exit(__doc__)
