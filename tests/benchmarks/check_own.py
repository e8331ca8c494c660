"""How many of a vault's own memories `check` would hold, each against the rest. It prints those that are held.

usage: check_own.py VAULT [--deep]

With --deep, a long memory is asked by its lesson, since the entailment model is given only short claims.
"""

import sys
from collections import Counter
from functools import partial

from measure import scratch_vault

from memwall import Memory
from memwall.text.lesson import lesson_of
from memwall.vault.kinds import LIBRARY

SHORT = 300  # characters


def main(source, *flags):
    deep, verdicts = "--deep" in flags, Counter()
    with scratch_vault(source) as vault, Memory(vault) as memory:
        memory.client.index()
        neighbours = memory.client.neighbours
        for note in memory.notes(entries=True):
            text = memory.show(note.path, peek=True)[1].strip()
            text = lesson_of(text).line if deep and len(text) >= SHORT else text
            if text and note.layer != LIBRARY and note.kind != "daily":
                memory.client.neighbours = partial(neighbours, exclude=[note.path])
                found = memory.check(text, deep=deep)
                reason = found.matches[0].reason if found.matches else ""
                verdicts[f"{found.verdict} {reason}".strip()] += 1
                if found.verdict != "new":
                    print(found.verdict, reason, note.path, *(match.address for match in found.matches[:1]))
    print(f"of {verdicts.total()}:", ", ".join(f"{verdict} {count}" for verdict, count in verdicts.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
