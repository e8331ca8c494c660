"""A collection of 5,000 entries: a search after a one-line edit beside a warm search, and what the edit has embedded.

usage: entries_speed.py VAULT [--entries N]

VAULT is a folder or a .tar.gz, whose sentences become the entries.
"""

import argparse
import itertools
import random
import re
import shutil
import subprocess

from measure import MEMWALL, report, run, scratch_vault, side_by_side

from memwall import Memory
from memwall.text.sentences import sentences
from memwall.vault.secrets import scan

PER_HEADING = 50


def lessons_in(vault, count):
    lines = (" ".join(file.read_text().split()) for file in sorted(vault.rglob("*.md")))
    said = dict.fromkeys(
        s.strip() for line in lines for s in sentences(line) if re.fullmatch(r"[A-Z][^#|*:]{40,160}", s)
    )
    return [lesson for lesson in said if not scan(lesson)][:count]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("vault")
    parser.add_argument("--entries", type=int, default=5_000)
    args = parser.parse_args()
    with scratch_vault(args.vault) as vault:
        lessons, chance, edits = lessons_in(vault, args.entries), random.Random(1), itertools.count()
        shutil.rmtree(vault)
        vault.mkdir()

        def save():
            headings = {at: f"\n## Topic {at // PER_HEADING}\n" for at in range(0, len(lessons), PER_HEADING)}
            text = "".join(f"{headings.get(at, '')}- {lesson}\n" for at, lesson in enumerate(lessons))
            (vault / "MEMORY.md").write_text(f"# Memory\n{text}")

        def search():
            return run([MEMWALL, "search", " ".join(chance.choice(lessons).split()[:6])])

        def reword():
            lessons[chance.randrange(len(lessons))] += f" See w{next(edits)}."
            save()
            return search()

        def insert():
            lessons[0] += f"\n- Reading w{next(edits)} of the gauge was off."  # every later entry shifts
            save()
            return search()

        save()
        print(f"{len(lessons):,} entries; first reading {run([MEMWALL, 'status']):.1f} s")
        subprocess.run([MEMWALL, "index"], capture_output=True, check=True)
        with Memory(vault) as memory:
            before = memory.client.progress().computed
            took = side_by_side(
                {"warm search": search, "after rewording a line": reword, "after adding a line": insert}, 15
            )
            computed = memory.client.progress().computed - before
        for name, seconds in took.items():
            report(name, seconds, took["warm search"], None if name == "warm search" else 3)
        print(f"{next(edits)} edits, {computed} passages embedded")


if __name__ == "__main__":
    main()
