import json
import os
import tomllib

from memwall.api import Memory
from memwall.api.discovery import discover
from memwall.api.first_look import Correction, correct, parts
from memwall_tui.wall.launch import build_wall
from memwall_tui.wall.settings import WallSettings
from memwall_tui.wall.welcome import Welcome

TITLE = "What memwall takes this folder for"
LESSONS = "## Lessons\n- Prime the pump after a power cut.\n- Bleed the radiators top floor first.\n"


def put(file, text="Some text."):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def workspace(write):
    write("MEMORY.md", LESSONS)
    for path in ("SOUL.md", "memory/2026-01-02.md", "memory/2026-01-03-kiln.md", "skills/x/SKILL.md", "skills/x/a.md"):
        write(path, f"The text of {path}.")
    for path in ("wiki [old]/a.md", "wiki [old]/b.md", "a.md", "b.md", "c.md", "d.md"):
        write(path, f"The text of {path}.")


def tree(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_memory_is_found_where_each_host_has_been_told_to_keep_it(home, monkeypatch, git):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "cc"))
    monkeypatch.setenv("OPENCLAW_PROFILE", "work")
    put(home / "cc/settings.json", json.dumps({"autoMemoryDirectory": "~/moved"}))
    put(home / ".openclaw-work/openclaw.json", "// mine\n{agents: {entries: {ops: {workspace: '~/ops'}}}}")
    put(home / ".config/obsidian/obsidian.json", json.dumps({"vaults": {"1": {"path": str(home / "notes")}, "2": 7}}))
    put(home / "notes/.memwall/config.toml", "not toml")
    kept = ["cc/projects/-a/memory", "cc/projects/-a/1f2e", "moved", "ops", ".openclaw-work/workspace"]
    for folder in (*kept, ".codex/memories", "repo/docs/solutions", ".openclaw/workspace"):
        put(home / folder / "a.md")
    git("init", cwd=home / "repo")
    monkeypatch.chdir(home / "repo/docs")
    found = [(each.tool, os.path.relpath(each.folder, home.resolve()), each.notes) for each in discover()]
    assert found == [
        ("Claude Code", "cc/projects", 1),
        ("Claude Code", "moved", 1),
        ("OpenClaw", "ops", 1),
        ("OpenClaw", ".openclaw-work/workspace", 1),
        ("Codex", ".codex/memories", 1),
        ("lessons", "repo/docs/solutions", 1),
        ("Obsidian", "notes", 0),
    ]
    assert Memory(home / "ops").vault.is_new


def test_a_command_without_a_vault_names_the_memory_that_was_found_but_not_to_an_agent(cli, home, monkeypatch):
    put(home / ".codex/memories/MEMORY.md")
    monkeypatch.delenv("MEMWALL_VAULT", raising=False)
    done = cli("status")
    assert done.code == 1 and f"--vault {home.resolve()}/.codex/memories  Codex, 1 note" in done.err
    assert ".codex" not in cli("status", "--agent", "claude").err


async def test_the_welcome_opens_what_it_found_with_one_key(home):
    put(home / ".codex/memories/MEMORY.md")
    app = Welcome(WallSettings(), "")
    async with app.run_test() as pilot:
        while app.jobs.busy or not app.found:
            await pilot.pause(0.01)
        await pilot.pause()
        screen = "\n".join(strip.text for strip in app.screen._compositor.render_strips())
        assert "1  Codex  ~/.codex/memories  1 note" in screen
        await pilot.press("2", "1")
    assert app.return_value == ("open", str(home.resolve() / ".codex/memories"))


def test_a_vault_is_divided_into_parts_and_each_correction_can_be_taken_back(root, write):
    workspace(write)
    memory = Memory(root)
    found = {part.place: part for part in parts(memory)}
    assert [(part.place, part.shape, part.kind, part.memories) for part in found.values()] == [
        ("MEMORY.md", "collection", "case", 2),
        ("SOUL.md", "file", "identity", 1),
        ("memory/", "folder", "daily", 2),
        ("", "loose", "note", 4),
        ("skills/x/", "folder", "note", 2),
        ("wiki [old]/", "folder", "note", 2),
    ]
    wiki, loose = found["wiki [old]/"].globs, found[""].globs
    correct(memory, {wiki: Correction(left_out=True), loose: Correction("rule", private=True)})
    after = {part.globs: part for part in parts(memory)}
    assert (after[wiki].shape, after[loose].kind, after[loose].private) == ("ignored", "rule", 4)
    correct(memory, {wiki: Correction(left_out=False), loose: Correction(private=False)})
    after = {part.globs: part for part in parts(memory)}
    assert (after[wiki].shape, after[loose].private) == ("folder", 0)


async def test_a_new_folder_is_shown_once_and_only_corrections_are_written(open_wall, root, write):
    workspace(write)
    before = tree(root)
    assert not build_wall(root, None, read_only=True).first_look
    async with open_wall(first_look=True) as wall:
        await wall.until("it is part of an installed skill")
        assert TITLE in wall.text and "2 entries  collection" in wall.text
        await wall.press("x", "x", "enter")
        assert TITLE not in wall.text and tree(root) == before
        assert not build_wall(root, None, read_only=False).first_look

        await wall.press("V", "j", "j", "v", "G", "t")
        await wall.type("decision\n")
        await wall.press("k", "x", "escape", "n")
        assert tree(root) == before
        await wall.press("enter")
        config = tomllib.loads((root / ".memwall/config.toml").read_text())
        assert (config["private"], config["ignore"]) == (["/memory/*"], ["/skills/x/*"])
        assert wall.app.notes["wiki [old]/a.md"].kind == "decision"
        assert {path: data for path, data in tree(root).items() if not path.startswith(".memwall/")} == before
        await wall.press("u")
        assert not (root / ".memwall/config.toml").exists()
