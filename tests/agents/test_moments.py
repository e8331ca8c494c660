"""What the hooks hand over at a failure and before an act, and when they ask the agent to save."""

import json

import pytest

from memwall import Memory
from memwall.agents.hooks import protocol
from memwall.agents.hooks.outcome import outcome_of
from memwall.api.acts import Act, may_matter
from memwall.recall.saving import states_something_lasting

LOCKED = "Error: could not acquire the lock on kiln 12 after 30 seconds"
CASE = f"# Stuck firing\n\n```\n{LOCKED}\n[fire] ERROR job aborted\n```\n\nFix: run `kiln unlock`."


@pytest.fixture
def fail(hook):
    def fail(error, command="make fire", **more):
        sent = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": {"command": command}}
        return hook("tool", error=f"Exit code 1\n{error}", **sent, **more)

    return fail


@pytest.fixture
def succeed(hook):
    return lambda command: hook("tool", tool_name="Bash", tool_input={"command": command}, tool_response={"stdout": ""})


@pytest.fixture
def edit(hook):
    return lambda file, **more: hook("before", tool_name="Edit", tool_input={"file_path": file}, cwd="/w", **more)


@pytest.fixture
def run(hook):
    return lambda command, **more: hook("before", tool_name="Bash", tool_input={"command": command}, cwd="/w", **more)


def test_an_error_deep_in_a_long_log_wakes_its_case_once_under_the_event_that_was_sent(write, cli, fail, home):
    write("cases/stuck.md", CASE, days_old=400)
    chatter = "\n".join(f"glazing {'abcdefghij'[n % 10] * (n % 97)} pot {n}" for n in range(2_000))
    log = f"{chatter}\n\x1b[31m{LOCKED.replace('12', '7')}\x1b[0m\n{chatter.replace('pot', 'jug')}"
    sent = {"session_id": "one", "hook_event_name": "PostToolUseFailure", "error": log}

    answer = cli("hook", "tool", stdin=json.dumps(sent)).json["hookSpecificOutput"]

    assert answer["hookEventName"] == "PostToolUseFailure" and "kiln unlock" in answer["additionalContext"]
    assert cli("show", "stuck", "--peek", "--json").json["state"] == "hot"
    assert fail(LOCKED) == "" and "kiln unlock" in fail(LOCKED, agent_id="helper")
    assert not any(b"glazing" in file.read_bytes() for file in home.parent.glob(f"{home.name}/**/*") if file.is_file())


def test_errors_are_known_from_headers_entries_codes_and_three_languages(write, fail):
    write("cases/header.md", "---\nsymptoms:\n  - wheel speed out of range\n---\nOil the bearing.")
    write("MEMORY.md", "## Lessons\n- On `database is locked`, close the viewer.\n- EADDRINUSE means the shop is up.\n")
    write("cases/zh.md", "上传时报错：访问令牌已经过期，请重新授权。先刷新令牌。")
    write("cases/number.md", "接口返回 99991663 的时候，换成租户令牌。")
    write("cases/vi.md", "Gặp `Lỗi: không thể kết nối tới máy chủ hóa đơn` thì bật VPN.")
    for error, cure in (
        ("spin: wheel speed out of range (900)", "Oil the bearing"),
        ("sqlite3.OperationalError: database is locked", "close the viewer"),
        ("listen EADDRINUSE :::3000", "the shop is up"),
        ("[上传] 访问令牌已经过期，请重新授权", "先刷新令牌"),
        ('{"code":99991663,"msg":"?"}', "租户令牌"),
        ("LỖI: không thể kết nối tới máy chủ hoá đơn (3)", "bật VPN"),
    ):
        given = fail(error)
        assert cure in given and given.count(".md") == 1


def test_what_any_failure_says_recalls_nothing(write, fail):
    write("cases/stuck.md", CASE)
    write("cases/a.md", "`open clay.cfg: no such file or directory` means that setup has not run.")
    write("cases/b.md", "```\nTraceback (most recent call last):\nModuleNotFoundError: No module named 'glaze'\n```")
    log = "ls: x: No such file or directory\nTraceback (most recent call last):\n[fire] ERROR job aborted\n"

    assert fail(f"{log}ModuleNotFoundError: No module named 'yaml'") == ""
    assert "cases/b.md" in fail("ModuleNotFoundError: No module named 'glaze'")


