"""How often search finds the right note, and how honest `strong` is, on labelled sets.

usage: search_quality.py DATA [--only NAME] [--keyword] [--deep]

DATA holds the sets of labelled.py; `locomo-1` and `locomo-2` are pooled as `locomo`. Questions from `cross.json`
serve as off-topic ones for the LoCoMo vaults. Set MEMWALL_HOME to keep the vectors between runs.
"""

import argparse
import json
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from labelled import answers, labelled_vault


def search(queries, *flags):
    return [answer["hits"] for answer in answers("search", queries, ["--peek", *flags])]


def measure(queries, foreign, flags, figures):
    search([queries[0]["query"]], *flags)  # loads what the rest will need
    start = time.perf_counter()
    found = search([query["query"] for query in queries], *flags)
    figures["ms a query"].append((time.perf_counter() - start) * 1000 / len(queries))
    for query, hits in zip(queries, found, strict=True):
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
    for file in sorted(args.data.glob(f"{args.only}*.json")):
        name = file.stem.split("-")[0]
        with labelled_vault(file, flags) as queries:
            measure(queries, foreign if name == "locomo" else [], flags, pooled[name])
    for name, figures in pooled.items():
        print(f"{name:<10}", "  ".join(f"{figure} {mean(values):.3f}" for figure, values in figures.items()))


if __name__ == "__main__":
    main()
