import codecs
import errno
import os
import subprocess
import sys

import pytest

from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.writing import edits

TEXT = "---\r\n# mine\r\nzeta: 1\r\nalpha: 窑\r\n---\r\n正文\r\n"


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "gb18030")]
)
def test_an_edit_keeps_encoding_line_ends_comments_order_and_mode(write, cli, mark, encoding):
    file = write("a.md", mark + TEXT.encode(encoding), days_old=300)
    file.chmod(0o640)
    assert cli("pin", "a.md").code == 0
    assert file.read_bytes() == mark + TEXT.replace("窑\r\n", "窑\r\npinned: true\r\n").encode(encoding)
    assert file.stat().st_mode & 0o777 == 0o640
    assert round(cli("show", "a.md", "--peek", "--json").json["idle_days"]) == 300
    cli("unpin", "a.md")
    assert file.read_bytes() == mark + TEXT.encode(encoding)


@pytest.mark.parametrize("data", [b"---\ntitle: a: b\n---\nx", "đường đi phở ngon lắm ".encode() + b"\xff"])
def test_one_note_that_cannot_be_edited_stops_the_whole_action(write, cli, data):
    good, bad = write("good.md", "fine"), write("bad.md", data)
    done = cli("archive", "good.md", "bad.md")
    assert (done.code, good.read_text(), bad.read_bytes()) == (1, "fine", data)
    assert "bad.md" in done.err


def test_a_file_that_changed_underneath_is_left_alone(write, catalog):
    file = write("a.md", "one")
    with pytest.raises(MemwallError, match="changed in the meantime"), Action(catalog, "pin") as action:
        action.set_fields("a.md", {"pinned": True})
        file.write_text("typed just now")
    assert file.read_text() == "typed just now"


def test_undo_steps_back_through_the_persons_actions_and_names_each(write, cli):
    a, b = write("cases/a.md", "A", days_old=200), write("cases/b.md", "B")
    cli("wake", "a")
    cli("archive", "a", "b")
    cli("show", "b")
    write("c.md", "C")
    cli("pin", "c", "--agent", "claude")
    assert cli("undo").out == "Undid: archive 2 notes\n"
    assert (a.read_text(), b.read_text()) == ("A", "B")
    assert cli("undo").out == "Undid: wake cases/a.md\n"
    assert cli("show", "a", "--peek", "--json").json["state"] == "dormant"
    assert "nothing to undo" in cli("undo").err
    (step,) = [entry for entry in cli("history", "c.md", "--json").json["history"] if entry["undoable"]]
    assert (step["who"], step["what"]) == ("claude", "pin c.md")
    assert cli("undo", step["id"], "--agent", "codex").code == 3
    cli("undo", step["id"])
    assert not cli("show", "c", "--json").json["pinned"]


def test_undo_refuses_to_overwrite_a_later_edit_and_can_pass_over_it(write, cli):
    a, b = write("a.md", "A"), write("b.md", "B")
    cli("pin", "a")
    cli("pin", "b")
    b.write_text(b.read_text() + " and more")
    done = cli("undo")
    assert done.code == 1
    assert "later change to b.md" in done.err
    cli("undo", "--skip")
    cli("undo")
    assert (a.read_text(), b.read_text()) == ("A", "---\npinned: true\n---\nB and more")


def test_an_agent_cannot_archive_a_rule_and_a_step_of_its_that_is_in_the_way_is_named(write, cli):
    write("rules/test.md", "Always run the tests.")
    write("cases/vent.md", "Open the vent last.")
    assert cli("archive", "test", "--agent", "claude").code == 3
    cli("pin", "vent")
    cli("archive", "vent", "--agent", "claude")
    step = cli("history", "--json").json["history"][0]["id"]
    assert f"`memwall undo {step}` (claude: archive cases/vent.md)" in cli("undo").err
    assert [cli("undo", step).code, cli("undo").code] == [0, 0]


def test_status_is_never_written(write, cli):
    file = write("a.md", "---\nstatus: deprecated\n---\nA")
    assert "edit it by hand" in cli("unarchive", "a").err
    assert file.read_text() == "---\nstatus: deprecated\n---\nA"


def test_a_folder_gets_a_kind_without_a_note_being_touched(write, catalog, cli):
    file = write("[til]/a.md", "A")
    assert edits.set_folder_kind(catalog, "[til]", "case") == ["[til]/a.md"]
    assert (catalog.note("a").kind, file.read_text()) == ("case", "A")
    cli("undo")
    assert cli("show", "a", "--json").json["kind"] == "note"


def test_a_full_disk_halfway_leaves_every_note_as_it_was(write, catalog, root, monkeypatch):
    files = [write(f"{name}.md", name) for name in "abc"]
    catalog.catch_up()
    calls, fsync = iter(range(100)), os.fsync

    def filling(descriptor):
        if next(calls) == 6:  # the journal and two notes are written, each with its folder
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", filling)
    with pytest.raises(MemwallError, match="Free some disk space"):
        edits.archive(catalog, ["a", "b", "c"])
    assert [file.read_text() for file in files] == [*"abc"]
    assert not list(root.glob(".memwall-*"))


