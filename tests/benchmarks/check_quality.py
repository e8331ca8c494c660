"""How often `check` loses a changed fact, catches a known one, and holds up a new one, on labelled sets.

usage: check_quality.py DATA [--keyword | --deep]

DATA holds the sets of labelled.py, each query with a `label`: `same` or `changed` against its relevant note, or `new`.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from labelled import answers, labelled_vault


def main(data, *flags):
    for file in sorted(Path(data).glob("*.json")):
        with labelled_vault(file, flags) as queries:
            checked = answers("check", [query["query"] for query in queries], flags)
        figures = defaultdict(list)
        for query, answer in zip(queries, checked, strict=True):
            verdict = answer["verdict"]
            if query["label"] == "new":
                figures["false alarms"].append(verdict != "new")
            else:
                figures["caught"].append(verdict != "new" and answer["matches"][0]["path"] in query["relevant"])
            if query["label"] == "changed":
                figures["lost"].append(verdict == "duplicate")
                figures["shown"].append(any(match["path"] in query["relevant"] for match in answer["matches"]))
            figures["named" if query["label"] == "changed" else "wrongly"].append(verdict == "conflict")
        print(f"{file.stem:<10}", "  ".join(f"{name} {mean(values):.3f}" for name, values in sorted(figures.items())))


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
