import json
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="the plugin needs node")

ERROR = "Error: thermocouple reading drifted beyond the calibrated kiln range"
MAIN = {"agentId": "main", "sessionKey": "agent:main:main", "sessionId": "one", "trigger": "user"}
FAILED = {"content": [{"type": "text", "text": ERROR}], "details": {"status": "completed", "exitCode": 3}}
FIRING = {"toolName": "exec", "args": {"command": "sh fire.sh"}, "result": FAILED}
SEARCH = {"toolName": "memwall__search", "params": {"query": "boiler"}}
RECORDER = """#!/bin/sh
{ cat; echo " $2"; } >> "$0.calls"
echo "{\\"hookSpecificOutput\\": {\\"additionalContext\\": \\"$2\\"}}"
"""


def prompt(text="hello there", ctx=MAIN, messages=("earlier",), **more):
    return ["before_prompt_build", {"prompt": text, "messages": messages}, ctx | more]


def result(event, ctx=MAIN, runtime="openclaw"):
    return ["tool_result", event, {**ctx, "trigger": None, "runtime": runtime}]


class Gateway:
    def __init__(self, home):
        self.plugin, self.program = home / ".openclaw/extensions/memwall", home / "a b; $(c)"

    def run(self, *steps, **options):
        command = ["node", Path(__file__).with_name("fake_openclaw.mjs"), self.plugin / "index.js"]
        done = subprocess.run(command, input=json.dumps({"steps": steps, **options}), capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        self.warnings = json.loads(done.stdout)["warnings"]
        return json.loads(done.stdout)["answers"]

    def with_program(self, script=RECORDER):
        """In memwall's place. The usual one keeps each call, and answers with the name of its event."""
        if script:
            self.program.write_text(script)
            self.program.chmod(0o755)
        (self.plugin / "target.json").write_text(json.dumps({"program": str(self.program), "vault": "v"}))
        return self

    def calls(self):
        file = Path(f"{self.program}.calls")
        lines = (line.rpartition(" ") for line in (file.read_text().splitlines() if file.exists() else ()))
        return [(event, json.loads(sent)) for sent, _, event in lines]


@pytest.fixture
def gateway(cli, root, home):
    cli("connect", "openclaw", "--yes")
    return Gateway(home)


def test_each_moment_arrives_from_the_real_hooks_and_a_read_is_counted(gateway, write, root, cli, monkeypatch):
    write("cases/probe.md", f"# Loose probe\n\n```\n{ERROR}\n```\n\nFix: reseat the probe.")
    write("cases/vent.md", '---\nwhen: ["sh fire.sh"]\n---\n# Venting\n\nOpen the vent before firing.')
    write("cases/shelf.md", "Brush the shelves with alumina.", days_old=200)
    read = {"toolName": "memory_get", "args": {"path": "cases/shelf.md"}, "result": {"content": []}}
    with monkeypatch.context() as gateways:
        gateways.delenv("MEMWALL_HOME")  # a service has none of the user's variables
        turn, fired, _ = gateway.run(prompt("Remember that.", workspaceDir=str(root)), result(FIRING), result(read))

    assert "cases/probe.md" in turn["appendSystemContext"] and "`remember`" in turn["prependContext"]
    own, added = fired["result"]["content"]
    assert (own, fired["result"]["details"]) == (FAILED["content"][0], FAILED["details"])
    assert "Open the vent" in added["text"] and "reseat the probe" in added["text"]
    assert cli("show", "cases/shelf.md", "--peek", "--json").json["state"] == "hot"


def test_the_brief_comes_at_every_turn_and_is_asked_for_again_only_when_the_history_is_gone(gateway):
    compacted, reset = ["after_compaction", {}, MAIN], ["before_reset", {}, MAIN]
    steps = (prompt(), prompt(), compacted, prompt(), prompt(messages=()), reset, prompt(), prompt(sessionId="two"))

    answers = gateway.with_program().run(*steps, ["agent_end", {}, MAIN])

    assert answers.count({"appendSystemContext": "session-start", "prependContext": "prompt"}) == 6
    starts = [(sent["session_id"], sent["source"]) for event, sent in gateway.calls() if event == "session-start"]
    assert starts == [("one", "resume"), ("one", "compact"), ("one", "clear"), ("one", "clear"), ("two", "resume")]
    assert gateway.calls()[-1] == ("stop", {"session_id": "one"})


def test_only_a_persons_own_message_is_passed_on(gateway):
    with_history = ["before_prompt_build", {"prompt": "history and all", "currentUserMessage": "mine"}, MAIN]

    gateway.with_program().run(
        with_history, prompt(trigger="heartbeat"), prompt(inputProvenance={"kind": "inter_session"})
    )

    assert [sent["prompt"] for event, sent in gateway.calls() if event == "prompt"] == ["mine", "", ""]


def test_no_conversation_but_the_users_own_gets_memory_or_the_mcp_tools(gateway):
    own = "main home main:thread:7 direct:9 telegram:direct:9 slack:work:dm:9 dashboard:a explicit:b cron:nightly:run:1"
    others = """telegram:group:-1 telegram:group:-1:topic:2 discord:channel:3 matrix:room:4 slack:channel:direct:5
    whatsapp:1@g.us cron:other subagent:6 hook:7 acp:8 dashboard:incognito-9 incident-42 direct:1 direct:2""".split()  # noqa: SIM905
    contexts = [MAIN | {"sessionKey": f"agent:main:{key}"} for key in (*own.split(), *others)]
    contexts += [MAIN | {"trigger": "cron"}, {}]
    turns = ((prompt(ctx=ctx), result(FIRING, ctx), ["before_tool_call", SEARCH, ctx]) for ctx in contexts)

    answers = gateway.with_program().run(
        *(step for turn in turns for step in turn),
        config={"session": {"mainKey": "Home"}},
        pluginConfig={"alsoIn": ["agent:main:cron:nightly*"]},
        stored={"agent:main:direct:1": {"chatType": "group"}, "agent:main:direct:2": "locked"},
    )

    got = [(bool(a), bool(b), bool(c and c["block"])) for a, b, c in zip(*[iter(answers)] * 3, strict=True)]
    assert got == [(True, True, False)] * len(own.split()) + [(False, False, True)] * (len(others) + 2)
    assert len(gateway.calls()) == 4 * len(own.split())


def test_where_groups_join_the_main_session_no_chat_message_gets_memory_there(gateway):
    search = ["before_tool_call", SEARCH, {"agentId": "main", "sessionKey": "agent:main:main"}]
    config = {"bindings": [{"session": {"groupScope": "main"}}]}

    steps = (search, prompt(channel="webchat"), search, prompt(channel="slack"), search)
    unknown, own, allowed, chat, refused = gateway.with_program().run(*steps, config=config)

    assert own and (allowed, chat) == (None, None) and unknown["block"] and refused["block"]


def test_a_groups_other_tools_are_left_alone_and_its_notes_are_closed_out(gateway):
    group = MAIN | {"sessionKey": "agent:main:telegram:group:-1"}
    writing = {"toolName": "write", "args": {"path": "memory/a.md"}, "result": {"content": []}}

    steps = (["before_tool_call", writing, group], result(writing, group), ["agent_end", {}, group])

    assert gateway.with_program().run(*steps) == [None] * 3
    assert [event for event, _ in gateway.calls()] == ["tool", "stop"]


@pytest.mark.parametrize("step", [result(FIRING, runtime="codex"), ["after_tool_call", FIRING, MAIN]])
def test_where_a_result_cannot_be_added_to_the_memory_comes_with_the_next_prompt(gateway, step):
    at_once, later, after_that = gateway.with_program().run(step, prompt(), prompt(), isOld=step[0] != "tool_result")

    assert (at_once, later["prependContext"], after_that["prependContext"]) == (
        None,
        "before\n\ntool\n\nprompt",
        "prompt",
    )


@pytest.mark.parametrize(("script", "warns"), [("", True), ("#!/bin/sh\nexit 1", True), ("#!/bin/sh\necho {", False)])
def test_a_hook_that_is_gone_or_broken_never_breaks_a_turn(gateway, script, warns):
    steps = (prompt("x" * 300_000), result(FIRING), result({"toolName": "exec"}), ["agent_end", None, None])

    assert gateway.with_program(script).run(*steps) == [{}, None, None, None]
    assert bool(gateway.warnings) == warns and all("memwall doctor" in each for each in gateway.warnings)
