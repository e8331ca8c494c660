"""Editors and agents write to notes without our lock. Their bytes survive ours, on every kind of system."""

import errno
import os
import subprocess
import sys
import threading

import pytest

from memwall.changes.action import Action
from memwall.system import exchange, openers, shared_files
from memwall.system.errors import ChangedMeanwhile, MemwallError
from memwall.system.files import read_if_there
from memwall.writing import edits

PINNED = "---\npinned: true\n---\n"
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who has a file open")


@pytest.fixture(params=["as it is", "no leases", "no leases, no exchange"])
def system(request, monkeypatch):
    if "no leases" in request.param:
        monkeypatch.setattr(openers, "_lease", lambda descriptor, kind: None)
    if "no exchange" in request.param:
        monkeypatch.setattr(exchange, "_in_one_step", lambda one, other: False)


@pytest.fixture
def at_the_last_moment(monkeypatch):
    """Runs something once, between our last check and our rename."""

    def at_the_last_moment(write):
        def late(spare, file):
            monkeypatch.setattr(shared_files, "exchange", exchange.exchange)
            write()
            return exchange.exchange(spare, file)

        monkeypatch.setattr(shared_files, "exchange", late)

    return at_the_last_moment


def append(file, text):
    with file.open("a") as out:
        out.write(text)


def save_by_rename(file, text):
    file.with_suffix(".new").write_text(text)
    file.with_suffix(".new").replace(file)


def test_a_program_that_holds_a_note_open_keeps_writing_to_it(write, cli, root, system):
    file = write("log.md", "one\n")
    with file.open("ab", buffering=0) as held:
        assert cli("remember", "Open the vent last.", "--update", "log.md").code == 0
        held.write(b"two\n")
        text = file.read_text()
        assert [cli("pin", "log").code, cli("archive", "log").code, cli("undo").code] == [0, 0, 0]
        held.write(b"three\n")
        assert file.read_text() == f"{PINNED}{text}three\n"
        assert cli("unpin", "log").code == 0
        held.write(b"four\n")
    assert file.read_text() == f"{text}three\nfour\n"
    assert text.startswith("one\n") and text.endswith("Open the vent last.\ntwo\n")
    assert not list(root.glob(".memwall-*"))


@pytest.mark.parametrize("save", [save_by_rename, lambda file, text: file.write_text(text)], ids=["rename", "in place"])
def test_a_save_between_our_check_and_our_rename_stands(write, cli, root, system, at_the_last_moment, save):
    file = write("a.md", "one\n")
    at_the_last_moment(lambda: save(file, "typed just now\n"))
    assert "changed in the meantime" in cli("pin", "a").err
    assert file.read_text() == "typed just now\n"
    assert "nothing to undo" in cli("undo").err
    assert not list(root.glob(".memwall-*"))


def test_remember_tries_again_and_both_texts_are_kept(write, cli, at_the_last_moment):
    file = write("a.md", "one\n")
    at_the_last_moment(lambda: save_by_rename(file, "typed just now\n"))
    assert cli("remember", "Open the vent last.", "--update", "a.md", "--importance", "5").code == 0
    assert [file.read_text().count(text) for text in ("typed just now", "Open the vent", "importance: 5")] == [1] * 3


def test_lines_appended_while_we_edit_the_middle_are_kept(write, catalog, system, at_the_last_moment):
    file = write("a.md", "one\ntwo\nthree\n")
    at_the_last_moment(lambda: append(file, "five\n"))
    with Action(catalog, "trim") as action:
        action.rewrite("a.md", lambda text: text.replace("two\n", ""))
        append(file, "four\n")
    assert file.read_text().split() == ["one", "three", "four", "five"]


def test_a_disk_without_hard_links_still_takes_every_change(write, cli, root, monkeypatch, at_the_last_moment):
    def refused(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refused)
    monkeypatch.setattr(exchange, "_in_one_step", lambda one, other: False)
    file = write("a.md", "one\n")
    at_the_last_moment(lambda: append(file, "two\n"))
    assert [cli("pin", "a").code, cli("remember", "Open the vent last.").code] == [0, 0]
    assert file.read_text() == f"{PINNED}one\ntwo\n"


def test_a_note_made_this_instant_is_not_written_over_or_removed(root):
    (file := root / "a.md").write_text("theirs")
    for old, new in ((None, b"ours"), (b"ours", None)):
        with pytest.raises(ChangedMeanwhile):
            shared_files.update(file, old, new)
    assert [(found.name, found.read_text()) for found in root.iterdir()] == [("a.md", "theirs")]


