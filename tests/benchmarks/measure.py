"""What the benchmarks share: a scratch home, and commands timed side by side."""

import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from memwall.search.resident.address import lock_path
from memwall.vault.root import Vault

MEMWALL = str(Path(sys.executable).with_name("memwall"))
BARE_PYTHON = [sys.executable, "-c", "import json"]


@cache
def scratch_home():
    """One for the whole run, so that the model is converted once. It is removed at exit."""
    return tempfile.TemporaryDirectory(prefix="memwall-")


@contextmanager
def scratch_vault(source):
    """A copy of a vault (a folder or a .tar.gz) that MEMWALL_VAULT names. A MEMWALL_HOME that is set is kept."""
    with tempfile.TemporaryDirectory(prefix="memwall-") as scratch:
        vault = Path(scratch, "vault").resolve()
        if Path(source).is_dir():
            shutil.copytree(source, vault)
        else:
            with tarfile.open(source) as archive:
                archive.extractall(vault, filter="data")
            if len(inside := list(vault.iterdir())) == 1:
                vault = inside[0]
        os.environ["MEMWALL_VAULT"] = str(vault)
        os.environ.setdefault("MEMWALL_HOME", scratch_home().name)
        try:
            yield vault
        finally:
            subprocess.run([MEMWALL, "stop"], capture_output=True)


def run(command, stdin=b"", **options):
    """The seconds that a command takes. It must succeed, or be held for a decision."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], input=stdin, capture_output=True, **options)
    took = time.perf_counter() - start
    if done.returncode not in (0, 3):
        sys.exit(f"{command} failed: {done.stderr.decode()[-500:]}")
    return took


class Usage(NamedTuple):
    megabytes: float
    mapped: float  # of those, pages of files, such as the model's weights, which the system can drop at any time
    peak: float
    cpu_seconds: float


def resident_usage():
    """Of the resident of the vault that MEMWALL_VAULT names. Linux only."""
    process = Path("/proc", Path(lock_path(Vault.open())).read_text().strip())
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    ticks = sum(map(int, (process / "stat").read_text().split()[13:15]))
    return Usage(
        *(int(status[key].split()[0]) / 1000 for key in ("VmRSS", "RssFile", "VmHWM")), ticks / os.sysconf("SC_CLK_TCK")
    )


def side_by_side(jobs, rounds=30):
    """Median seconds of each job (a command, or a function that returns seconds). They take turns, to share noise."""
    times = {name: [] for name in jobs}
    for _ in range(rounds + 2):
        for name, job in jobs.items():
            times[name].append(job() if callable(job) else run(job))
    return {name: statistics.median(taken[2:]) for name, taken in times.items()}


def report(name, seconds, base, target=None):
    ratio = seconds / base
    verdict = "" if target is None else f"  target {target}: {'met' if ratio <= target else 'MISSED'}"
    print(f"{name:<34}{seconds * 1000:9.1f} ms {ratio:6.2f}x{verdict}", flush=True)
