"""`memwall check` beside `memwall search`, with the resident warm.

usage: python tests/benchmarks/check_speed.py VAULT        a folder, or a .tar.gz
"""

import sys

from measure import BARE_PYTHON, MEMWALL, report, run, scratch_vault, side_by_side

TEXTS = {
    "a sentence": "Rebase the feature branch before opening a pull request",
    "a paragraph": (
        "A migration that adds an index locks the table for writes. Create the index concurrently, outside a "
        "transaction, and check afterwards that it is valid. If it is not, drop it and try again at a quiet hour."
    ),
}


def main(source):
    with scratch_vault(source):
        run([MEMWALL, "index"])
        for name, text in TEXTS.items():
            jobs = {
                "bare": BARE_PYTHON,
                "search": [MEMWALL, "search", "--peek", text],
                "check": [MEMWALL, "check", text],
            }
            took = side_by_side(jobs)
            report(f"search {name} / bare Python", took["search"], took["bare"])
            report(f"check {name} / search", took["check"], took["search"], 1.5)


if __name__ == "__main__":
    main(*sys.argv[1:2] or sys.exit(__doc__))
