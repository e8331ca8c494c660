"""Does the resident's memory level off while notes are edited and searched?

Each round adds a line to one of the notes, or takes it out again, and searches for it. So the vault stays the size it
was. The memory is read after each round, and given for each tenth of the run. The part in files is the libraries and
the model, whose vocabulary is read from disk as its words come up. That part cannot outgrow those files, and
how much of them is counted depends on the system's page cache. Linux only.

usage: python tests/benchmarks/resident_memory.py VAULT (a folder or a .tar.gz) [EDITS, default 3000]

The model is the default one, unless MEMWALL_MODEL names another. The vault is embedded whole first, unless
MEMWALL_HOME names a home that has its vectors already.
"""

import random
import statistics
import sys
from itertools import islice

from measure import MEMWALL, resident_usage, run, scratch_vault

from memwall.search.resident.client import Client
from memwall.search.results import Query
from memwall.vault.root import Vault

TARGET = 1.02  # its own memory in the last tenth of the run, over the tenth that ends halfway


def rounds(root, edits):
    """Yields the resident's usage after each round."""
    chance, client = random.Random(0), Client(Vault.open(root), in_process=False)
    notes = sorted(root.rglob("*.md"))
    for number in range(0, edits, 2):
        note = chance.choice(notes)
        original = note.read_bytes()
        for added in (f"\nChecked again in round w{number}.\n", ""):
            note.write_bytes(original + added.encode())
            client.search(Query(f"{note.stem} {added}"), use="search")
            yield resident_usage()


def main(source, edits="3000"):
    with scratch_vault(source) as root:
        run([MEMWALL, "index"])
        run([MEMWALL, "stop"])  # what the first indexing left behind would hide growth
        usages, medians, tenth = rounds(root, int(edits)), [], int(edits) // 10
        for part in range(1, 11):
            total, mapped, *_ = map(statistics.median, zip(*islice(usages, tenth), strict=True))
            parts = f"{total - mapped:.0f} its own, {mapped:.0f} in files"
            print(f"{part * tenth:>6,} edits{total:6.0f} MB: {parts}", flush=True)
            medians.append((total, total - mapped))
        in_all, own = (last / halfway for last, halfway in zip(medians[-1], medians[4], strict=True))
        print(f"the second half: {in_all:.3f}x in all, {own:.3f}x its own", end="  ")
        print(f"target {TARGET}: {'met' if own <= TARGET else 'MISSED'}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
