"""How long the hooks keep an agent waiting, against a bare Python start.

    python tests/benchmarks/hook_speed.py VAULT

VAULT is a folder or a .tar.gz. In a copy, every note is given the kind `case`, since the hooks pass over the library:
so the brief has all of them to choose from. The first run embeds the vault, unless MEMWALL_HOME has its vectors.
"""

import itertools
import json
import subprocess
import sys
import time

from measure import BARE_PYTHON, MEMWALL, report, run, scratch_vault, side_by_side

TARGET, BEFORE_TARGET = 7, 2.5
OTHER_WORK = "Restyle the invoice footer in a grey typeface. The marketing team wants the new logo on it."
OFF_TOPIC = "my aunt wants a recipe for plum jam with less sugar, any ideas?"
ERROR = "Error: could not acquire the lock on kiln 12 after 30 seconds"
CASE = f"# Stuck firing\n\n`{ERROR}`\n\nFix: run `kiln unlock`, and leave kiln_lock.py alone.\n"
COMMAND = {"tool_name": "Bash", "tool_input": {"command": "cd web && npm test 2>&1 | tail -20"}}


def failure(lines, error):
    """A log of so many lines of a test run, with the error in its middle."""
    chatter = [f"ok   shop/{'abcdefgh'[n % 8]}{'ijklmnopq'[n % 9]}_test.go:{n} passed in 0.{n}s" for n in range(lines)]
    log = "\n".join([*chatter[: lines // 2], error, *chatter[lines // 2 :]])
    return {**COMMAND, "hook_event_name": "PostToolUseFailure", "error": log}


def edit(file):
    return {"tool_name": "Edit", "tool_input": {"file_path": file}}


class Host:
    """Calls each hook in a new conversation, and counts those that answer."""

    conversations = itertools.count()

    def __init__(self, vault):
        self.vault, self.folder = vault, vault.parent / "work"
        self.calls = self.answers = 0
        self.folder.mkdir(exist_ok=True)
        run(["git", "init", self.folder])

    def call(self, event, **sent):
        command = [MEMWALL, "hook", event, "--vault", self.vault, "--agent", "claude"]
        stdin = json.dumps({"session_id": str(next(self.conversations)), "cwd": str(self.folder), **sent}).encode()
        start = time.perf_counter()
        answer = subprocess.run(command, input=stdin, capture_output=True, check=True).stdout
        took = time.perf_counter() - start
        self.calls += 1
        self.answers += bool(answer)
        return took

    def start_cold(self):
        """With no resident, which the hook therefore starts; it is stopped again before anything else is timed."""
        took = self.call("session-start")
        run([MEMWALL, "stop"])
        return took


def main(source):
    with scratch_vault(source) as vault:
        (vault / ".memwall").mkdir(exist_ok=True)
        (vault / ".memwall/config.toml").write_text('[folders]\n"**" = "case"\n')
        (vault / "stuck-firing.md").write_text(CASE)
        notes = json.loads(subprocess.run([MEMWALL, "list", "--json"], capture_output=True, check=True).stdout)["notes"]
        titles = itertools.cycle(note["title"] for note in notes[::37])
        starting, asking, chatting, working = (Host(vault) for _ in range(4))
        failing, editing = Host(vault), Host(vault)
        known, long, new = failure(40, ERROR), failure(10_000, ERROR), failure(40, "Error: the glaze has run")
        run([MEMWALL, "index"])
        run([MEMWALL, "stop"])
        print(f"{len(notes):,} notes")

        cold = side_by_side({"python": BARE_PYTHON, "session-start": starting.start_cold}, rounds=15)
        report("python -c 'import json'", cold["python"], cold["python"])
        report("session-start, cold", cold["session-start"], cold["python"], TARGET)

        run([MEMWALL, "index"])
        run([MEMWALL, "closeout"])
        warm = side_by_side(
            {
                "python": BARE_PYTHON,
                "prompt, on a note's subject": lambda: asking.call("prompt", prompt=f"How do I {next(titles)}?"),
                "prompt, three sentences": lambda: asking.call("prompt", prompt=f"{OTHER_WORK} Also: {next(titles)}."),
                "prompt, off topic": lambda: chatting.call("prompt", prompt=OFF_TOPIC),
                "tool, on other files": lambda: working.call(
                    "tool", tool_name="Read", tool_input={"file_path": "a.py"}
                ),
                "tool, a command that succeeded": lambda: working.call(
                    "tool", **COMMAND, tool_response={"stdout": "ok\n" * 20}
                ),
                "failure, a known error": lambda: failing.call("tool", **known),
                "failure, in 10,000 lines": lambda: failing.call("tool", **long),
                "failure, a new error": lambda: working.call("tool", **new),
                "before a command, no match": lambda: working.call("before", **COMMAND),
                "before an edit, no match": lambda: working.call("before", **edit("src/footer.ts")),
                "before an edit, a match": lambda: editing.call("before", **edit("src/kiln_lock.py")),
                "stop, nothing to close out": lambda: working.call("stop"),
            }
        )
        for name, seconds in warm.items():
            if name != "python":
                target = TARGET if name.startswith(("prompt", "failure")) else None
                report(name, seconds, warm["python"], BEFORE_TARGET if name.endswith("no match") else target)
        for name, host in (
            ("session-start", starting),
            ("prompt on a subject", asking),
            ("prompt off topic", chatting),
            ("a known error", failing),
            ("an edit of a named file", editing),
            ("other calls", working),
        ):
            print(f"{name}: {host.answers} of {host.calls} added to the context")


if __name__ == "__main__":
    main(sys.argv[1])
