"""Nothing of a private note reaches an agent, by any way out of the engine, under any name that it has had."""

import argparse
import inspect
import json
import os
import shutil
import time

import pytest

from memwall import Memory, MemwallError
from memwall.agents.hooks.protocol import EVENTS
from memwall.agents.mcp.tools import Tools
from memwall.api import turn_end
from memwall.api.promoting import drafting_task
from memwall.recall.conversation import Briefed, Conversation, Given, Missed
from memwall.system import home
from memwall.vault.root import Vault
from memwall_tui.cli import main

MARK = "zanzibar"  # in the note's every name, title and text, and in nothing else
QUERY = "kiln firing cracked the shelf"
HIDINGS = {
    "by its header": ("cases", "private: true\n"),
    "by the config": ("cases/diary", ""),
    "for another agent": ("cases", "agent_scope: codex\n"),
}
# What to give a command's arguments, by their names. A new argument needs a line here, or the walk fails.
WORDS = {
    "query": [[QUERY]],
    "text": [[f"The {QUERY}."]],
    "path": [["cases/open-0.md"], ["note"], ["cases/note.md"], ["cases/zanzibat-note.md"]],
    "paths": [["cases"], ["note"]],
    "old": [["cases/open-1.md", "note"], ["note", "cases/open-1.md"]],
    "new": [],
    "folder": [["."]],
    "host": [["claude"]],
    "shell": [["bash"]],
    "source": [["../elsewhere.md"]],
    "step": [["0000"]],
    "verb": [],
    "ids": [["show", "duplicate"], ["show", "broken_link"]],
}
SERVERS = ("mcp", "hook")  # walked by their tools and events
SWITCHES = {"--explain", "--paths", "--all", "--dry-run", "--save", "--yes", "--line", "--trend"}


def calls_of(name):
    parser = argparse.ArgumentParser()
    main.command(name).configure(parser)
    switches = [flag for action in parser._actions for flag in action.option_strings if flag in SWITCHES]
    given = [words for action in parser._actions if not action.option_strings for words in WORDS[action.dest]]
    return [[name, *words, *more] for words in [[], *given] for more in ([], [*switches, "--json"])]


def tool_replies(root):
    values = {"query": [QUERY], "text": [f"The {QUERY}!"], "title": ["Kilns"], "path": ["cases/open-0.md", "note"]}
    values |= {"old": ["cases/open-1.md", "note"], "new": ["note", "cases/open-1.md"]}
    with Memory(root, agent="claude") as memory:
        yield "draft_rules", drafting_task(memory)
        for name in (*Tools.READING, *Tools.WRITING):
            tool = getattr(Tools(memory), name)
            needed = [key for key, each in inspect.signature(tool).parameters.items() if each.default is each.empty]
            for place in (0, -1):
                try:
                    yield name, str(tool(**{key: values[key][place] for key in needed}))
                except MemwallError as error:
                    yield name, str(error)


@pytest.fixture
def heard(cli, hook, logged, root, monkeypatch):
    """All that an agent is told by every command, MCP tool and hook."""

    def end_turn():
        cli("remember", f"Bay {os.urandom(4).hex()} is swept.", "--new", "--agent", "claude")  # something to close out
        with Memory(root, agent="claude") as memory:  # what the hook starts in a process of its own
            turn_end.close_out(memory, Conversation.of(memory.vault, "one"))
        return "".join(line for line in logged().splitlines() if "hook stop" in line)

    def heard():
        monkeypatch.chdir(root)
        said = {}
        for name in sorted(set(main.command_names()) - {*SERVERS, "demo"}):  # the demo opens a vault of its own
            for call in calls_of(name):
                done = cli(*call, "--agent", "claude")
                said[" ".join(call)] = done.out + done.err
        said["trial"] = cli("conversations", "--try", f"Why has the {QUERY}?").out  # an agent's, whoever asks
        for place, (name, reply) in enumerate(tool_replies(root)):
            said[f"mcp {name} {place}"] = reply
        for event in EVENTS:
            sent = {"prompt": f"Why has the {QUERY}?", "tool_name": "Bash", "tool_input": {"command": "ls"}}
            said[f"hook {event}"] = hook(event, session=os.urandom(4).hex(), **sent) if event != "stop" else end_turn()
        said["INDEX.md"] = (root / "INDEX.md").read_text("utf-8")
        return said

    return heard


def leaks(said):
    return {way: text[:400] for way, text in said.items() if MARK in text.lower()}


