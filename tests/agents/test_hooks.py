import json
import subprocess
import sys
from pathlib import Path

import pytest

from fake_secrets import github_token
from memwall import Memory
from memwall.agents.hooks.protocol import EVENTS, read_call
from memwall.agents.hooks.touched import touched
from memwall.api import log
from memwall.api.turn_end import close_out
from memwall.recall.conversation import Conversation
from memwall.recall.remarks import asked, remarks

MEMWALL = Path(sys.executable).with_name("memwall")
BOILER = "The boiler reset code is 7Q."


def note(cli, path):
    return cli("show", path, "--peek", "--json").json


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize(
    ("options", "stdin", "cause"),
    [
        (("--vault", "/nowhere"), "{}", "is not a folder"),
        ((), "", "is empty"),
        ((), '{"prompt": "my diary', "is not JSON"),
        ((), "[1]", "not a JSON object"),
        (("--frobnicate",), "{}", "--frobnicate"),
        (("--now", "soonish"), "{}", "not a clear date"),
    ],
)
def test_a_hook_that_cannot_work_exits_0_in_silence_and_logs_why(cli, root, logged, event, options, stdin, cause):
    assert cli("hook", event, *options, stdin=stdin) == (0, "", "")
    assert cause in logged() and "diary" not in logged()


def test_no_vault_no_event_and_a_bug_are_silent_too(cli, logged, monkeypatch):
    for arguments in ((), ("nonsense",), ("prompt",)):
        assert cli("hook", *arguments, stdin="{}") == (0, "", "")
    assert "No vault here" in logged()

    monkeypatch.setattr("memwall.agents.hooks.run.read_call", lambda data: int(data))
    assert cli("hook", "prompt", stdin="my diary") == (0, "", "")
    assert "ValueError at" in logged() and "diary" not in logged()


def test_the_log_masks_secrets_and_stays_small(logged):
    for _ in range(400):
        log.log("test", f"{github_token()} {'x ' * 900}")

    assert github_token() not in logged() and "[redacted]" in logged()
    assert sum(file.stat().st_size for file in log.log_file().parent.glob("memwall.log*")) < 2.1 * log.MAX_BYTES


def test_session_start_gives_the_brief_within_the_byte_cap_and_warms_no_note(write, cli, hook, catalog):
    for number in range(100):
        write(f"cases/Đèn bếp 厨房 {number}.md", "先导出缓存快照，再重启服务，否则数据会丢失。")
    assert hook("session-start") == cli("context").out.rstrip("\n")

    write(".memwall/config.toml", "brief.budget = 50000\n")
    assert 8_000 < len(hook("session-start").encode()) < 10_000
    assert catalog.events("use") == [] and catalog.events("brief")[0].actor == "claude"


def test_the_hooks_load_nothing_heavy_and_speak_utf8(write, spawn):
    write("USER.md", "Đèn bếp 厨房")
    spawn("status")
    env = {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "cp1252", "LANG": "C"}

    start, tool = (spawn("hook", event, stdin="{}", env=env) for event in ("session-start", "tool"))

    assert "Đèn bếp 厨房" in start.json["hookSpecificOutput"]["additionalContext"]
    loaded = {line.rpartition("|")[2].strip() for line in (start.err + tool.err).splitlines()}
    assert loaded.isdisjoint({"torch", "lancedb", "numpy", "textual", "mcp", "git"})


def test_an_answer_that_cannot_be_delivered_still_exits_0(write, logged):
    write("USER.md", "A potter.")
    with open(write("answer.txt", ""), "rb") as unwritable:
        done = subprocess.run(
            [MEMWALL, "hook", "session-start"], input=b"{}", stdout=unwritable, stderr=subprocess.PIPE
        )

    assert (done.returncode, done.stderr) == (0, b"") and "failed" in logged()


def test_a_passing_remark_wakes_a_dormant_memory_once_a_conversation(write, cli, hook, logged, root):
    write("cases/boiler.md", BOILER, days_old=400)
    prompt = "Restyle the invoice footer in a grey italic typeface. Oh, the boiler wants its reset code."

    assert BOILER in hook("prompt", prompt=prompt)

    woken = note(cli, "boiler")
    assert (woken["state"], woken["days_used"]) == ("hot", 0)
    assert hook("prompt", prompt=prompt) == ""
    assert BOILER in hook("prompt", session="two", prompt=prompt)
    hook("session-start", source="compact")
    assert BOILER in hook("prompt", prompt=prompt)
    assert "invoice" not in logged() + "".join(file.read_text() for file in root.glob(".memwall/*/*.jsonl"))


def test_a_prompt_gets_at_most_three_and_only_what_is_in_scope(write, cli, hook, repository):
    fields = ("private: true", "archived: 2026-01-01", "agent_scope: codex", "project: other", "kind: note")
    for number, field in enumerate(fields):
        write(f"cases/barred-{number}.md", f"---\n{field}\n---\n{BOILER}", days_old=20)
    write("cases/barred-secret.md", f"{BOILER} {github_token()}", days_old=20)
    for number in range(5):
        write(f"cases/open-{number}.md", f"---\nproject: api\n---\n{BOILER}", days_old=20)
    sent = {"prompt": "boiler reset code", "cwd": str(repository("api"))}

    context = hook("prompt", **sent)

    assert context.count("7Q") == 3 and "barred" not in context
    assert hook("prompt", **sent) == ""
    assert sum(found["idle_days"] < 1 for found in cli("list", "--json").json["notes"]) == 3


@pytest.mark.parametrize(
    "prompt", ["what is the capital of Peru", "fix it", "run the tests again", "继续", "sửa lỗi đi", "", None]
)
def test_an_off_topic_prompt_adds_nothing(write, cli, hook, prompt):
    write("cases/a.md", "Run the tests again to fix it. 继续。Sửa lỗi đi.", days_old=400)

    assert hook("prompt", prompt=prompt) == ""
    assert note(cli, "a")["state"] == "dormant"


