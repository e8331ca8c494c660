import os

import pytest

from memwall.system.errors import MemwallError
from memwall.vault import walk as walking
from memwall.vault.root import Vault
from memwall.vault.walk import walk, why_not_a_note

ODD_NAMES = [
    "🧭.md",
    "+.md",
    "it's.md",
    "-x.md",
    "[a].md",
    "A.MD",
    "seed tray.md",
    "seed-tray.md",
    "bán hàng.md",
    "bạn hàng.md",
]


def test_every_odd_name_is_its_own_note(write, cli):
    for name in ODD_NAMES:
        write(name, f"About {name}")
    assert sorted(note["path"] for note in cli("list", "--json").json["notes"]) == sorted(ODD_NAMES)
    for name in ODD_NAMES:
        assert cli("show", "--json", "--", name).json["body"] == f"About {name}"


def test_what_is_left_out_is_listed_with_its_reason(root, write):
    reasons = {
        "AGENTS.md": "agent instructions",
        "sub/INDEX.md": "agent instructions",
        "90 Templates/day.md": "template",
        "Meta/Forms/day.md": "template",
        "_模板-日记.md": "template",
        "map.excalidraw.md": "drawing",
        "hose.sync-conflict-20260101-080000-AAAAAAA.md": "sync conflict",
        "hose (conflicted copy 2026-01-01).md": "sync conflict",
        "scratch/deep/a.md": "ignored",
    }
    for path in [*reasons, "hose.md", "merge-conflict.md", ".trash/a.md", "node_modules/p/README.md"]:
        write(path, "text")
    write(".obsidian/templates.json", '{"folder": "Meta/Forms"}')
    write(".memwall/config.toml", 'ignore = ["scratch/"]')
    write("huge.md", "x" * (5 * 1024 * 1024 + 1))
    vault = Vault.open()
    listing = walk(vault)
    assert sorted(listing.files) == ["hose.md", "merge-conflict.md"]
    assert dict(listing.skipped) == reasons | {
        ".trash/": "hidden",
        "node_modules/": "node_modules",
        "huge.md": "over 5 MB",
    }
    assert {path: why_not_a_note(vault, path) for path in reasons} == reasons


def test_links_and_pipes_are_neither_followed_nor_waited_on(root, write, tmp_path, cli):
    write("real.md", "inside")
    (tmp_path / "outside.md").write_text("outside")
    (root / "loop").symlink_to(root)
    (root / "dangling.md").symlink_to("nowhere.md")
    (root / "out.md").symlink_to(tmp_path / "outside.md")
    os.mkfifo(root / "x.md")
    (root / os.fsdecode(b"caf\xe9.md")).write_text("latin-1 name")
    (tmp_path / "door").symlink_to(root)
    status = cli("status", "--json", "--vault", tmp_path / "door").json
    assert status["notes"] == 1
    assert status["left_out"] == {"symbolic link": 3, "not a regular file": 1, "name is not UTF-8": 1}
    for command in ("show", "pin"):
        assert "outside the vault" in cli(command, "out.md").err
    assert (tmp_path / "outside.md").read_text() == "outside"


@pytest.mark.parametrize("link", [".memwall", ".memwall/pending"])
def test_a_linked_memwall_folder_cannot_send_writes_outside(root, write, tmp_path, cli, link):
    write("a.md", "text")
    (tmp_path / "elsewhere").mkdir()
    (root / link).parent.mkdir(exist_ok=True)
    (root / link).symlink_to(tmp_path / "elsewhere")
    assert "outside the vault" in cli("show", "a.md").err
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_too_many_notes_are_refused_by_name_of_the_limit(root, write, monkeypatch):
    monkeypatch.setattr(walking, "MAX_NOTES", 2)
    for name in "abc":
        write(f"{name}.md", name)
    with pytest.raises(MemwallError, match="more than 2 notes"):
        walk(Vault.open())