def test_a_step_that_fails_takes_out_its_own_lines_alone(write, catalog, at_the_last_moment):
    log, other = write("log.md", "- one\n"), write("other.md", "other\n")
    at_the_last_moment(lambda: (append(log, "- three\n"), other.write_text("saved\n")))
    with pytest.raises(ChangedMeanwhile), Action(catalog, "both") as action:
        action.append("log.md", "- ours")
        action.set_fields("other.md", {"pinned": True})
        append(log, "- two\n")
    assert log.read_text() == "- one\n- two\n- three\n"


@linux
def test_a_program_that_would_write_over_our_change_is_named(write, catalog):
    file = write("a.md", "one\n")
    with file.open("r+"), pytest.raises(MemwallError, match=f"Process {os.getpid()} has .* open"):
        edits.pin(catalog, ["a"])
    assert file.read_text() == "one\n"


@linux
def test_a_reader_waits_out_our_lease(write):
    file, read = write("a.md", "one\n"), []
    reader = threading.Thread(target=lambda: read.append(read_if_there(file)))
    with file.open("r+") as opened, openers.alone(opened.fileno()):
        reader.start()
        reader.join(0.05)
    reader.join()
    assert read == [b"one\n"]


APPENDER = """
import itertools, os, select, sys
held = sys.argv[2] == "held" and open(sys.argv[1], "ab", buffering=0)
for number in itertools.count():
    if select.select([0], [], [], 0.0003)[0]:
        break
    (held or open(sys.argv[1], "ab", buffering=0)).write(b"%d\\n" % number)
    if not number:
        print(flush=True)
print(number)
"""


@linux
@pytest.mark.parametrize(("how", "rounds"), [("held", 2), ("reopened", 10)])
def test_a_busy_appender_loses_no_line(write, how, rounds):
    file = write("a.md", "start\n")
    command = [sys.executable, "-c", APPENDER, file, how]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as appender:
        appender.stdout.readline()
        for old, new in [(b"start\n", b"a longer start\n"), (b"a longer start\n", b"start\n")] * rounds:
            shared_files.update(file, old, new)
        written = int(appender.communicate(b"stop")[0])
    assert sorted(map(int, file.read_text().split()[1:])) == list(range(written))


KILLED = """
import os, sys
from memwall import Memory
from memwall.system import shared_files
memory, (name, mode, text) = Memory(), sys.argv[1:]
real = getattr(shared_files, name)
def killed(*args, **more):
    if text:
        with open(memory.root / "a.md", mode) as file:
            file.write(text)
    real(*args, **more)
    os.kill(os.getpid(), 9)
setattr(shared_files, name, killed)
memory.pin("a")
"""


def pin_and_be_killed(after, mode="a", text=""):
    """`text` is written to the note just before the step `after`."""
    assert subprocess.run([sys.executable, "-c", KILLED, after, mode, text]).returncode == -9


def test_a_kill_loses_no_line_that_went_to_the_displaced_file(write, cli, root):
    file = write("a.md", "one\n")
    pin_and_be_killed("exchange", "a", "two\n")
    append(file, "three\n")
    assert "Finished an interrupted action" in cli("status").err
    assert file.read_text() == f"{PINNED}one\nthree\ntwo\n"
    assert not list(root.glob(".memwall-*"))


@linux
@pytest.mark.parametrize("after", ["exchange", "_add", "_refill", "_hand_back"])
def test_after_a_kill_a_program_that_holds_the_note_gets_it_back(write, cli, after):
    file = write("a.md", "one\n")
    with file.open("ab", buffering=0) as held:
        pin_and_be_killed(after)
        assert file.read_text() == f"{PINNED}one\n"
        held.write(b"two\n")
        cli("status")
        held.write(b"three\n")
    assert file.read_text() == f"{PINNED}one\ntwo\nthree\n"


def test_a_save_that_a_kill_left_displaced_is_kept_and_named(write, cli, catalog):
    write("a.md", "one\n")
    pin_and_be_killed("exchange", "w", "typed just now\n")
    told = cli("status").err
    (kept,) = (catalog.vault.state / "rescued").rglob("a.md")
    assert (kept.read_text(), str(kept) in told) == ("typed just now\n", True)


@pytest.mark.parametrize(("written", "theirs"), [(0, ""), (4, ""), (None, ""), (0, "- two\n"), (None, "- two\n")])
def test_an_append_that_was_cut_short_is_finished_once(write, cli, catalog, monkeypatch, written, theirs):
    file = write("a.md", "- one\n")

    def cut_short(descriptor, data):
        os.write(descriptor, theirs.encode() + data[:written])
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(shared_files, "_add", cut_short)
        patched.setattr("memwall.changes.journal._roll_back", lambda vault, step: False)
        with pytest.raises(SystemExit), Action(catalog, "add") as action:
            action.append("a.md", "- ours")
    assert "Finished an interrupted action" in cli("status").err
    assert file.read_text() == f"- one\n{theirs}- ours\n"
