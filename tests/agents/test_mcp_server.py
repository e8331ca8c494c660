"""Through a real client, over standard input and output."""

import json
import os
import re
from contextlib import asynccontextmanager

import frontmatter
import pytest
from mcp import Client, MCPError, StdioServerParameters

from fake_secrets import github_token
from memwall import Memory
from memwall.agents.mcp.tools import Tools
from sample_cases import write_cases
from wall_driver import driven_wall


class Agent:
    def __init__(self, client):
        self.client = client

    async def text(self, tool, fails=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error == fails, result.content
        return result.content[0].text

    async def __call__(self, tool, **arguments):
        return json.loads(await self.text(tool, **arguments))


@asynccontextmanager
async def agent_at(server):
    env = {"HOME": os.environ["HOME"], **server.get("env", {})}
    async with Client(StdioServerParameters(command=server["command"], args=server["args"], env=env)) as client:
        yield Agent(client)


@pytest.fixture
def server(cli, root, home):
    """As `connect` registers it."""
    cli("init", root)
    cli("connect", "claude", "--yes")
    return json.loads((home / ".claude.json").read_text())["mcpServers"]["memwall"]


async def test_the_tools_are_small_and_keep_an_agent_within_bounds(server, root, write, cli, tmp_path):
    write("cases/boiler.md", "The boiler reset code is 7Q.", days_old=400)
    write("cases/long.md", "word " * 6_000 + "the end")
    write("cases/diagnosis.md", "---\nprivate: true\n---\nThe boiler makes me cough.")
    write("cases/leak.md", f"The boiler key is {github_token()}")
    write("identity/me.md", "The user is a potter.")
    cases = [write(f"cases/glaze-{n}.md", f"Celadon glaze crawls on {n} dusty bisque pots.").name for n in range(4)]
    (tmp_path / "outside.md").write_text("Not yours.")
    (root / "link.md").symlink_to(tmp_path / "outside.md")

    async with agent_at(server) as agent:
        tools = (await agent.client.list_tools()).tools
        assert len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools])) < 6_000
        assert len(tools) == 9 and all(tool.description for tool in tools)

        assert "potter" in await agent.text("brief", budget=500)
        hits = (await agent("search", query="boiler"))["hits"]
        assert [(hit["path"], hit["state"], hit["strong"]) for hit in hits] == [("cases/boiler.md", "dormant", True)]
        assert (await agent("read", path="cases/boiler.md"))["state"] == "hot"
        page = await agent("read", path="cases/long.md")
        assert (await agent("read", path="cases/long.md", offset=page["next_offset"]))["body"].endswith("the end")
        assert (await agent("status"))["layers"]["identity"]["notes"] == 1
        assert "diagnosis" not in await agent.text("groups")

        for path in (
            "../outside.md",
            str(tmp_path / "outside.md"),
            "link.md",
            ".git/config",
            "cases/diagnosis.md",
            "cases/leak.md",
        ):
            refusal = await agent.text("read", fails=True, path=path)
            assert not any(word in refusal for word in ("yours", "cough", github_token()))
        assert "diagnosis" not in await agent.text("read", fails=True, path="cases/diagnosi.md")
        assert "outside the vault" in await agent.text("closeout", fails=True, paths=["../outside.md"])
        assert "8,000" in await agent.text("search", fails=True, query="x" * 9_000)

        saved = await agent(
            "remember", text="Staging listens on 7001", kind="decision", importance=5, project="api", title="../../x"
        )
        assert saved["verdict"] == "new" and saved["path"].startswith("decisions/")
        assert {"importance": 5, "project": "api"}.items() <= cli("show", saved["path"], "--json").json.items()
        assert (await agent("remember", text="Staging listens on 7001"))["verdict"] == "duplicate"
        assert (await agent("remember", text=f"Use {github_token()}"))["verdict"] == "secret"
        conflict = await agent("remember", text="Staging listens on 7002")
        assert (conflict["verdict"], conflict["path"], conflict["matches"][0]["path"]) == (
            "conflict",
            None,
            saved["path"],
        )
        assert (await agent("closeout", paths=[saved["path"]]))["committed"] == [saved["path"]]

        before = {file: file.read_bytes() for file in root.rglob("*.md")}
        waiting = [
            await agent("remember", text="Staging listens on 7002", supersede=saved["path"]),
            await agent("remember", text="Never call before noon.", kind="identity"),
            await agent("propose_rule", title="Dust spoils glaze", text="Sponge the pots.", paths=cases),
        ]

    assert all("review queue" in reply["message"] for reply in waiting)
    assert {reply["finding"] for reply in waiting} <= {found["id"] for found in cli("audit", "--json").json["findings"]}
    assert {file: file.read_bytes() for file in root.rglob("*.md")} == before