@pytest.mark.parametrize(("folder", "header"), HIDINGS.values(), ids=HIDINGS)
def test_an_agent_hears_nothing_of_a_closed_note_as_it_is_renamed_and_deleted(
    folder, header, root, write, git, cli, heard
):
    write("../elsewhere.md", "The well is behind the barn.")
    write(".memwall/config.toml", 'private = ["diary"]\n')
    for number in range(3):
        write(f"cases/open-{number}.md", f"# Kiln {number}\n\nThe {QUERY}, in bay {'abc'[number]}. See [[zanzibat]].\n")
    note = write(f"{folder}/{MARK}/note.md", f"---\nkind: case\n{header}---\n# {MARK} kiln\n\nThe {QUERY}. {MARK}.\n")
    write(f"{folder}/{MARK}/note (conflicted copy).md", note.read_text())
    cli("init", root)
    for words in (
        ["closeout"],
        ["pin", note],
        ["unpin", note],
        ["wake", note],
        ["undo"],
        ["audit", "snooze", "duplicate"],
    ):
        cli(*words)
    handed = Given(note.relative_to(root).as_posix(), "prompt", 9, time.time())  # as if before it was closed
    earlier = Conversation.of(Vault.open(root, actor="claude"), "earlier", str(note.parent))
    earlier.record_brief(Briefed(handed.time, 9, MARK, {handed.path: 9}))
    earlier.record([handed], [Missed(handed.path, "prompt", "had", time.time())])
    said = heard()
    assert leaks(said) == {}
    assert "earlier" in said["conversations --json"] and MARK in cli("conversations").out
    assert all("cases/open-0.md" in said[way] for way in ("list", "history --json", f"search {QUERY}", "hook prompt"))
    assert MARK in cli("history").out

    moved = note.rename(root / folder / f"{MARK}-note.md")
    assert leaks(heard()) == {}

    moved.unlink()
    assert leaks(heard()) == {}
    assert MARK not in git("ls-files")  # it was committed like any other note, and so was its deletion

    shutil.rmtree(home.cache_dir())  # now only the ledger and git remember it
    assert MARK not in cli("history", "--json", "--agent", "claude").out


def test_an_agent_still_hears_of_an_open_note_that_was_renamed_and_deleted(root, write, git, cli):
    git("init")
    note = write("cases/hose.md", "Drain the hose.")
    cli("closeout")
    note = note.rename(root / "cases/garden-hose.md")
    assert cli("closeout", "--json", "--agent", "claude").json["committed"] == ["cases/garden-hose.md", "cases/hose.md"]
    note.unlink()
    assert cli("closeout", "--json", "--agent", "claude").json["committed"] == ["cases/garden-hose.md"]
    assert "deleted" in cli("history", "cases/garden-hose.md", "--agent", "claude").out


def test_the_name_of_a_git_ignored_note_is_in_nothing_committed_and_its_uses_still_count(root, write, git, cli):
    cli("init", root)
    write(".gitignore", "local/\n")
    write("cases/hose.md", "Drain the hose.")
    cli("status")
    note = write(f"local/{MARK}.md", f"---\nkind: case\n---\n{MARK} is far away.\n")
    for words in (["show", note], ["pin", note], ["wake", note], ["undo"], ["reflect", "--save"], ["closeout"]):
        assert cli(*words).code == 0
    note = note.rename(root / f"local/{MARK}-2.md")
    write("cases/tap.md", "Lag the tap.")
    cli("closeout")
    shutil.rmtree(home.cache_dir())
    assert cli("show", note, "--peek", "--json").json["days_used"] == 1
    note.unlink()
    write("cases/tank.md", "Cover the tank.")
    cli("closeout")
    history = git("log", "--patch")
    assert json.dumps("cases/tank.md") in history
    assert MARK not in history


def test_a_memory_that_is_already_open_obeys_a_new_private_folder_at_once(root, write):
    write("diary/june.md", "A quiet month.")
    with Memory(root, agent="claude") as first, Memory(root, agent="claude") as second:
        assert len(first.notes()) == 1
        write(".memwall/config.toml", 'private = ["diary"]\n')
        assert first.notes() == second.notes() == []
        assert first.check("A quiet month.").verdict == "new"


def test_an_agent_does_not_choose_the_default_vault(cli, tmp_path):
    assert cli("init", tmp_path / "one", "--default", "--agent", "claude").code == 3
    assert not (tmp_path / "one").exists()
    assert cli("init", tmp_path / "two", "--agent", "claude", "--json").json["default"] is False


def test_neither_a_git_hook_nor_the_commit_message_tells_an_agent_of_a_private_note(root, write, git, cli):
    cli("init", root)
    write("cases/hush 日记.md", "---\nprivate: true\n---\nhush money")
    hook = write(".git/hooks/pre-commit", "#!/bin/sh\ngit diff --cached\nexit 1\n")
    hook.chmod(0o755)

    told = cli("closeout", "--agent", "claude")
    assert told.code == 1 and "pre-commit" in told.err and "hush" not in told.out + told.err
    assert "hush" in cli("closeout").err
    hook.unlink()
    assert cli("closeout").code == 0
    assert git("log", "-1", "--format=%B") == "Close out 1 note"
