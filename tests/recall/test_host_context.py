import json
import re

import pytest

from memwall.recall.own_words import own_words

ERROR = "Error: thermocouple reading drifted beyond the calibrated kiln range"
FAILING = {
    "tool_name": "exec",
    "tool_input": {"command": "sh fire.sh"},
    "tool_response": {"output": ERROR, "exit_code": 3},
}
BOILER = "what is the boiler reset code"


def lessons(count):
    return "# Memory\n\n## Lessons\n\n" + "".join(f"- Cone {n:03} slumps on a crowded shelf.\n" for n in range(count))


def cones(text):
    return sorted({int(number) for number in re.findall(r"Cone (\d+)", text)})


@pytest.fixture
def settings(home, root):
    def settings(**defaults):
        (home / ".openclaw").mkdir(exist_ok=True)
        config = {"agents": {"defaults": {"workspace": str(root), **defaults}}}
        (home / ".openclaw/openclaw.json").write_text(json.dumps(config))

    return settings


def test_openclaw_is_briefed_only_with_the_middle_that_it_cuts_out(write, hook, cli, root, settings):
    write("SOUL.md", "Speak as a potter would.")
    write("MEMORY.md", lessons(30))
    settings(bootstrapMaxChars=1000)

    brief = hook("session-start", agent="openclaw", cwd=str(root))

    assert cones(brief) == list(range(17, 25)) and "potter" not in brief
    assert "its host loads it by itself" in cli("context", "--agent", "openclaw", "--explain").out
    other = hook("session-start", agent="codex", cwd=str(root))
    assert cones(other) == list(range(30)) and "potter" in other


@pytest.mark.parametrize(
    ("defaults", "folder", "briefed"),
    [
        ({}, "", []),
        ({"contextInjection": "never"}, "", [0, 1, 2]),
        ({"bootstrapTotalMaxChars": 500}, "", [0, 1, 2]),
        ({}, "../another", [0, 1, 2]),
    ],
)
def test_what_openclaw_does_not_load_after_all_is_briefed(write, hook, root, settings, defaults, folder, briefed):
    write("SOUL.md", "Speak as a potter would. " * 19)
    write("../another/SOUL.md", "Speak as a clerk would.")
    write("MEMORY.md", lessons(3))
    settings(**defaults)

    assert cones(hook("session-start", agent="openclaw", cwd=str(root / folder))) == briefed


def test_claude_code_has_the_first_200_lines_of_its_own_projects_memory(write, hook, home):
    (home / "kiln/.git").mkdir(parents=True)
    write(f"projects/{re.sub('[^A-Za-z0-9]', '-', str((home / 'kiln').resolve()))}/memory/MEMORY.md", lessons(199))

    assert cones(hook("session-start", cwd=str(home / "kiln/src"))) == [196, 197, 198]
    assert min(cones(hook("session-start", cwd=str(home)))) < 196


def test_a_loaded_entry_is_not_handed_over_but_is_kept_warm_by_being_needed(write, hook, catalog, root):
    write("SOUL.md", "Speak as a potter would.")
    write("MEMORY.md", f"## Lessons\n\n- `{ERROR}` means a loose probe: reseat it.\n- Sieve each glaze twice.\n")

    assert [hook("tool", agent="openclaw", cwd=str(root), **FAILING) for _ in range(2)] == ["", ""]

    assert [event.path.partition("#")[0] for event in catalog.events("use")] == ["MEMORY.md"]
    assert "reseat it" in hook("tool", "two", agent="codex", cwd=str(root), **FAILING)


def test_openclaw_is_given_again_what_came_with_a_prompt_but_not_what_came_with_a_result(write, hook):
    write(".memwall/config.toml", "[recall]\nbudget = 90")
    write("cases/boiler.md", "The boiler reset code is 7Q.")
    write("cases/probe.md", f"`{ERROR}`: reseat the probe.")

    turns = [
        (hook("prompt", agent="openclaw", prompt=BOILER), hook("tool", agent="openclaw", **FAILING)) for _ in "abcde"
    ]

    assert [("7Q" in asked, "reseat" in failed) for asked, failed in turns] == [(True, True), *[(True, False)] * 4]


@pytest.mark.parametrize(("agent", "asks_again"), [("openclaw", True), ("claude", False)])
def test_a_reset_lets_openclaws_endless_conversation_be_asked_to_save_again(root, hook, agent, asks_again):
    assert [bool(hook("prompt", agent=agent, prompt="Remember that.")) for _ in range(3)] == [True, True, False]

    hook("session-start", agent=agent, source="clear")

    assert bool(hook("prompt", agent=agent, prompt="Remember that.")) == asks_again


def test_openclaws_time_stamp_is_not_the_persons():
    assert own_words("[Sat 2026-03-07 12:23 GMT+8] fix it") == "fix it"
