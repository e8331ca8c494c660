"""How a command ended. Each host tells that differently, and a pipe hides it from them all."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from memwall.agents.hooks.protocol import Call, text_in
from memwall.agents.hooks.shell import programs_run, script_of
from memwall.text.error_messages import reports_failure

# What these print is the content of something, which may well be about an error.
_SHOWING = frozenset(
    """cat head tail sed less more bat nl awk grep egrep fgrep rg ag zcat zgrep find fd ls tree wc sort uniq cut tr jq
    yq diff echo printf tee xargs man journalctl dmesg strings cd pwd export set source . true test [ [[ which sleep
    for done fi } memwall""".split()  # noqa: SIM905
)
_SHOWING_VERBS = {"log", "logs", "show", "diff", "grep", "blame", "status", "view", "help", "--help"}
_STATUS = r"\A(?:[A-Z][\w ]{1,30}: .*\n){0,3}?(?:Exit code:?|Process exited with code) (-?\d{1,9})\b"
_TRANSCRIPT_TAIL = 300_000  # bytes


class Outcome(NamedTuple):
    failed: bool
    output: str
    work: str  # the programs with their first arguments: the same when it is tried again with other flags


def outcome_of(call: Call) -> Outcome | None:
    """None where no command ran to its end."""
    script, response = script_of(call), call.sent.get("tool_response")
    told = response if isinstance(response, dict) else {"output": response}
    if call.sent.get("is_interrupt") or told.get("interrupted") or call.tool == "apply_patch":
        return None
    if (not script and not call.failed) or told.get("backgroundTaskId"):
        return None
    texts = (text_in(call.sent, "error"), *(text_in(told, key) for key in ("output", "stdout", "stderr")))
    output = "\n".join(filter(None, texts))
    programs = list(programs_run(script))
    working = [words for words in programs if not _only_shows(words)]
    work = ";".join(" ".join([word for word in words if not word.startswith("-")][:3]) for words in working)
    if call.failed or (status := _status(call, told, output)):
        return Outcome(bool(working) or _has_complained(programs, output) or not script, output, work)
    is_hidden = status is None or (len(programs) > 1 and any(mark in script.strip() for mark in "|;\n"))
    if status is None and not working:
        return Outcome(_has_complained(programs, output), output, work)
    return Outcome(is_hidden and bool(working) and reports_failure(output), output, work)


def _only_shows(words: list[str]) -> bool:
    program = os.path.basename(words[0])
    is_tool = program in ("git", "gh", "docker", "kubectl", "podman")
    return program in _SHOWING or (is_tool and not _SHOWING_VERBS.isdisjoint(words[1:4]))


def _has_complained(programs: list[list[str]], output: str) -> bool:
    """In its own name, as in `cat: x: Is a directory`. `grep` also fails for having found nothing."""
    names = (*(f"{os.path.basename(words[0])}: " for words in programs), "bash: ", "zsh: ")
    own = (*names, "fatal: ") if any(words[0] == "git" for words in programs) else names
    return any(line.startswith(own) for line in output[:2_000].splitlines()[:3])


def _status(call: Call, told: dict[str, object], output: str) -> int | None:
    """Claude Code, which gives `stdout`, sends a failure as another event."""
    for key in ("exit_code", "exitCode"):
        if type(code := told.get(key)) is int:
            return code
    if "stdout" in told:
        return 0
    if (code := _status_in_transcript(call)) is not None:
        return code
    found = re.match(_STATUS, output[:400]) if "code" in output[:400] else None
    return int(found[1]) if found else None


def _status_in_transcript(call: Call) -> int | None:
    """Codex tells a hook no exit status, but has just written it to its transcript."""
    file, use = text_in(call.sent, "transcript_path"), text_in(call.sent, "tool_use_id")
    with suppress(OSError, ValueError):
        if use and os.path.isfile(file):
            with open(file, "rb") as transcript:
                transcript.seek(max(os.path.getsize(file) - _TRANSCRIPT_TAIL, 0))
                _, found, record = transcript.read().rpartition(f'"id":"{use}"'.encode())
            _, stated, code = record.partition(b"\n")[0].rpartition(b'"exit_code":')
            return int(code.partition(b",")[0].rstrip(b"}")) if found and stated else None
    return None
