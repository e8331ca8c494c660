"""The wall on an OpenClaw workspace as its agent wrote it: looking, the brief, the gauges, and trimming by keys alone.

usage: real_memory.py WORKSPACE
"""

import asyncio
import os
import sys
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from measure import scratch_vault

from memwall.api import Memory
from memwall.api.notes import weight

sys.path.append(str(Path(__file__).parents[1]))
import wall_driver

FILE = "MEMORY.md"
MOST_STEPS = 3
wall_driver.PATIENCE = 600  # each step waits for the audit, the themes and the star map too
missed = []


def verdict(name, figures, holds):
    print(f"{name:<24}{figures}: {'met' if holds else 'MISSED'}", flush=True)
    missed.extend([name] * (not holds))


def contents(vault):
    """Every file's bytes but memwall's own."""
    files = (file for file in vault.rglob("*") if file.is_file() and not {".memwall", ".git"} & set(file.parts))
    return {file: file.read_bytes() for file in files}


def entries(memory):
    memory.catalog.catch_up()
    return {(note.entry, note.title): note for note in memory.catalog.notes() if note.entry}


def by_kind(notes):
    return ", ".join(f"{kind} {count}" for kind, count in Counter(note.kind for note in notes).most_common())


def brief(memory):
    given, own = memory.catalog.notes(memory.brief().memories), memory.catalog.entries_of(FILE)
    taken = [note for note in given if note.file == FILE]
    lasting = [note for note in own if note.awake and note.kind in ("identity", "rule", "case")]
    history = sum(note.kind == "daily" for note in taken)
    print(f"{FILE:<24}{len(own)} entries: {by_kind(own)}\n{'the brief':<24}{len(given)} memories: {by_kind(given)}")
    held = len({note.path for note in taken} & {note.path for note in lasting})
    figures = f"{held} of {len(lasting)} preferences, rules and lessons; {history} lines of history"
    verdict(f"of {FILE}, it holds", figures, held == len(lasting) and not history)


def fortnight(memory):
    since = str(date.today() - timedelta(14))
    logs = [note for note in memory.notes() if note.kind == "daily" and Path(note.path).name >= since and note.awake]
    gauge = memory.status().layers["episodic"]
    size = f"{len(logs)} logs of {sum(note.tokens for note in logs):,} tokens weigh {sum(map(weight, logs)):,}"
    verdict("a fortnight of logs", f"{size}; episodic {gauge.fill:.0%}, {gauge.level}", gauge.level != "red")


def found_again(memory, moved):
    """Each is searched for by the start of its own text. Entries of the same words stand in for each other."""
    texts = {path: text.body for path, text in memory.catalog.texts().items()}
    found = 0
    for note in moved:
        hits = memory.search(texts[note.path][:200], peek=True, entries=True).hits
        found += any(texts.get(hit.address) == texts[note.path] for hit in hits)
    verdict("found by search", f"{found} of {len(moved)} moved entries in the top ten", found == len(moved))


async def by_keys(vault, memory):
    before, were = contents(vault), entries(memory)
    async with wall_driver.driven_wall((160, 48), folder=vault) as wall:

        def size():
            return wall.app.snapshot.status.gauges[FILE]

        await wall.press(*"2345671b", "escape", "M", "right", "left")
        changed = sum(before.get(file) != data for file, data in contents(vault).items())
        verdict("looking", f"{changed} of {len(before)} files changed", contents(vault) == before)
        sizes, keys = [size().size], ["M"]
        while size().fill > 1 and len(sizes) <= MOST_STEPS:
            await wall.press("enter")
            asks = "Confirm" in wall.text
            await wall.press(*["y"] * asks)
            sizes, keys = [*sizes, size().size], [*keys, "enter", *["y"] * asks]
        path = " → ".join(f"{each:,}" for each in sizes)
        verdict(" ".join(keys), f"{path} of {size().limit:,} {size().unit}", sizes[0] > size().limit >= sizes[-1])
        now = entries(memory)
        moved = [note for key, note in now.items() if key in were and note.file != were[key].file]
        same = sum(key in now and facts(now[key]) == facts(note) for key, note in were.items())
        verdict(
            "id, kind, date, heat", f"kept by {same} of {len(were)} entries; moved {by_kind(moved)}", same == len(were)
        )
        found_again(memory, moved)
        await wall.press(*"u" * (len(sizes) - 1))
        verdict("undo", "every byte of every file is as it was", contents(vault) == before)


def facts(note):
    return note.kind, note.state, round(note.last_used), round(note.half_life, 3)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.environ.setdefault("MEMWALL_MODEL", "none")
    with scratch_vault(sys.argv[1]) as copy, Memory(copy) as opened:
        fortnight(opened)
        brief(opened)
        asyncio.run(by_keys(copy, opened))
    sys.exit(bool(missed))