async def test_arguments_are_read_as_they_were_meant(server, root, write):
    write("cases/a, b.md", "The kiln shows error 404 when its lid is open.")
    blank = dict.fromkeys(("title", "importance", "project", "update", "supersede", "new"))

    async with agent_at(server) as agent:
        for loose in (
            {"query": "kiln", "project": None, "kind": "", "limit": None},
            {"query": 404, "kind": " Cases", "limit": "3"},
            {"query": ["kiln"], "kind": ["case"], "limit": 0, "project": []},
            {"query": "kiln", "kind": "null", "limit": ""},
        ):
            assert [hit["path"] for hit in (await agent("search", **loose))["hits"]] == ["cases/a, b.md"]
        for text, tags, meant in (
            ("Glaze crawls on dust.", "kiln", ["kiln"]),
            ("Wedge clay twice.", "kiln, clay，泥", ["kiln", "clay", "泥"]),
            ("Cones bend at heat.", '["kiln", 2026]', ["kiln", "2026"]),
        ):
            saved = await agent("remember", text=text, kind="", tags=tags, **blank)
            assert frontmatter.loads((root / saved["path"]).read_text())["tags"] == meant
        closed = await agent("closeout", paths=f"cases/a, b.md, {saved['path']}", message=None)
        assert set(closed["committed"]) == {"cases/a, b.md", saved["path"]}
        assert "decision" in await agent.text("search", fails=True, query="kiln", kind="poem")
        assert "query" in await agent.text("search", fails=True, query=None)


async def test_a_conversation_through_hooks_and_mcp_is_seen_on_the_wall(
    resident, server, root, write, hook, stop, git, spawn
):
    write("identity/me.md", "The user is a potter.")
    write("cases/Boiler reset.md", "The boiler reset code is 7Q.", days_old=400)

    async with driven_wall(size=(200, 55), folder=root) as wall:
        assert "claude" not in wall.text.replace("connect claude", "")

        assert "potter" in hook("session-start", source="startup", run=spawn)
        assert resident.progress() is not None  # the hook has started it
        assert "7Q" in hook("prompt", prompt="what was the boiler reset code?", run=spawn)
        async with agent_at(server) as agent:
            saved = await agent("remember", text="Bleed the radiators before winter.", title="Radiators")
        hook(
            "tool",
            run=spawn,
            tool_name="Write",
            tool_input={"file_path": str(write("loops/Valve.md", "- [ ] Order a valve"))},
        )
        stop(run=spawn)

        assert git("log", "-1", "--name-only", "--format=", "--", "*.md").split() == [
            "INDEX.md",
            saved["path"],
            "loops/Valve.md",
        ]
        await wall.until("Radiators")
        await wall.until(git("rev-parse", "--short=7", "HEAD"))
        assert "claude" in wall.text
        assert any("woke" in line and "Boiler reset" in line for line in wall.text.splitlines())


def test_groups_come_a_page_at_a_time(root, write):
    paths = write_cases(write, "compost", "kiln", "backups", "payments")
    with Memory(root, agent="claude") as memory:
        first = Tools(memory).groups()
        last = Tools(memory).groups(first["next_offset"])
    assert first["later"] == [group["label"] for group in last["groups"]] and "next_offset" not in last
    assert sorted(path for group in first["groups"] + last["groups"] for path in group["paths"]) == sorted(paths)


async def test_the_prompt_gives_cases_and_ends_in_a_proposal_for_the_user(server, write, cli, root):
    paths = write_cases(write, "compost")
    write_cases(write, "kiln", fields="private: true")

    async def task(**arguments):
        [message] = (await agent.client.get_prompt("draft_rules", arguments)).messages
        return message.content.text

    async with agent_at(server) as agent:
        assert [prompt.name for prompt in (await agent.client.list_prompts()).prompts] == ["draft_rules"]
        text = await task()
        assert "Turn the compost with a fork" in text and "`propose_rule`" in text and "kiln" not in text.lower()
        named = re.findall(r'<case path="(.*)">', text)
        proposed = await agent("propose_rule", title="Air the heap", text="Turn it and wet it.", paths=named[1:])
        assert sorted(named) == paths and "no group" in await task()
        assert await task(group="1") == await task(group="Compost") == text
        with pytest.raises(MCPError, match="There is no group 2"):
            await task(group="2")
    assert cli("audit", "accept", proposed["finding"]).code == 0
    assert [path for path in paths if "promoted_to" in (root / path).read_text()] == sorted(named[1:])
