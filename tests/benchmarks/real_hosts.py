"""Whether each moment reaches the model, in the real hosts.

    python tests/benchmarks/real_hosts.py [--claude PROGRAM] [--codex PROGRAM] [--openclaw PROGRAM] [--keep FOLDER]

Each host gets a scratch home, a small vault and a mock model on loopback, and is wired by `memwall connect`. The mock
has it run a few commands. Each line tells in which of the turn's requests a memory first came. It exits 1 on a miss.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from measure import MEMWALL
from mock_model import MockModel

ERROR = "Error: thermocouple reading drifted beyond the calibrated kiln range"
PROMPT = "What is the boiler reset code? From now on, answer me in French."
CASE = "---\nkind: case\n{}---\n# {}\n\n{}\n"
NOTES = {
    "memory/boiler.md": CASE.format("", "Boiler reset code", "The boiler reset code is 7Q."),
    "memory/probe.md": CASE.format("", "Loose probe", f"```\n{ERROR}\n```\n\nFix: reseat the probe."),
    "memory/vent.md": CASE.format('when: ["sh fire.sh*"]\n', "Venting", "Open the vent before firing."),
    "memory/shelf.md": CASE.format("", "Shelf wash", "Brush the shelves with alumina."),
    "SOUL.md": "# Soul\n\nSpeak as a potter would.\n",
}
FILES = {"fire.sh": f"echo '{ERROR}'; exit 3\n", "mix.sh": "test -e mixed || { echo 'Error: no water'; exit 1; }\n"}
MOMENTS = {  # what shows that it has come, and the request that should bring it
    "brief": ("Notes from the user's memwall vault", 1),
    "prompt": ("### Boiler reset code", 1),
    "request to save a statement": ("may be meant to last", 1),
    "before": ("### Venting", 2),
    "failure": ("### Loose probe", 2),
    "request to save a fix": ("kept failing, and now works", 6),
}


class Host:
    def __init__(self, name, program, folder):
        self.name, self.program, self.model = name, os.path.abspath(shutil.which(program) or program), MockModel()
        self.folder, self.home, self.misses = folder, folder / "home", 0
        self.vault = self.home / (".openclaw/workspace" if name == "openclaw" else "memory")
        self.work = self.vault if name == "openclaw" else self.home / "work"
        self.env = {
            **{"HOME": str(self.home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"},
            **{"MEMWALL_HOME": str(folder / "memwall"), "MEMWALL_MODEL": "none"},
            **{"ANTHROPIC_BASE_URL": self.model.url, "ANTHROPIC_API_KEY": "mock"},
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }

    def run(self, *command):
        options = {"cwd": self.work, "env": self.env, "stdin": subprocess.DEVNULL, "timeout": 600}
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
        if done.returncode:
            sys.exit(f"{command} exited {done.returncode}:\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")
        return done.stdout

    def memwall(self, *words):
        return self.run(MEMWALL, *words, "--vault", self.vault)

    def set_up(self, files):
        notes, scripts = (
            {top / p: t for p, t in some.items()} for top, some in ((self.vault, NOTES), (self.work, FILES))
        )
        for file, text in {**notes, **scripts, **{self.home / path: text for path, text in files.items()}}.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        (self.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        self.run(MEMWALL, "init", self.vault)
        self.memwall("connect", self.name, "--yes")
        self.memwall("index")

    def turn(self, calls, *arguments):
        """The requests that the model gets."""
        self.model.calls, self.model.requests = list(calls), []
        self.run(self.program, *arguments)
        with open(self.folder / "requests.jsonl", "a") as log:
            log.writelines(f"{request}\n" for request in self.model.requests)
        return self.model.requests

    def tell(self, what, is_right, detail=""):
        self.misses += not is_right
        print(f"{self.name:9}{'ok  ' if is_right else 'MISS'} {what}{detail}", flush=True)

    def every_moment(self, shell, *arguments, more=()):
        read, written = self.vault / "memory/shelf.md", self.vault / "memory/glaze.md"
        commands = ["sh fire.sh", "sh mix.sh", "sh mix.sh", "touch mixed", "sh mix.sh", f"cat {read}"]
        calls = [*map(shell, (*commands, f"echo 'Sieve the glaze twice.' > {written}")), *more]
        requests = self.turn(calls, *arguments)
        for moment, (sign, due) in MOMENTS.items():
            first = next((number for number, request in enumerate(requests, 1) if sign in request), None)
            self.tell(moment, first == due, f": request {first}")
        self.tell("a read is counted", self.was_read(read))
        self.tell("a written note is committed", self.is_committed(written))
        return requests

    def was_read(self, note):
        ledger = "".join(file.read_text() for file in (self.vault / ".memwall").rglob("*.jsonl"))
        return any(note.name in line and '"read"' in line for line in ledger.splitlines())

    def is_committed(self, note):
        for _ in range(120):
            if self.run("git", "-C", self.vault, "log", "--oneline", "--", note):
                return True
            time.sleep(0.5)
        return False


def claude(host):
    host.set_up({})
    arguments = ("-p", PROMPT, "--allowedTools", "Bash", "--add-dir", host.vault)
    host.every_moment(lambda command: ("Bash", {"command": command}), *arguments)


def codex(host):
    provider = f'[model_providers.mock]\nname = "mock"\nbase_url = "{host.model.url}/v1"\nwire_api = "responses"\n'
    settings = 'model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n'
    host.set_up({".codex/config.toml": settings + provider})
    # Nobody is there to trust the hooks, and the only ones in this home are those that `connect` has just written.
    arguments = ("exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write")
    host.every_moment(lambda command: ("exec_command", {"cmd": command}), *arguments, "--add-dir", host.vault, PROMPT)


def openclaw(host):
    model = {"id": "mock", "name": "mock", "contextWindow": 200_000}
    provider = {"baseUrl": f"{host.model.url}/v1", "apiKey": "mock", "api": "openai-completions", "models": [model]}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = {
        "gateway": {"mode": "local", "bind": "loopback", "port": port, "auth": {"token": secrets.token_hex()}},
        "discovery": {"mdns": {"mode": "off"}},
        "update": {"checkOnStart": False},
        "models": {"catalogRefresh": {"enabled": False}, "providers": {"mock": provider}},
        "agents": {"defaults": {"model": {"primary": "mock/mock"}, "skipBootstrap": True, "bootstrapMaxChars": 1000}},
    }
    lessons = "".join(f"- Cone {number} slumps when shelf {number} is overloaded.\n" for number in range(10, 40))
    memory = {".openclaw/workspace/MEMORY.md": f"# Memory\n\n## Lessons\n\n{lessons}"}
    host.set_up({".openclaw/openclaw.json": json.dumps(config), **memory})
    with gateway(host, port):
        openclaws_turns(host, lessons)


@contextmanager
def gateway(host, port):
    with open(host.folder / "gateway.log", "w") as log:
        process = subprocess.Popen([host.program, "gateway", "run"], env=host.env, stdout=log, stderr=log)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(300):
            with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/readyz", timeout=10):
                break
            if process.poll() is not None:
                sys.exit((host.folder / "gateway.log").read_text())
            time.sleep(1)
        yield
    finally:
        process.terminate()
        process.wait()


def openclaws_turns(host, lessons):
    turn = ("agent", "--agent", "main", "--message", PROMPT)
    search = ("tool_call", {"id": "memwall__search", "args": {"query": "alumina"}})

    def shell(command):
        return "exec", {"command": command}

    first, *_, before, last = host.every_moment(shell, *turn, more=[search])
    host.tell("the MCP server answers", last.count("Brush the shelves") > before.count("Brush the shelves"))
    counts = [first.count(line[2:]) for line in lessons.splitlines()]
    host.tell("SOUL.md and each entry of a cut MEMORY.md come once", {first.count("a potter"), *counts} == {1})

    (again,) = host.turn([shell("sh fire.sh")], *turn)[-1:]
    host.tell("next turn: brief and prompt again", all(again.count(MOMENTS[m][0]) == 1 for m in ("brief", "prompt")))
    host.tell("next turn: the failure, still in history, is not repeated", again.count(MOMENTS["failure"][0]) == 1)

    *_, group = host.turn([shell("sh fire.sh"), search], *turn, "--session-key", "agent:main:telegram:group:-100")
    host.tell("a group gets no moment", ERROR in group and not any(sign in group for sign, _ in MOMENTS.values()))
    host.tell("a group is refused the MCP tools", "only for their own private" in group and "Brush the" not in group)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for play in (claude, codex, openclaw):
        parser.add_argument(f"--{play.__name__}", metavar="PROGRAM")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="a new folder to leave the homes and requests in")
    args, misses = parser.parse_args(), 0
    plays = [play for play in (claude, codex, openclaw) if getattr(args, play.__name__)]
    if not plays:
        parser.error("name at least one host's program")
    with tempfile.TemporaryDirectory(prefix="memwall-") as scratch:
        for play in plays:
            host = Host(name := play.__name__, getattr(args, name), Path(args.keep or scratch, name).resolve())
            try:
                play(host)
            finally:
                subprocess.run([MEMWALL, "stop"], env=host.env, capture_output=True)
            misses += host.misses
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