def test_a_very_long_prompt_is_searched_by_its_ends():
    text = asked("The boiler wants its reset code.\n" + "pasted line 17\n" * 5_000 + "Where is the kiln safety manual?")

    assert len(text) < 8_000 and "boiler" in text
    assert remarks(text)[-1] == "kiln safety manual?"


@pytest.mark.parametrize(
    ("tool", "given", "read", "wrote"),
    [
        ("Read", {"file_path": "/v/a.md"}, ["/v/a.md"], []),
        ("Edit", {"file_path": "a.md"}, [], ["/w/a.md"]),
        ("Grep", {"file_path": "a.md"}, [], []),
        ("apply_patch", {"command": "*** Update File: a b.md\n*** Move to: /v/c.md\n+x"}, [], ["/w/a b.md", "/v/c.md"]),
        ("Bash", {"command": "cd /v && sed -n 1,9p 'a b.md' | wc; ls c.md"}, ["/v/a b.md"], []),
        ("Bash", {"command": "cat > a.md <<'EOF'\nit's cat b.md\nEOF\nsed -i s/x/y/ c.md"}, [], ["/w/a.md", "/w/c.md"]),
        ("shell", {"command": ["bash", "-lc", "cat a.md; echo 'open"]}, ["/w/a.md"], []),
        ("Bash", {"command": 7}, [], []),
    ],
)
def test_what_a_tool_call_touched(tool, given, read, wrote):
    found = touched(read_call(json.dumps({"cwd": "/w", "tool_name": tool, "tool_input": given}).encode()))
    notes = [touch for touch in found if touch.file.endswith(".md")]

    assert ([t.file for t in notes if not t.wrote], [t.file for t in notes if t.wrote]) == (read, wrote)


@pytest.mark.parametrize(
    "command",
    [
        "echo done >> log/$(date +%F).md",
        'F=log/today.md; echo done >> "$F"',
        "bash -lc 'echo done >> log/today.md'",
        "sed -i s/a/b/ log/*.md",
        "perl -pi -e s/a/b/ log/today.md",
        "cd log && python3 - <<'EOF'\nopen('today.md', 'w').write(open('old.md').read())\nEOF",
        "echo done | tee -a ${LOGS}/today.md",
    ],
)
def test_a_note_written_under_a_name_that_the_shell_or_a_script_works_out(root, write, command):
    files = [write("log/today.md", "Done."), write("log/old.md", "Old.", days_old=1), write("log/other.txt", "")]
    call = {"cwd": str(root), "tool_name": "Bash", "tool_input": {"command": command}}
    wrote = {touch.file for touch in touched(read_call(json.dumps(call).encode())) if touch.wrote}

    assert [file.name for file in files if str(file) in wrote] == ["today.md"]


def test_reading_a_note_directly_is_a_use(write, cli, hook, root, tmp_path):
    write("cases/boiler.md", BOILER, days_old=400)
    (tmp_path / "link").symlink_to(root)

    hook("tool", tool_name="Read", tool_input={"file_path": str(tmp_path / "cases/boiler.md")})
    assert note(cli, "boiler")["state"] == "dormant"
    hook("tool", tool_name="Read", tool_input={"file_path": str(tmp_path / "link/cases/boiler.md")})
    assert (note(cli, "boiler")["state"], note(cli, "boiler")["days_used"]) == ("hot", 1)


def test_the_last_stop_of_a_turn_closes_out_what_a_failed_command_wrote(cli, root, write, hook, stop, git):
    cli("init", root)
    failed = {"hook_event_name": "PostToolUseFailure", "error": "Exit code 1", "cwd": str(root)}
    write("cases/vent.md", "Open the vent last.")
    write("cases/by-hand.md", "The user is still typing")
    command = {"command": "echo 'Open the vent last.' &>> cases/vent.md && make test"}
    assert hook("tool", tool_name="Bash", tool_input=command, **failed) == ""
    assert hook("tool", tool_name="Edit", tool_input={"file_path": "cases/by-hand.md"}, **failed) == ""
    stop(stop_hook_active=True)
    assert git("status", "--porcelain") == "?? cases/by-hand.md"


def test_stop_closes_out_its_own_notes_and_tries_again_after_a_failure(cli, root, write, hook, git, logged, catalog):
    cli("init", root)
    for session, name, text in (
        ("one", "mine", "Mine."),
        ("one", "leak", github_token()),
        ("two", "theirs", "Theirs."),
    ):
        hook("tool", session, tool_name="Write", tool_input={"file_path": str(write(f"cases/{name}.md", text))})
    write("cases/by-hand.md", "The user is still typing")
    cli("remember", "Open the vent last.", "--title", "saved", "--agent", "claude")
    assert len({event.data["conversation"] for event in catalog.events("wrote")}) == 2

    with Memory(root, agent="claude") as memory:  # what the hook starts in the background
        conversation = Conversation.of(memory.vault, "one")
        (root / ".git/index.lock").touch()
        close_out(memory, conversation)
        (root / ".git/index.lock").unlink()
        assert conversation.unclosed == {"cases/mine.md", "cases/leak.md"}
        close_out(memory, conversation)

    assert git("ls-files", "cases").split() == ["cases/_template.md", "cases/mine.md", "cases/saved.md"]
    assert "index.lock" in logged() and "held cases/leak.md" in logged()


def test_stop_starts_nothing_when_nothing_was_written(write, hook, monkeypatch, logged):
    write("cases/by-hand.md", "The user is still typing")
    monkeypatch.delattr("subprocess.Popen")

    assert hook("stop") == "" and logged() == ""