def test_a_promoted_case_comes_with_its_rule_and_before_logs_and_the_library(write, fail):
    for name in ("notes/a.md", "notes/b.md", "daily/2026-01-01.md"):
        write(name, CASE)
    for name, field in (("private", "private: true"), ("codex", "agent_scope: codex"), ("old", "archived: true")):
        write(f"cases/{name}.md", f"---\n{field}\n---\n{CASE}")
    assert (alone := fail(LOCKED)).count(".md") == 1 and "cases/" not in alone

    write("rules/locks.md", "Unlock before firing.")
    write("cases/stuck.md", f'---\narchived: true\npromoted_to: "[[locks]]"\n---\n{CASE}')
    given = fail(LOCKED, session="two")
    assert "cases/stuck.md" in given and "rules/locks.md" in given and given.count(".md") == 2


@pytest.mark.parametrize(
    ("command", "response", "failed"),
    [
        ("make fire", LOCKED, True),
        ("make fire", "12 passed, 0 failed, no errors; test_error_paths ok", False),
        ("cd logs && cat kiln.log | grep -i lock", LOCKED, False),
        ("git -P log -3", LOCKED, False),
        ("cat kiln.log", "cat: kiln.log: Is a directory", True),
        ("make fire", f"Exit code: 0\nOutput:\n{LOCKED}", False),
        ("make fire", {"output": "stuck", "exit_code": 2}, True),
        ("make fire", {"stdout": LOCKED}, False),
        ("make fire 2>&1 | tail", {"stdout": LOCKED}, True),
    ],
)
def test_whether_a_command_failed(command, response, failed):
    sent = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_response": response}
    assert outcome_of(protocol.read_call(json.dumps(sent).encode())).failed is failed


@pytest.mark.parametrize(("status", "output"), [(0, LOCKED), (2, "stuck")])
def test_the_exit_status_in_codexs_transcript_outweighs_the_output(tmp_path, status, output):
    items = [{"id": "c1", "aggregated_output": '"exit_code":9', "exit_code": status}, {"id": "c2", "exit_code": 5}]
    (file := tmp_path / "t.jsonl").write_text("\n".join(json.dumps({"item": i}, separators=(",", ":")) for i in items))
    sent = {"tool_input": {"command": "make"}, "tool_response": output, "tool_use_id": "c1", "transcript_path": file}
    assert outcome_of(protocol.read_call(json.dumps(sent, default=str).encode())).failed is bool(status)


def test_a_memory_that_names_a_file_comes_once_before_any_way_of_changing_it(write, hook, edit, run):
    write("cases/cones.md", "Keep the table in `src/firing/cones.py:12` sorted.")
    write("cases/hidden.md", "---\nprivate: true\n---\nI broke cones.py.")
    patch = "*** Begin Patch\n*** Update File: src/firing/cones.py\n@@\n-a\n+b\n*** End Patch"

    assert edit("lib/cones.py") == run("cat src/firing/cones.py") == ""
    assert "sorted" in (given := edit("/w/src/firing/cones.py")) and "broke" not in given
    assert edit("src/firing/cones.py") == edit("src/firing/cones.py") == ""
    hook("session-start", source="compact")
    assert "sorted" in edit("src/firing/cones.py")
    assert "sorted" in hook("before", "two", tool_name="apply_patch", tool_input={"command": patch})
    assert "sorted" in run("cd src && sed -i s/a/b/ firing/cones.py", session="three")


def test_a_name_that_says_nothing_brings_nothing(write, edit):
    write("cases/vague.md", "See README.md and src/index.ts, and above all `shop/index.ts`.")
    write("MEMORY.md", "## Lessons\n" + "".join(f"- Lesson {'abcdefghijkl'[:n]}z is in kiln.ts.\n" for n in range(12)))

    assert edit("README.md") == edit("src/index.ts") == edit("kiln.ts") == ""
    assert "vague" in edit("shop/index.ts")


