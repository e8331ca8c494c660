"""`status` and `closeout` against a bare Python start.

usage: python tests/benchmarks/command_speed.py VAULT (a folder or a .tar.gz)
"""

import itertools
import sys

from measure import BARE_PYTHON, MEMWALL, report, run, scratch_vault, side_by_side


def main(source):
    with scratch_vault(source) as vault:
        (vault / "INDEX.md").write_text("<!-- memwall:start -->\n<!-- memwall:end -->\n")
        identity = [["config", "user.name", "Benchmark"], ["config", "user.email", "benchmark@example.com"]]
        for arguments in (["init"], *identity, ["add", "-A"], ["commit", "-m", "Start"]):
            run(["git", *arguments], cwd=vault)
        run([MEMWALL, "index"])
        run([MEMWALL, "closeout"])
        notes = itertools.cycle(sorted(vault.glob("*/*.md"))[::7])

        def close_three():
            for note in itertools.islice(notes, 3):
                with note.open("a") as file:
                    file.write(f"\nChecked again while working on {note.stem.replace('-', ' ')}.\n")
            took = run([MEMWALL, "closeout"])
            run([MEMWALL, "index"])  # so that no embedding runs into the next measurement
            return took

        took = side_by_side({"python": BARE_PYTHON, "status": [MEMWALL, "status"], "closeout": close_three}, 20)
    report('python -c "import json"', took["python"], took["python"])
    report("status", took["status"], took["python"], 6)
    report("closeout of three notes", took["closeout"], took["python"], 25)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
