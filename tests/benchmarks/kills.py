"""Kills writers and the resident at random while two agents and an editor write, then counts what is lost or doubled.

usage: python tests/benchmarks/kills.py KILLS [SEED]        it makes its own vault and home
"""

import itertools
import json
import multiprocessing
import os
import random
import re
import signal
import string
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from measure import MEMWALL

from memwall import Memory, MemwallError
from memwall.search.resident.address import lock_path
from memwall.vault.root import Vault

AGENTS = ("claude", "codex")
WAYS = ("appended", "held", "renamed", "overwritten")  # how the editor writes each of its four notes
SPELL = 10  # seconds after which everybody moves on to four new notes, so that they stay short
RESIDENT_EVERY = 100  # kills; it takes seconds to come back, and the agents wait for it
FORK = multiprocessing.get_context("fork")


def sentence(name):
    chance = random.Random(name)
    return " ".join("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(8))


def edited(when):
    return {way: f"cases/{way}-{int(when // SPELL)}.md" for way in WAYS}


def tell(record, what, text):
    """One write to a file outside the vault, made after the fact: a text that is told here was acknowledged."""
    with open(record, "a") as file:
        file.write(json.dumps([what, text]) + "\n")


def agent(name, record):
    chance = random.Random()
    while True:
        try:
            with Memory(agent=name) as memory:
                act(memory, chance, record)
        except MemwallError as error:
            tell(record, "refused", re.sub(r"“.*”|\S*/\S*|\d+", "…", error.cause))
        except Exception as error:  # noqa: BLE001  it is counted as a fault
            tell(record, "crashed", repr(error))


def act(memory, chance, record):
    """Both agents want the same text in the same second, as does one that starts again after a kill."""
    second, draw = int(time.time()), chance.random()
    if draw < 0.55:
        text = sentence(second)
        updates = ({"update": edited(second)[way]} for way in ("appended", "held"))
        if memory.remember(text, **[{"title": f"Lesson {second}"}, {"kind": "daily"}, *updates][second % 4]).path:
            tell(record, "agent", text)
    elif draw < 0.9:
        paths = chance.sample(list(edited(second).values()), 2)  # a key in the header moves every byte after it
        if not memory.pin(*paths):
            memory.unpin(*paths)
        elif chance.random() < 0.3:
            memory.undo()
        tell(record, "done", "header changes")
    elif draw < 0.95:
        memory.search(sentence(second - 4))
    elif problem := memory.closeout().problem:
        raise MemwallError(problem)
    else:
        tell(record, "done", "closeouts")


def editor(root, record, stop):
    """It is never killed. It appends in both ways, and saves in both ways after reading the note afresh."""
    held = {}
    for number in itertools.count():
        now = time.time()
        for paths in (edited(now), edited(now + SPELL)):
            if paths["held"] not in held:
                for path in paths.values():
                    (root / path).write_text("Start.\nThe end.\n")
                held[paths["held"]] = os.open(root / paths["held"], os.O_WRONLY | os.O_APPEND)
        text, (way,) = sentence(f"editor {number}"), random.choices(WAYS, (3, 3, 1, 1))
        file = root / (path := edited(now)[way])
        if way == "held":
            os.write(held[path], f"- {text}\n".encode())
        elif way == "appended":
            with open(file, "a") as out:
                out.write(f"- {text}\n")
        else:
            saved = file if way == "overwritten" else root / ".editor.swp"
            saved.write_text(file.read_text().replace("The end.", f"- {text}\nThe end."))
            saved.replace(file)
        tell(record, "editor", text)
        if stop.wait(random.uniform(0, 0.08)):
            return


def kill_resident(vault):
    """Only the one that serves this run's own vault."""
    with suppress(OSError, ValueError):
        process = int(Path(lock_path(vault)).read_text())
        command = subprocess.run(["ps", "-ww", "-o", "command=", "-p", str(process)], capture_output=True, text=True)
        if "resident" in command.stdout and str(vault.root) in command.stdout:
            os.kill(process, signal.SIGKILL)
            return True
    return False


def next_victim(vault, chance):
    """Half of the kills wait for a step to be under way, since that is a small part of an agent's time."""
    time.sleep(chance.uniform(0, 0.5))
    deadline = time.monotonic() + chance.choice((0, 0.6))
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            actor = json.loads(vault.unfinished_step.read_bytes())["actor"]
            time.sleep(chance.expovariate(50))
            return actor
        time.sleep(0.002)
    return chance.choice(AGENTS)


def storm(vault, record, kills, chance):
    def start(target, *args):
        process = FORK.Process(target=target, args=args, daemon=True)
        process.start()
        return process

    with Memory(agent=AGENTS[0]) as memory:  # so that a forked agent has everything imported, and is at work at once
        memory.pin(memory.remember(sentence("first")).path)
        memory.undo()
        memory.closeout()
    stop, tally = FORK.Event(), Counter()
    typing, agents = start(editor, vault.root, record, stop), {name: start(agent, name, record) for name in AGENTS}
    try:
        for number in range(1, kills + 1):
            if number % RESIDENT_EVERY == RESIDENT_EVERY // 2 and kill_resident(vault):
                tally["kills of the resident"] += 1
                continue
            name = next_victim(vault, chance)
            agents[name].kill()
            agents[name].join()
            tally["kills of an agent"] += 1
            tally["  with a step unfinished"] += vault.unfinished_step.exists()
            tally["  with a spare file in use"] += any(vault.root.glob("cases/.memwall-*.spare"))
            agents[name] = start(agent, name, record)
    finally:
        stop.set()
        typing.join()
        for process in agents.values():
            process.kill()
            process.join()
    return tally


def harm(vault, told):
    """What must all be nothing, after the next closeout."""

    def git(*args):
        return subprocess.run(["git", *args], cwd=vault.root, capture_output=True, text=True)

    time.sleep(2)  # for a git that outlived its agent
    with Memory() as memory:
        problem = memory.closeout().problem
    notes = {file: file.read_text() for file in vault.root.rglob("*.md") if file.name != "INDEX.md"}
    found = Counter(re.findall(r"\b(?:[a-z]{7} ){7}[a-z]{7}\b", "\n".join(notes.values())))
    whole = r"(---\npinned: true\n---\n)?Start\.\n(\n|(- )?(\S+:\S+ )?([a-z]{7} ){7}[a-z]{7}\n|The end\.\n)*"
    return {
        "agents' texts lost": [text for text in told["agent"] if not found[text]],
        "editor's lines lost": [text for text in told["editor"] if not found[text]],
        "texts doubled": [text for text, times in found.items() if times > 1],
        "notes damaged": [
            file.name for file in notes if file.name.startswith(WAYS) and not re.fullmatch(whole, notes[file])
        ],
        "tracebacks": list(told["crashed"]),
        "files left over or uncommitted": git("status", "--porcelain").stdout.splitlines(),
        "faults in git": [fault for fault in (problem, git("fsck").returncode) if fault],
    }


def main(kills, seed=1):
    with tempfile.TemporaryDirectory(prefix="memwall-") as scratch:
        root, record = Path(scratch, "vault").resolve(), Path(scratch, "told.jsonl")
        os.environ.update(HOME=scratch, MEMWALL_HOME=f"{scratch}/home", MEMWALL_VAULT=str(root), MEMWALL_MODEL="none")
        Path(scratch, ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        subprocess.run([MEMWALL, "init", root], check=True, capture_output=True)
        vault, started = Vault.open(root), time.monotonic()
        try:
            subprocess.run([MEMWALL, "index"], check=True, capture_output=True)
            tally = storm(vault, record, int(kills), random.Random(seed))
            told = {what: Counter() for what in ("agent", "editor", "done", "refused", "crashed")}
            for what, text in map(json.loads, record.read_text().splitlines()):
                told[what][text] += 1
            faults = harm(vault, told)
        finally:
            subprocess.run([MEMWALL, "stop"], capture_output=True)
        tally |= {"texts acknowledged to agents": len(told["agent"]), "editor's lines": len(told["editor"])}
        rescued = len(list(vault.state.glob("rescued/**/*.md")))
    rows = {**tally, **told["done"], **{f"refused: {why}": times for why, times in told["refused"].items()}}
    for name, count in {**rows, "versions rescued": rescued, "seconds": round(time.monotonic() - started)}.items():
        print(f"{count:7,}  {name}")
    for name, found in faults.items():
        print(f"{len(found):7,}  {name}", *found[:5], sep="\n           ")
    return any(faults.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:3]) if sys.argv[1:] else __doc__)
