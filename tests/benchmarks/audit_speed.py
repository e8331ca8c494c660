"""A full audit beside the building of the catalog, on a quarter, a half and the whole of a vault.

usage: python tests/benchmarks/audit_speed.py VAULT        a folder, or a .tar.gz

It runs twice: on the vault as it is, then with every note made an awake case, which is the most that audit can be
asked to do. Times are the processor's, in a fresh process each, less that of a start on an empty folder.
"""

import os
import random
import resource
import shutil
import sys
import tempfile
from pathlib import Path

from measure import MEMWALL, report, run, scratch_vault

ALL_CASES = '[folders]\n"*" = "case"\n[half_lives]\ncase = 100000\n'


def processor_seconds(*arguments):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    run([MEMWALL, *arguments, "--json"])
    return used() - before


def measure(vault, notes, config):
    """Seconds to build the catalog of these notes, and then to audit them."""
    with tempfile.TemporaryDirectory() as part:
        for note in notes:
            (Path(part) / note).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(vault / note, Path(part) / note)
        if config:
            os.mkdir(Path(part, ".memwall"))
            Path(part, ".memwall/config.toml").write_text(config)
        return processor_seconds("status", "--vault", part), processor_seconds("audit", "--vault", part)


def main(source):
    with scratch_vault(source) as vault:
        notes = sorted(file.relative_to(vault) for file in vault.rglob("*.md") if file.is_file())
        random.Random(0).shuffle(notes)
        start, _ = measure(vault, [], "")
        for name, config, target in (("as it is", "", 5), ("all awake cases", ALL_CASES, None)):
            print(name)
            for share in (4, 2, 1):
                some = notes[: len(notes) // share]
                catalog, audit = (seconds - start for seconds in measure(vault, some, config))
                report(f"  audit of {len(some):,} files / catalog", audit, catalog, target)


if __name__ == "__main__":
    main(*sys.argv[1:2] or sys.exit(__doc__))
