"""How often search finds the right note, and how honest `strong` is, on labelled sets.

usage: search_quality.py DATA [--only NAME] [--keyword] [--deep]

DATA holds JSON files of {now, notes: {path: text}, queries: [{query, relevant}]}; `locomo-1` and `locomo-2` are
pooled as `locomo`. Questions from `cross.json` serve as off-topic ones for the LoCoMo vaults. Set MEMWALL_HOME to
keep the vectors between runs.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from measure import MEMWALL, run


def search(queries, *flags):
    command = [MEMWALL, "search", "-", "--json", "--peek", *flags]
    done = subprocess.run(command, input="\n".join(queries).encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line)["hits"] for line in done.stdout.splitlines()]


def measure(data, foreign, flags, figures):
    queries = data["queries"]
    search([queries[0]["query"]], *flags)  # loads what the rest will need
    start = time.perf_counter()
    answers = search([query["query"] for query in queries], *flags)
    figures["ms a query"].append((time.perf_counter() - start) * 1000 / len(queries))
    for query, hits in zip(queries, answers, strict=True):
        right = [hit["path"] in query["relevant"] for hit in hits]
        figures["hit@1"].append(any(right[:1]))
        figures["recall@5"].append(sum(right[:5]) / len(query["relevant"]))
        figures["right and strong"].append(any(hit["strong"] and hit["path"] in query["relevant"] for hit in hits[:3]))
    for hits in search(foreign, *flags):
        figures["off topic and strong"].append(any(hit["strong"] for hit in hits[:3]))


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="")
    args, flags = parser.parse_known_args()
    foreign = [query["query"] for query in json.loads((args.data / "cross.json").read_bytes())["queries"][::3]]
    pooled = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault("MEMWALL_HOME", f"{scratch}/home")
        for file in sorted(args.data.glob(f"{args.only}*.json")):
            data, name, vault = json.loads(file.read_bytes()), file.stem.split("-")[0], Path(scratch, file.stem)
            for path, text in data["notes"].items():
                (vault / path).parent.mkdir(parents=True, exist_ok=True)
                (vault / path).write_text(text, "utf-8")
            os.environ.update(MEMWALL_VAULT=str(vault), MEMWALL_NOW=data.get("now", ""))
            try:
                if "--keyword" not in flags:
                    run([MEMWALL, "index"])
                measure(data, foreign if name == "locomo" else [], flags, pooled[name])
            finally:
                run([MEMWALL, "stop"])
    for name, figures in pooled.items():
        print(f"{name:<10}", "  ".join(f"{figure} {mean(values):.3f}" for figure, values in figures.items()))


if __name__ == "__main__":
    main()
