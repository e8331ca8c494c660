"""How well cases are grouped, on random samples of a vault whose folders are its topics.

usage: groups_quality.py VAULT [--topics 9] [--each 12] [--samples 20] [--under FOLDER]

VAULT is a folder or a .tar.gz. Folder names are hidden from memwall and serve as the truth. Purity is the share of
grouped notes that have their group's main topic; coverage, the share of notes in a group. With MEMWALL_MODEL=none
only the lines by terms are printed.
"""

import argparse
import random
import statistics
from collections import Counter, defaultdict

from measure import MEMWALL, run, scratch_vault

from memwall.catalog import Catalog
from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.gists import gists
from memwall.promotion.groups.reading import read_embeddings, read_texts
from memwall.promotion.groups.sizes import GroupSettings
from memwall.vault.root import Vault

POOL = 30  # notes of each topic that are embedded
SHORTEST = 40  # tokens


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("vault")
    parser.add_argument("--topics", type=int, default=9)
    parser.add_argument("--each", type=int, default=12)
    parser.add_argument("--samples", type=int, default=20)
    parser.add_argument("--under", default="")
    args = parser.parse_args()
    with scratch_vault(args.vault) as root:
        catalog = Catalog(Vault.open(root))
        pools = keep_pools(catalog, args.under, args.each)
        run([MEMWALL, "index"])
        quality(catalog, pools, args)


def keep_pools(catalog, under, each):
    """Some notes of each folder that has enough. The others are removed from the scratch copy, to embed less."""
    folders = defaultdict(list)
    for note in catalog.notes():
        if note.path.startswith(under) and SHORTEST <= note.tokens <= 1500:
            folders[note.path.rpartition("/")[0]].append(note)
    pools = [random.Random(0).sample(notes, min(POOL, len(notes))) for notes in folders.values() if len(notes) >= each]
    for path in {note.path for note in catalog.notes()} - {note.path for pool in pools for note in pool}:
        (catalog.vault.root / path).unlink()
    catalog.catch_up()
    return pools


def quality(catalog, pools, args):
    chance = random.Random(1)

    def mixed(sizes):
        chosen = zip(chance.sample(pools, min(len(sizes), len(pools))), sizes, strict=False)
        return [note for pool, size in chosen for note in chance.sample(pool, size)]

    kinds = {
        f"{min(args.topics, len(pools))} topics of {args.each}": lambda: mixed([args.each] * args.topics),
        "uneven, with 6 loners": lambda: mixed([args.each, args.each, 8, 6, 5, 4, *[1] * 6]),
        "one topic": lambda: list(chance.choice(pools)),
    }
    print(f"{'':<36}purity (lowest)  coverage (lowest)  groups (most)")
    for kind, sample in kinds.items():
        results = defaultdict(list)
        for notes in (sample() for _ in range(args.samples)):
            words, embeddings = gists(read_texts(catalog, notes)), read_embeddings(catalog, notes)
            results["by terms"].append(judge(cluster(words, largest=GroupSettings().largest), notes))
            if embeddings is not None:
                results["with the model"].append(
                    judge(cluster(words, embeddings, largest=GroupSettings().largest), notes)
                )
        for way, found in results.items():
            purity, coverage, count = zip(*found, strict=True)
            figures = [f"{statistics.mean(values):.2f} ({min(values):.2f})" for values in (purity, coverage)]
            print(f"{kind + ', ' + way:<40}{figures[0]:<19}{figures[1]:<17}{statistics.mean(count):.0f} ({max(count)})")


def judge(groups, notes):
    grouped = sum(map(len, groups))
    main_topics = (Counter(notes[at].path.rpartition("/")[0] for at in group).most_common(1) for group in groups)
    return sum(top[0][1] for top in main_topics) / grouped if grouped else 1.0, grouped / len(notes), len(groups)


if __name__ == "__main__":
    main()
