import tempfile
import time
from collections import Counter
from datetime import datetime

import pytest

from memwall.catalog import Catalog
from memwall.recall.conversation import Conversation
from memwall.recall.recent import recent
from memwall.system import home as folders
from memwall.vault.root import Vault
from memwall_tui.demo.build import build


@pytest.fixture
def demo(root, cli):
    assert cli("demo", "--into", root, "--json").json["vault"] == str(root)
    return root


def test_the_demo_tells_its_story(demo, cli, catalog):
    fills = {name: round(layer["fill"], 2) for name, layer in cli("status", "--json").json["layers"].items()}
    assert fills == {"identity": 0.39, "procedural": 0.95, "episodic": 0.28}

    [loaded] = cli("status", "--json").json["loaded"]
    assert (loaded["host"], loaded["level"], len(catalog.entries_of(loaded["path"]))) == ("Claude Code", "green", 13)
    assert len(cli("trim", loaded["path"], "--dry-run", "--json").json["moved"]) == 8

    groups = cli("groups", "--json").json["groups"]
    assert (len(groups), sum(len(group["paths"]) for group in groups)) == (9, 110)

    findings = Counter(finding["kind"] for finding in cli("audit", "--json").json["findings"])
    once = ("layer_full", "contradiction", "duplicate", "cooling_core", "open_loop", "skill_candidate", "broken_link")
    assert findings == {**dict.fromkeys(once, 1), "promotable": 9, "review_due": 3}

    conversations = cli("conversations", "--json").json["conversations"]
    assert [sum(each["moment"] != "session-start" for each in one["given"]) for one in conversations] == [3, 3, 1, 1]
    assert cli("conversations", "--wrong", conversations[0]["given"][-1]["path"]).code == cli("undo").code == 0

    assert len({event.actor for event in catalog.events("use")}) >= 3
    assert len(catalog.woken(time.time() - 90 * 86_400)) >= 5
    assert any(0 < (note.sleeps_in or 0) < 7 for note in catalog.notes())


@pytest.mark.parametrize("moment", ["2025-03-01T00:00:05", "2024-02-29T23:59:00"])
def test_the_demo_is_the_same_at_any_hour_of_any_day(root, moment):
    now = datetime.fromisoformat(moment).timestamp()
    Conversation.of(Vault.open(root), "of a vault that was here before").appear()
    build(root, print, now)
    assert len(recent(Catalog(Vault.open(root)))) == 4
    catalog = Catalog(Vault.open(root, now))
    notes = catalog.notes()
    assert sum(note.awake and note.kind == "case" for note in notes) == 114
    assert all(note.last_used <= now for note in notes)
    assert f"daily/{moment[:10]}.md" in {note.path for note in notes}


def test_the_demo_has_a_history_and_needs_no_git_identity(root, home, cli, git, write, monkeypatch):
    (home / ".gitconfig").write_text("[user]\nuseConfigOnly = true\n")
    monkeypatch.delenv("EMAIL", raising=False)
    assert cli("demo", "--into", root).err == ""
    assert git("status", "--porcelain") == ""
    assert "Deploy on Tuesdays" in git("show", "HEAD:INDEX.md") and (root / "AGENTS.md").exists()
    assert len(git("log", "--oneline").splitlines()) > 100
    assert len(git("log", "--oneline", "--", "cases/KEYS blocks Redis for every client.md").splitlines()) == 2

    write("library/Ladders.md", "The tall ladder lives behind the cold room.")
    assert "library/Ladders.md" in cli("closeout", "--json").json["committed"]


def test_the_demo_does_without_git(root, spawn):
    made = spawn("demo", "--into", root, env={"PATH": ""})
    assert made.code == 0 and "no git history" in made.err
    assert not (root / ".git").exists()
    assert spawn("status", "--json", env={"PATH": ""}).json["layers"]["procedural"]["notes"] > 110


def test_the_demo_never_writes_among_other_files(root, write, cli):
    mine = write("mine.md", "Mine.")
    for taken in (root, mine):
        refused = cli("demo", "--into", taken)
        assert refused.code == 1 and "not an empty folder" in refused.err
    assert list(root.iterdir()) == [mine]


def test_the_demo_leaves_nothing_behind(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert cli("demo", "--json").json["notes"] > 200
    left = [*tmp_path.iterdir(), *folders.cache_dir().glob("vaults/*"), *folders.state_dir().glob("vaults/*")]
    assert left == []
    assert "no default vault" in cli("status").err
