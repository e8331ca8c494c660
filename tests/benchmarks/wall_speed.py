"""The wall in a real pty: first frame, idle and animated cost, key to repaint, live updates, memory and quitting.

usage: python tests/benchmarks/wall_speed.py VAULT [PART...]

VAULT is a folder of Markdown or a .tar.gz of one; it is copied, and repeated to make 20,000 notes.
The parts are first, idle, live, keys and memory. Linux only. No model is used unless MEMWALL_MODEL names one.
"""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from measure import MEMWALL, report, run, scratch_vault, side_by_side
from terminal import Terminal

FIGURES = "library"  # drawn only once the catalog has been read
WATCHED_SECONDS = 60
LARGE = 20_000
REFRESHES = 2_000
PRESSES = 40


def first(vault):
    def frame():
        with Terminal([MEMWALL, "--vault", vault]) as wall:
            wall.until(FIGURES)
            return time.perf_counter() - wall.started

    with opened(vault):  # builds the catalog, and leaves a resident warm
        times = side_by_side({"textual": [sys.executable, "-c", "import textual.app"], "frame": frame}, rounds=15)
    report("import textual.app", times["textual"], times["textual"])
    report("first frame with figures", times["frame"], times["textual"], 3)


def idle(vault):
    with demo() as sample:
        for name, folder in (("demo", sample), ("vault", vault)):
            cost(f"{name}, idle", folder, "1", "--no-animation", 1, 200)
            cost(f"{name}, animated", folder, "1", "--animation", 5, 20_000)
            cost(f"{name}, animated star map", folder, "4", "--animation", 5, 20_000)


def cost(name, vault, view, option, most_percent, most_bytes):
    with opened(vault, option, view=view) as wall:
        before = wall.cpu_seconds
        rate = wall.watch(WATCHED_SECONDS) / WATCHED_SECONDS
        percent = 100 * (wall.cpu_seconds - before) / WATCHED_SECONDS
    verdict = "met" if percent < most_percent and rate < most_bytes else "MISSED"
    print(f"{name:<34}{percent:6.2f}% of a core {rate:7.0f} B/s  target {most_percent}%, {most_bytes}: {verdict}")


def live(vault):
    with opened(vault, "--no-animation") as wall:
        delays = []
        for number in range(10):
            wall.output.clear()
            start = time.perf_counter()
            (vault / f"live-{number}.md").write_text(f"# Arrival {number}\n\nWritten from another process.")
            wall.until(f"Arrival {number}")
            delays.append(time.perf_counter() - start)
            wall.watch(1.3)
        print(f"{'an edit shows after':<34}{statistics.median(delays):6.2f} s, at worst {max(delays):.2f}  target 2 s")
    with Terminal([MEMWALL, "--vault", vault], env={"MEMWALL_HOME": str(vault.parent / "cold")}) as wall:
        wall.until("reading notes")
        start = time.perf_counter()
        wall.send("q")
        wall.finish()
        print(f"{'quitting while indexing':<34}{time.perf_counter() - start:6.2f} s")
    subprocess.run(
        [MEMWALL, "stop"], env=os.environ | {"MEMWALL_HOME": str(vault.parent / "cold")}, capture_output=True
    )


def keys(vault):
    moves = {"memories": ("2", ["j"]), "curve": ("3", ["l", "h"]), "stars": ("4", ["l", "h"]), "switch": ("1", "21")}
    with (
        demo() as sample,
        repeated(vault, LARGE) as large,
        opened(sample, "--no-animation") as small,
        opened(large, "--no-animation") as big,
    ):
        for name, (view, presses) in moves.items():
            for wall in (small, big):
                wall.send(view)
                come_to_rest(wall)
            times = side_by_side({"demo": presser(small, presses), "large": presser(big, presses)}, rounds=PRESSES)
            report(f"{name}: key, demo", times["demo"], times["demo"])
            report(f"{name}: key, {LARGE:,} notes", times["large"], times["demo"], 2)
        before = big.cpu_seconds
        big.watch(WATCHED_SECONDS)
        print(f"{f'{LARGE:,} notes, idle':<34}{100 * (big.cpu_seconds - before) / WATCHED_SECONDS:6.2f}% of a core")


def presser(wall, presses):
    """Seconds from a key to the first byte of its repaint."""
    turns = itertools.cycle(presses)

    def press():
        start = time.perf_counter()
        wall.send(next(turns))
        wall.read(5)
        took = time.perf_counter() - start
        while wall.read(0.3):
            pass
        return took

    return press


def memory(_):
    """Each step in time makes a new snapshot and redraws the wall."""
    with demo() as sample, opened(sample, "--no-animation", size=(80, 24)) as wall:
        for refresh in range(REFRESHES + 1):
            if refresh % (REFRESHES // 8) == 0:
                print(f"{f'after {refresh:,} refreshes':<34}{wall.megabytes:6.1f} MB", flush=True)
            wall.send("]" if refresh % 2 == 0 else "[")
            wall.until("Asleep by then" if refresh % 2 == 0 else "Next to sleep")


@contextmanager
def opened(vault, *options, view="1", size=(120, 36)):
    (vault / ".memwall").mkdir(exist_ok=True)  # or the wall would open on the parts of a new folder
    try:
        with Terminal([MEMWALL, "--vault", vault, *options], size) as wall:
            wall.until(FIGURES, patience=600)
            wall.send(view)
            come_to_rest(wall)
            yield wall
    finally:
        subprocess.run([MEMWALL, "stop", "--vault", vault], capture_output=True)


def come_to_rest(wall):
    """Until the index is built and the workers' first round is over."""
    run([MEMWALL, "index", "--vault", wall.process.args[2]])
    while True:
        before = wall.cpu_seconds
        wall.watch(3)
        if wall.cpu_seconds - before < 0.2:
            return


@contextmanager
def demo():
    with tempfile.TemporaryDirectory(prefix="memwall-") as scratch:
        run([MEMWALL, "demo", "--into", Path(scratch, "demo")])
        yield Path(scratch, "demo")


@contextmanager
def repeated(vault, count):
    notes = sorted(vault.rglob("*.md"))
    with tempfile.TemporaryDirectory(prefix="memwall-") as scratch:
        for number, note in zip(range(count), itertools.cycle(notes)):
            copy = Path(scratch, f"copy{number // len(notes)}", note.relative_to(vault))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(note.read_bytes() + f"\n\nCopy {number}.\n".encode())
            os.utime(copy, (time.time() - number * 7919 % 700 * 86_400,) * 2)
        yield Path(scratch)


PARTS = {part.__name__: part for part in (first, idle, live, keys, memory)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= PARTS.keys():
        sys.exit(__doc__)
    os.environ.setdefault("MEMWALL_MODEL", "none")
    with scratch_vault(sys.argv[1]) as copied:
        for name in sys.argv[2:] or PARTS:
            PARTS[name](copied)
