"""The first reading of a large vault with a long ledger, against another installation of memwall.

usage: python tests/benchmarks/first_reading.py SOURCE OTHER_MEMWALL [NOTES, default 20000] [ROUNDS, default 3]

The vault is the one that scale.py makes from SOURCE (a folder or a .tar.gz), with 50 events a note. The two take turns
at `status`, each time with an empty cache. Figures are medians; CPU time includes any helper processes.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from measure import MEMWALL, report, scratch_vault
from scale import EVENTS_A_NOTE, cost, subjects_in, write_vault

TARGET = 0.5


def first_reading(program, root):
    """Seconds, peak megabytes of the largest process, and CPU seconds."""
    with tempfile.TemporaryDirectory() as home:
        before = sum(os.times()[2:4])
        found = cost([program, "status"], MEMWALL_HOME=home, MEMWALL_VAULT=str(root), MEMWALL_MODEL="none")
        return *found, sum(os.times()[2:4]) - before


def main(source, other, notes="20000", rounds="3"):
    with scratch_vault(source) as sample, tempfile.TemporaryDirectory() as scratch:
        write_vault(root := Path(scratch, "vault"), int(notes), subjects_in(sample))
        print(f"{int(notes):,} notes, {int(notes) * EVENTS_A_NOTE:,} events, {os.cpu_count()} cores", flush=True)
        turns = [[first_reading(program, root) for program in (MEMWALL, other)] for _ in range(int(rounds))]
        ours, theirs = ([*map(statistics.median, zip(*side, strict=True))] for side in zip(*turns, strict=True))
        for name, (seconds, megabytes, cpu) in (("this", ours), ("other", theirs)):
            print(f"{name:<8}{seconds:7.1f} s{cpu:7.1f} s of CPU{megabytes:6.0f} MB")
        report("first reading", ours[0], theirs[0], TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (3, 4, 5) else sys.exit(__doc__)
