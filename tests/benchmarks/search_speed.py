"""Search and indexing speed, each beside a yardstick measured in the same run.

usage: search_speed.py VAULT [--qmd PROGRAM] [--sample N]

VAULT is a folder or a .tar.gz. It is embedded whole, unless MEMWALL_HOME names a home that has its vectors already.
--qmd times that peer too (npm @tobilu/qmd).
"""

import argparse
import itertools
import os
import shutil
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from measure import BARE_PYTHON, MEMWALL, report, resident_usage, run, scratch_vault, side_by_side

from memwall.catalog import Catalog
from memwall.search.store.rows import note_passages
from memwall.vault.config import DEFAULT_MODEL
from memwall.vault.root import Vault

QUERIES = ("undo the last commit", "list the indexes of a table", "delete lines that match a pattern", "parse json")


def searches(*command):
    queries = itertools.cycle(QUERIES)
    return lambda: run([*command, next(queries)])


def first_keyword_search():
    run([MEMWALL, "stop"])
    shutil.rmtree(Vault.open().cache)
    return run([MEMWALL, "search", "--keyword", "--peek", QUERIES[0]])


def qmd_indexing(qmd, vault, home):
    shutil.rmtree(home, ignore_errors=True)
    return run([*qmd, "collection", "add", vault, "--name", "notes"])


def cold_start(vault, qmd, home):
    jobs = {"memwall": first_keyword_search} | ({"qmd": lambda: qmd_indexing(qmd, vault, home)} if qmd else {})
    took = side_by_side(jobs, rounds=3)
    base = took.get("qmd", took["memwall"])
    if qmd:
        report("qmd indexing", base, base)
    report("first keyword search, no cache", took["memwall"], base, 3 if qmd else None)


def warm(qmd):
    run([MEMWALL, "index"])
    run([MEMWALL, "stop"])
    cold = searches(MEMWALL, "search", "--peek")()
    jobs = {
        "bare python": BARE_PYTHON,
        "hybrid search": searches(MEMWALL, "search"),
        "keyword search": searches(MEMWALL, "search", "--keyword"),
    }
    took = side_by_side(jobs | ({"qmd search": searches(*qmd, "search")} if qmd else {}))
    for name, seconds in (took | {"hybrid search, cold resident": cold}).items():
        report(name, seconds, took["bare python"], 6 if name == "hybrid search" else None)
    time.sleep(2)
    *_, before = resident_usage()
    time.sleep(10)
    now, _, peak, after = resident_usage()
    print(f"resident: {now:.0f} MB, peak {peak:.0f} MB (target 1,200); idle: {(after - before) / 10:.1%} of a core")


def edits(vault, rounds=300):
    """Edit one note, then search, over and over: the last rounds should cost what the first did."""
    starts, sizes = [], []
    for number in range(rounds):
        (vault / "gauge.md").write_text(f"Reading w{number} of the gauge")
        starts.append(run([MEMWALL, "search", f"gauge w{number}"]) / run(BARE_PYTHON))
        with suppress(FileNotFoundError):  # compaction is at work
            sizes.append(sum(file.stat().st_size for file in Vault.open().cache.rglob("*")) / 1e6)
    first, last = statistics.median(starts[:50]), statistics.median(starts[-50:])
    print(f"{rounds} edits: search {first:.1f} bare starts at first, {last:.1f} at last;", end=" ")
    print(f"cache {statistics.median(sizes[:50]):.1f} MB, then {statistics.median(sizes[-50:]):.1f} MB")


def embedding(vault, sample):
    """First indexing of a sample of the notes, all of its work included, against `encode` alone."""
    import torch
    from sentence_transformers import SentenceTransformer

    from memwall.embedding import prepare

    converted = prepare.convert(prepare.download(Vault.open().config.model, print), "embed", print)
    notes = sorted(vault.rglob("*.md"))
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"MEMWALL_HOME": f"{scratch}/home", "MEMWALL_MODEL": str(converted)}
        (root := Path(scratch, "vault")).mkdir()
        for number, note in enumerate(notes[:: max(1, len(notes) // sample)]):
            shutil.copy(note, root / f"{number}.md")
        ours = run([MEMWALL, "index", "--vault", root], env=env)
        run([MEMWALL, "stop", "--vault", root], env=env)
        catalog = Catalog(Vault.open(root))
        texts = [one.meaning for *_, found in note_passages(catalog, list(catalog.digests())) for one in found]
    model = SentenceTransformer(DEFAULT_MODEL, device="cpu", model_kwargs={"dtype": torch.float32})
    tokens = sum(map(len, model.tokenizer(texts)["input_ids"]))
    model.encode(texts[:8])
    start = time.perf_counter()
    model.encode(texts)
    bare = time.perf_counter() - start
    print(f"{tokens:,} tokens: memwall index {tokens / ours:,.0f} a second, bare encode {tokens / bare:,.0f}")
    print(f"first indexing runs at {bare / ours:.0%} of a bare encode (target 90%)")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("vault")
    parser.add_argument("--qmd")
    parser.add_argument("--sample", type=int, default=400, help="notes for the embedding rate; 0 skips it")
    args = parser.parse_args()
    with scratch_vault(args.vault) as vault, tempfile.TemporaryDirectory() as scratch:
        home = f"{scratch}/qmd"
        qmd = args.qmd and ["env", f"HOME={home}", f"XDG_CACHE_HOME={home}", f"XDG_CONFIG_HOME={home}", args.qmd]
        cold_start(vault, qmd, home)
        warm(qmd)
        edits(vault)
        if args.sample:
            embedding(vault, args.sample)


if __name__ == "__main__":
    main()
