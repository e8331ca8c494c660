"""Ten times the notes and ten times the ledger: what does each command cost in time and memory?

Both vaults are made of paragraphs drawn from SOURCE, with 50 ledger events a note. Both use the stand-in embedder,
so indexing measures everything but the model. They take turns, each from an empty cache; figures are medians.

usage: python tests/benchmarks/scale.py SOURCE (a folder or a .tar.gz) [SMALLER SIZE, default 2000] [ROUNDS, 5]
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from measure import MEMWALL, run, scratch_vault, side_by_side
from terminal import Terminal
from wall_speed import FIGURES

from memwall.heat.events import new_event, to_line
from memwall.text.dates import DAY, day_of
from stand_in import make_stand_in

EVENTS_A_NOTE = 50
FOLDERS = ["cases"] * 4 + ["decisions", "projects"] + ["notes"] * 4
QUERY = "how do I undo the last commit"
# A child's peak memory starts at its parent's, so each command gets a small parent of its own.
WAITER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, status)
"""


def subjects_in(sample):
    """The paragraphs of each of its larger folders."""
    by_folder = {}
    for file in sorted(sample.rglob("*.md")):
        paragraphs = file.read_text("utf-8").split("\n\n")
        by_folder.setdefault(file.parent, []).extend(p for p in paragraphs if len(p) > 80 and "```" not in p)
    return [paragraphs for paragraphs in by_folder.values() if len(paragraphs) > 100]


def write_vault(root, size, subjects):
    chance, now = random.Random(size), time.time()
    (root / ".memwall/ledger").mkdir(parents=True)
    with (root / ".memwall/ledger/history.jsonl").open("w") as ledger:
        for number in range(size):
            paragraphs = chance.choice(subjects)
            path, age = f"{chance.choice(FOLDERS)}/{number // 500}/{number}.md", chance.uniform(1, 700)
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            body = "\n\n".join(chance.choices(paragraphs, k=4))
            (root / path).write_text(f"---\ncreated: {day_of(now - age * DAY)}\n---\n# Note {number}\n\n{body}\n")
            for _ in range(EVENTS_A_NOTE):
                when = now - age * chance.uniform(0.5, 1) * DAY
                ledger.write(to_line(new_event("use", path, when, "claude", {"how": "search"})))


def cost(command, **environment):
    """Seconds and peak megabytes."""
    done = subprocess.run([sys.executable, "-Sc", WAITER, *command], env=os.environ | environment, capture_output=True)
    seconds, peak, status = map(float, done.stdout.split()[-3:])
    if status:
        sys.exit(f"{command} failed: {done.stderr.decode()[-500:]}")
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def first_frame():
    with Terminal([MEMWALL], env={"MEMWALL_RESIDENT": "0"}) as wall:
        wall.until(FIGURES, patience=600)
        return time.perf_counter() - wall.started, wall.megabytes


def costs(root):
    home = root.with_name(f"{root.name}-home")
    shutil.rmtree(home, ignore_errors=True)
    os.environ.update(MEMWALL_VAULT=str(root), MEMWALL_HOME=str(home))
    found = {"first reading": cost([MEMWALL, "status"]), "index": cost([MEMWALL, "index"], MEMWALL_RESIDENT="0")}
    found["search, in process"] = cost([MEMWALL, "search", "--peek", QUERY], MEMWALL_RESIDENT="0")
    for name, command in (("status", "status"), ("brief", "context")):
        found[name] = min(cost([MEMWALL, command]) for _ in range(5))
    found["first frame"] = min(first_frame() for _ in range(3))
    for command in ("groups", "audit"):
        found[command] = cost([MEMWALL, command])
    run([MEMWALL, "stop"])
    return found


def medians(rounds):
    return {name: [*map(statistics.median, zip(*(one[name] for one in rounds), strict=True))] for name in rounds[0]}


def warm_searches(roots):
    for root in roots:
        run([MEMWALL, "index", "--vault", root])
    try:
        return side_by_side({root: [MEMWALL, "search", "--peek", QUERY, "--vault", root] for root in roots}).values()
    finally:
        for root in roots:
            run([MEMWALL, "stop", "--vault", root])


def main(source, size="2000", rounds="5"):
    with scratch_vault(source) as sample, tempfile.TemporaryDirectory() as scratch:
        subjects = subjects_in(sample)
        os.environ["MEMWALL_MODEL"] = str(make_stand_in(Path(scratch, "model"), width=384))
        roots = {Path(scratch, str(notes)): notes for notes in (int(size), 10 * int(size))}
        for root, notes in roots.items():
            write_vault(root, notes, subjects)
        small, large = map(medians, zip(*([*map(costs, roots)] for _ in range(int(rounds))), strict=True))
        print(f"{'':<20}" + "".join(f"{notes:>14,} notes" for notes in roots.values()) + "    time  memory (target 12)")
        for name, (seconds, megabytes) in small.items():
            figures = "".join(f"{s:9.2f} s{m:6.0f} MB" for s, m in (small[name], large[name]))
            print(f"{name:<20}{figures}{large[name][0] / seconds:7.1f}x{large[name][1] / megabytes:7.1f}x")
        few, many = warm_searches(roots)
        print(f"{'search, warm':<20}{few:9.3f} s{'':9}{many:9.3f} s{'':9}{many / few:7.1f}x (target 3)")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3, 4) else sys.exit(__doc__)
