import pytest
from textual.events import Paste

from memwall import Memory
from memwall.api import acts, conversations
from memwall.recall.conversation import Conversation, Missed

KILN, PUMP = "cases/kiln.md", "cases/pump.md"
PROMPT = "Why has the kiln firing cracked the shelf?"
ERROR = "pumpctl: fatal: impeller stalled while priming the intake valve"


@pytest.fixture
def agent(root, write):
    write(KILN, "# Kiln [/] cracked\n\nThe kiln firing cracked the shelf. Fix: warm it slowly.\n", 200)
    write(PUMP, f"# Pump will not start\n\n```\n{ERROR}\n```\n\nFix: bleed the air first.\n", 20)
    write("cases/hush.md", f"---\nprivate: true\n---\n# Hush money\n\n{PROMPT}\n\n```\n{ERROR}\n```\n", 20)
    with Memory(root, agent="claude") as memory:
        yield memory


def row(wall, words):
    return next(line for line in wall.text.splitlines() if words in line)


async def test_a_recall_shows_as_it_happens_and_can_be_taken_back(open_wall, agent):
    async with open_wall(size=(120, 36)) as wall:
        assert "None yet. Run `memwall connect claude`" in wall.text
        conversations.start(agent, "one", "/nowhere/pottery", False, lambda _: 0)
        await wall.until("claude pottery only the brief")
        await wall.press("8")
        acts.failed(agent, "one", "/nowhere/pottery", "", ERROR, lambda _: 0)
        await wall.until("failure ● Pump will not start")
        assert PUMP in wall.view.query_one("#sky").flares

        # A near miss is in no file of the vault.
        Conversation.of(agent.vault, "one").record([], [Missed(KILN, "prompt", "budget", agent.now)])
        await wall.until("over budget")
        await wall.press("j")
        assert "Kiln [/] cracked" in row(wall, "over budget") and "It would have passed `budget`" in wall.text
        assert "x wrong" not in wall.text

        await wall.press("j", "x")
        assert "wrong" in row(wall, "✗ Pump will not start") and wall.app.notes[PUMP].idle_days > 19
        await wall.press("u")
        assert "✗" not in wall.text and wall.app.notes[PUMP].idle_days < 1
        await wall.press("enter")
        assert (wall.app.view_name, wall.view.reader.path) == ("memories", PUMP)

        await wall.press("escape", "G", "enter")
        assert "▾ brief · 1 memory" in wall.text and "Pump" in wall.text.partition("▾ brief")[2].splitlines()[1]
        await wall.press("[")
        assert "None is on record by then." in wall.text


async def test_a_small_wall_shows_a_live_conversation_and_tries_a_text_as_an_agent(open_wall, agent):
    conversations.start(agent, "one", "/nowhere/pottery", False, lambda _: 0)
    async with open_wall(size=(80, 24)) as wall:
        assert "only the brief" in wall.text and "Activity" not in wall.text
        await wall.press("8")
        assert "5 audit" in row(wall, "8 recall")
        await wall.press("t")
        wall.app.post_message(Paste(PROMPT[:-1]))
        await wall.type("?")
        await wall.until("warm it slowly")
        assert "tokens" in row(wall, "As a prompt") and "nothing" in row(wall, "As a failed command")
        assert "Hush" not in wall.text and "as claude · pottery" in wall.text

        await wall.press("escape", "t")
        wall.app.post_message(Paste(f"building\n{ERROR}\ndone"))
        await wall.until("Pump will not start")
        assert "tokens" in row(wall, "As a failed command") and "Hush" not in wall.text
        await wall.press("escape", "escape")
        assert "type a prompt" in wall.text and "0 recalls" in wall.text
    assert agent.catalog.events("use") == []
