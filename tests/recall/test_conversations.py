import shutil
import time

import pytest

from memwall.recall.conversation import Conversation, Missed, conversations_folder
from memwall.system import home
from memwall.vault.root import Vault

KILN, PUMP = "cases/kiln.md", "cases/pump.md"
PROMPT = "Why has the kiln firing cracked the shelf, xylophone?"
ERROR = "pumpctl: fatal: impeller stalled while priming the intake valve"


@pytest.fixture
def talk(write, hook, repository):
    """Two cases, the first long dormant, and a conversation that is briefed and then recalls both."""
    write(KILN, "# Kiln firing cracked the shelf\n\nThe kiln firing cracked the shelf. Fix: warm it slowly.\n", 200)
    write(PUMP, f"# Pump will not start\n\n```\n{ERROR}\n```\n\nFix: bleed the air first.\n", 20)
    folder = str(repository("pottery"))

    def talk(session="one", agent="claude"):
        said = {"session": session, "agent": agent, "cwd": folder}
        hook("session-start", **said)
        assert KILN in hook("prompt", prompt=PROMPT, **said)
        failed = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "error": f"marimba\n{ERROR}"}
        assert PUMP in hook("tool", tool_input={"command": "pumpctl --glockenspiel"}, **failed, **said)

    return talk


@pytest.fixture
def listed(cli):
    return lambda *words: cli("conversations", "--json", *words).json["conversations"]


def given(conversation):
    return [(each["path"], each["moment"]) for each in conversation["given"]]


def test_a_conversation_tells_what_it_was_given_and_when(talk, listed, cli, catalog):
    assert listed() == [] and "memwall connect" in cli("conversations").err
    talk()
    [one] = listed()
    assert (one["id"], one["agent"], one["project"]) == ("one", "claude", "pottery")
    assert given(one) == [(PUMP, "session-start"), (KILN, "prompt"), (PUMP, "failure")]
    assert all(each["entry"] is None and 0 < each["tokens"] < one["tokens"] for each in one["given"])
    assert f"failure: {PUMP}" in cli("conversations").out

    # The brief is neither a use nor a part of the budget.
    assert len(catalog.events("use")) == 2
    assert Conversation.of(catalog.vault, "one").spent == sum(each["tokens"] for each in one["given"][1:])


def test_a_conversation_that_got_nothing_is_listed_and_near_misses_say_why(talk, hook, listed, write, cli):
    write(".memwall/config.toml", "[recall]\nbudget = 1\n")
    hook("prompt", session="quiet", agent="codex", prompt="yes", cwd="/nowhere/shed")
    hook("prompt", session="poor", prompt=PROMPT)
    poor, quiet = listed()
    assert (quiet["agent"], quiet["project"], quiet["given"]) == ("codex", "shed", [])
    assert [(each["path"], each["why"]) for each in poor["missed"]] == [(KILN, "budget")]
    assert "over the conversation's budget" in cli("conversations").out
    assert [each["id"] for each in listed("--limit", "1")] == ["poor"]


def test_a_wrong_recall_loses_its_warmth_and_undo_gives_it_back(talk, listed, cli):
    def seen():
        note = cli("show", KILN, "--peek", "--json").json
        return note["state"], listed()[0]["given"][1]["wrong"], cli("status", "--json").json["woken"]

    talk()
    warmed = cli("show", KILN, "--peek", "--json").json["last_used"]
    assert cli("conversations", "--wrong", KILN, "--agent", "claude").code == 3
    assert cli("conversations", "--wrong", KILN, "--in", "other").code == 1
    for _ in range(2):
        assert cli("conversations", "--wrong", "kiln", "--json").json["wrong"]["path"] == KILN
        assert seen() == ("dormant", True, 0)
        assert "no recall" in cli("conversations", "--wrong", KILN).err
        assert cli("undo").code == 0
        assert seen() == ("hot", False, 1)
    shutil.rmtree(home.cache_dir())
    assert seen() == ("hot", False, 1)
    assert cli("show", KILN, "--peek", "--json").json["last_used"] == warmed


def test_addresses_are_followed_and_an_agent_hears_only_of_what_is_open_to_it(talk, listed, root, write, cli):
    talk()
    talk("two", "codex")
    (root / KILN).rename(root / "cases/oven.md")
    assert given(listed()[0])[-2] == ("cases/oven.md", "prompt")
    assert cli("conversations", "--wrong", "oven", "--in", "on").code == 0
    assert [[each["wrong"] for each in one["given"]][-2] for one in listed()] == [False, True]

    write("cases/oven.md", "---\nprivate: true\n---\n" + (root / "cases/oven.md").read_text())
    [own] = listed("--agent", "claude")
    assert given(own) == [(PUMP, "session-start"), (PUMP, "failure")]
    (root / "cases/oven.md").unlink()
    assert listed("--agent", "claude") == [own]
    assert len(listed()[1]["given"]) == 3


def test_an_entry_is_named_by_its_file_and_id(write, hook, listed, catalog):
    write("LESSONS.md", "- The kiln firing cracked the shelf, so warm it slowly.\n- Bleed the radiators upstairs.\n")
    hook("prompt", prompt=PROMPT)
    [each] = listed()[0]["given"]
    assert (each["path"], each["entry"]) == ("LESSONS.md", catalog.entries_of("LESSONS.md")[0].entry)


def test_the_past_has_only_what_had_happened_and_damage_is_passed_over(talk, listed, root):
    talk()
    vault = Vault.open(root, actor="claude")
    Conversation.of(vault, "one").record([], [Missed(PUMP, "prompt", "weak", time.time() + 7 * 86_400)])
    [file] = conversations_folder(vault).iterdir()
    with file.open("ab") as out:
        out.write(b'["given", 1, 2, 3, 4, 5]\n["brief", 1, 2]\n["seen", NaN, "", "", ""]\n\xff\n["missed", "cut')
    assert listed("--now=-1d") == []
    assert [(len(one["given"]), len(one["missed"])) for one in listed("--now=+1d") + listed("--now=+8d")] == [
        (3, 0),
        (3, 1),
    ]


def test_a_trial_is_an_agents_and_leaves_no_trace(talk, write, cli, catalog, listed):
    write("cases/secret.md", f"---\nprivate: true\n---\n# Kiln firing cracked the shelf\n\n{PROMPT}\n\n`{ERROR}`\n")
    for text, moment, path in ((PROMPT, "prompt", KILN), (ERROR, "failure", PUMP)):
        tried = cli("conversations", "--try", "-", "--json", stdin=text)
        assert [each["path"] for each in tried.json[moment]["given"]] == [path]
        assert "secret" not in tried.out
    assert "warm it slowly" in cli("conversations", "--try", PROMPT).out
    assert catalog.events("use") == listed() == []


def test_no_prompt_or_log_is_stored_and_only_the_uses_are_committed(talk, root, cli, git):
    cli("init", root)
    talk("session-4711")
    cli("conversations", "--try", f"{PROMPT} vibraphone")
    cli("conversations", "--wrong", KILN)
    assert cli("closeout").code == 0
    stored = b"".join(
        file.read_bytes()
        for top in (root, home.state_dir(), home.cache_dir())
        for file in top.rglob("*")
        if file.is_file()
    )
    assert not [word for word in (b"xylophone", b"marimba", b"glockenspiel", b"vibraphone") if word in stored]
    history, name = git("log", "--patch"), Conversation.of(Vault.open(root), "session-4711").name
    assert '"how":"hook"' in history
    assert not [word for word in ("session-4711", name, "pottery") if word in history]