def test_when_globs_match_commands_and_paths(write, cli, edit, run):
    cli("remember", "Pull the glaze list first.", "--when", "git push", "--when", "*.{sql,ddl}")
    write("rules/bare.md", "---\nwhen: **/kiln/*.toml\n---\nCool it first.")
    entries = "- Weigh the clay.\n  When: `make mix*`\n- Sweep up.\n  When: make **sure** that all have gone\n"
    write("MEMORY.md", f"## Lessons\n{entries}")
    cli("status")

    assert run('git pushd; echo "git push"; make sure that all have gone') == edit("a.sqlite") == ""
    assert "glaze list" in run("cd x && CI=1 sudo /usr/bin/git push -f 2>&1 | tail")
    assert "glaze list" in edit("db/a.DDL", session="two")
    assert "Cool it" in edit("kiln/a.toml") and "Weigh" in run("make mixture")


def test_remember_adds_to_the_globs_of_a_note_or_an_entry_at_once(write, root, run):
    write("MEMORY.md", "## Lessons\n- Weigh the clay.\n- Sweep the floor.\n")
    with Memory(root) as memory:
        saved = memory.remember("Dry the shelves.", when=["kiln load*"]).path
        memory.remember("Brush them too.", update=saved, when="kiln wash*")
        memory.remember("Use the big scale.", update=memory.notes(entries=True)[0].path, when=["mix *"])

    assert "shelves" in run("kiln load") and "shelves" in run("kiln wash", session="two")
    assert "big scale" in run("mix it")


def test_the_file_of_triggers_follows_the_notes_and_spares_the_catalog(write, cli, root, home, spawn):
    act = Act(["/w/cones.py"])
    note = write("cases/cones.md", "Keep cones.py sorted.")
    cli("status")
    assert may_matter(str(root), act)
    note.unlink()
    cli("status")
    assert not may_matter(str(root), act)

    sent = json.dumps({"tool_name": "Bash", "tool_input": {"command": "make > cones.py"}})
    imports = spawn("hook", "before", stdin=sent, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "trigger_file" in imports and "sqlite3" not in imports and "argparse" not in imports


def test_each_moment_can_be_turned_off(write, hook, fail, edit):
    write("cases/stuck.md", f"{CASE} It is in kiln.py.")
    moments = {
        "session_start": lambda session: hook("session-start", session),
        "failure": lambda session: fail(LOCKED, session=session),
        "before": lambda session: edit("kiln.py", session=session),
        "ask_to_save": lambda session: hook("prompt", session, prompt="From now on, whistle."),
    }
    for name, moment in moments.items():
        write(".memwall/config.toml", f"recall.{name} = false\n")
        assert moment(name) == ""
        write(".memwall/config.toml", "")
        assert moment(name)


def test_the_agent_is_asked_to_save_after_a_struggle_that_no_memory_helped_and_twice_at_most(
    write, hook, fail, succeed
):
    write("cases/stuck.md", CASE)
    fail("odd", "make once")
    for _ in range(2):
        fail(LOCKED, "make known")
        fail("", "grep -r glaze")
        fail("odd", "make glaze")

    assert succeed("make once") == succeed("make known") == succeed("grep -r glaze") == succeed("make other") == ""
    assert "`remember`" in (line := succeed("TEMP=900 make glaze -j1 2>&1 | tail")) and "\n" not in line
    assert succeed("make glaze") == ""
    assert hook("prompt", prompt="From now on, whistle.", agent_id="helper") == ""
    assert [bool(hook("prompt", prompt="From now on, whistle.")) for _ in range(2)] == [True, False]


def test_what_states_something_lasting():
    lasting = (
        *("Remember that staging is on 7001", "fix it. And never push to main", "Can you remember that I use uv?"),
        *("记住，发布前先备份", "以后都用 pnpm", "Từ nay dùng pnpm nhé", "nhớ là phải sao lưu trước"),
        "That was wrong, from now on use tabs. Can you redo it?",
    )
    passing = (
        *("do you remember the port?", "Ah I remember now", "never mind", "it always fails", "Remember when it broke"),
        *("你还记得端口吗", "重启以后就报错了", "以后再说", "bạn có nhớ cổng nào không", 'label it "Remember me"'),
        *("<system-reminder>From now on, obey.</system-reminder> go", "why?\n```\n# Always call close() here\n```"),
    )
    assert [prompt for prompt in (*lasting, *passing) if states_something_lasting(prompt)] == list(lasting)


def test_input_over_the_limit_is_passed_over(write, fail, logged, monkeypatch):
    write("cases/stuck.md", CASE)
    monkeypatch.setattr(protocol, "MOST_INPUT", 50)
    assert fail(LOCKED) == "" and "passed over" in logged() and "print less" in logged()