KILLED_AT = """
import os, sys
from memwall import Memory
calls, fsync = iter(range(100)), os.fsync
os.fsync = lambda descriptor: os.kill(os.getpid(), 9) if next(calls) == int(sys.argv[1]) else fsync(descriptor)
Memory().archive("a", "b", "c")
"""


@pytest.mark.parametrize("point", range(9))
def test_an_action_killed_at_any_point_is_whole_or_absent_at_the_next_start(write, cli, root, point):
    files = [write(f"{name}.md", name) for name in "abc"]
    cli("status")  # so that the only writes are the action's
    assert subprocess.run([sys.executable, "-c", KILLED_AT, str(point)]).returncode == -9
    archived = cli("status", "--json").json["states"]["archived"]
    assert archived == (3 if point else 0)
    assert not list(root.glob(".memwall-*"))
    cli("undo")
    assert [file.read_text() for file in files] == [*"abc"]


def test_an_interrupted_action_is_taken_back_if_a_note_was_edited_since(write, cli):
    a, _, c = (write(f"{name}.md", name) for name in "abc")
    cli("status")
    subprocess.run([sys.executable, "-c", KILLED_AT, "4"])
    c.write_text("edited")
    assert "was taken back" in cli("status").err
    assert (a.read_text(), c.read_text()) == ("a", "edited")


def test_a_newer_journal_is_refused_and_left_alone(write, cli, catalog):
    write("a.md", "A")
    cli("pin", "a")
    (entry,) = catalog.vault.unfinished_step.parent.iterdir()
    entry.write_text('{"format": 2}')
    assert "newer memwall" in cli("undo").err
    assert entry.read_text() == '{"format": 2}'


def test_restore_brings_back_an_earlier_version_and_a_deleted_note(write, git, cli, root):
    git("init")
    for text in ("one\nkept\nkept too\n", "two\nkept\nkept too\n"):
        write("old.md", text)
        git("add", "-A")
        git("commit", "-m", text[:3])
    git("mv", "old.md", "a.md")
    git("commit", "-m", "rename")
    file = write("a.md", "uncommitted")
    first = cli("history", "a.md", "--json").json["history"][-1]
    assert (first["who"], first["what"]) == ("Test", "added: one")
    assert cli("restore", "a.md", "--to", first["id"]).code == 0
    assert file.read_text().startswith("one")
    cli("undo")
    assert file.read_text() == "uncommitted"
    git("rm", "-f", "a.md")
    git("commit", "-m", "gone")
    cli("restore", "a.md")
    assert file.read_text().startswith("two")
    assert "no version" in cli("restore", "a.md", "--to=--output=x").err


def test_a_note_whose_making_was_undone_can_be_restored_without_git(catalog, cli, root):
    with Action(catalog, "remember") as action:
        action.create("a.md", "precious")
    cli("undo")
    assert not (root / "a.md").exists()
    cli("restore", "a.md")
    assert (root / "a.md").read_text() == "precious"


def test_undo_follows_a_note_that_was_renamed_since(write, cli, root):
    file = write("a.md", "Open the vent last.")
    cli("archive", "a")
    moved = file.rename(root / "b.md")
    assert (cli("undo").code, moved.read_text(), file.exists()) == (0, "Open the vent last.", False)


@pytest.mark.parametrize("committed", [False, True])
def test_a_deleted_note_comes_back_with_what_was_added_to_it(catalog, git, cli, root, committed):
    with Action(catalog, "remember") as action:
        action.create("a.md", "First.\n")
    if committed:
        git("init")
        git("add", "a.md")
        git("commit", "-m", "start")
    with Action(catalog, "add") as action:
        action.append("a.md", "Second.")
    (root / "a.md").unlink()
    cli("restore", "a.md")
    assert (root / "a.md").read_text() == "First.\n\nSecond.\n"


def test_a_note_does_not_take_over_the_history_of_a_similar_one(write, git, cli):
    git("init")
    for name in "ab":
        write(f"{name}.md", f"---\nkind: case\nproject: garden\ntags: [water, frost]\n---\n{name}\n")
        git("add", "-A")
        git("commit", "-m", name)
    assert [entry["what"] for entry in cli("history", "b.md", "--json").json["history"]] == ["added: b"]
    assert "no version" in cli("restore", "b.md", "--to", "HEAD~1").err


def test_a_restore_that_changes_nothing_says_so(write, git, cli):
    write("a.md", "A")
    git("init")
    git("add", "-A")
    git("commit", "-m", "start")
    assert "already as it was" in cli("restore", "a.md").out
