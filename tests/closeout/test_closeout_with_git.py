"""Closeout in the company of hooks, filters, branches and other closeouts."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import unicodedata

import pytest

from fake_secrets import github_token
from memwall import Memory
from memwall.closeout import closeout
from memwall.closeout.index_page import EMPTY_BLOCK
from memwall.search.resident.client import Client
from memwall.system import git as git_module


@pytest.fixture(autouse=True)
def repo(write, git):
    git("init")
    write("cases/kiln.md", "Open the vent last.")
    write("cases/hose.md", "Drain it before frost.")
    git("add", "-A")
    git("commit", "-m", "start")


@pytest.fixture
def hook(write):
    return lambda name, script: write(f".git/hooks/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)


def test_the_users_hooks_work_as_in_their_own_commits(write, git, cli, hook, tmp_path):
    git("init", "--bare", tmp_path / "hub.git")
    hook("pre-commit", "! git diff --cached -- '*.md' | grep TODO")
    hook("post-commit", f"git push -q {tmp_path}/hub.git main")
    write("cases/identity.md", "TODO: who is confidential")
    assert "If a git hook refused" in cli("closeout").err
    write("cases/identity.md", "Done.")
    assert cli("closeout", "--json").json["commit"] == git("rev-parse", "main", cwd=tmp_path / "hub.git")


def test_a_commit_whose_post_commit_hook_hangs_is_still_a_commit(write, git, cli, hook, monkeypatch):
    write("cases/new.md", "Thin the carrots.")
    hook("post-commit", "sleep 60")
    communicate = subprocess.Popen.communicate

    def impatient(process, stdin=None, timeout=None):
        if "--only" not in process.args:
            return communicate(process, stdin, timeout)
        process.stdin.write(stdin)
        process.stdin.close()
        while git("rev-list", "--count", "HEAD") == "1":
            time.sleep(0.01)
        raise subprocess.TimeoutExpired(process.args, git_module._TIMEOUT)

    monkeypatch.setattr(subprocess.Popen, "communicate", impatient)
    done = cli("closeout", "--json")
    assert (done.code, done.json["committed"], git("status", "--porcelain")) == (0, ["cases/new.md"], "")


def test_ctrl_c_in_a_slow_hook_leaves_nothing_staged(write, git, cli, hook):
    write("cases/new.md", "Thin the carrots.")
    hook("pre-commit", f"kill -USR1 {os.getpid()}; sleep 60")
    handler = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        assert cli("closeout").code == 130
    finally:
        signal.signal(signal.SIGUSR1, handler)
    assert git("status", "--porcelain") == "?? cases/new.md"


def test_a_closeout_waits_for_another_instead_of_blaming_its_index_lock(write, catalog):
    write("cases/new.md", "Thin the carrots.")
    taken, go_on = threading.Event(), threading.Event()

    def other():
        with catalog.vault.lock():
            lock = write(".git/index.lock", "")
            taken.set()
            go_on.wait(30)
            lock.unlink()

    thread = threading.Thread(target=other)
    thread.start()
    taken.wait(30)
    done = closeout(catalog, Client(catalog.vault), on_step=lambda step: step == "reconcile" and go_on.set())
    thread.join()
    assert (done.problem, done.committed) == (None, ["cases/new.md"])


def test_a_rebase_that_begins_during_closeout_gets_no_commit(write, git, catalog):
    write("cases/new.md", "Thin the carrots.")
    rebase = ("-c", "sequence.editor=sed -i.bak 1s/pick/edit/", "rebase", "-i", "--root")
    done = closeout(catalog, Client(catalog.vault), on_step=lambda step: step == "reconcile" and git(*rebase))
    assert (done.commit, "rebase" in done.problem) == (None, True)


def test_two_branches_of_one_clone_merge_their_ledgers(write, git, cli):
    git("branch", "side")
    for branch, note, text in (("main", "kiln", "Mulch in May."), ("side", "hose", "Prune in February.")):
        git("switch", branch)
        cli("show", note)
        write(f"cases/{branch}.md", text)
        assert cli("closeout").code == 0
    git("merge", "main")
    days = {note["path"]: note["days_used"] for note in cli("list", "--json").json["notes"]}
    assert (days["cases/kiln.md"], days["cases/hose.md"]) == (1, 1)


def test_a_rename_is_committed_whole_or_not_at_all(write, git, cli, root):
    cli("status")
    (root / "cases/kiln.md").rename(root / "cases/oven.md")
    cli("status")
    write("cases/oven.md", f"Open the vent last. {github_token()}")
    assert (cli("closeout").code, "cases/kiln.md" in git("ls-tree", "-r", "HEAD")) == (3, True)
    write("cases/oven.md", "Open the vent last.")
    assert cli("closeout", "cases/kiln.md", "--json").json["committed"] == ["cases/kiln.md", "cases/oven.md"]


def test_a_deleted_note_is_not_mistaken_for_its_namesake(write, git, cli):
    top = write("kiln.md", "Another note of the same name.")
    cli("closeout")
    top.unlink()
    namesake = write("cases/kiln.md", "Half written")
    assert cli("closeout", "kiln.md", "--json").json["committed"] == ["kiln.md"]
    cli("restore", "kiln.md")
    assert (top.read_text(), namesake.read_text()) == ("Another note of the same name.", "Half written")


def test_what_closeout_passes_over_is_named(write, cli):
    write("cases/kiln.md", b"\0\1\2\0\0" * 9)
    said = cli("closeout", "cases/kiln.md", "cases/tpyo.md").err
    assert "There is no note cases/tpyo.md" in said
    assert "cases/kiln.md cannot be checked (not text)" in said


def test_a_note_evicted_by_icloud_is_not_committed_as_deleted(write, cli, root):
    cli("status")
    (root / "cases/kiln.md").rename(root / "cases/.kiln.md.icloud")
    done = cli("closeout", "--json").json
    assert (done["committed"], [note["path"] for note in done["held"]]) == ([], ["cases/kiln.md"])


def test_an_edit_staged_and_then_taken_back_jams_nothing_even_with_the_ledger_ignored(write, git, cli):
    write(".git/info/exclude", ".memwall/\n")
    write("cases/kiln.md", "A change of mind.")
    git("add", "-A")
    write("cases/kiln.md", "Open the vent last.")
    done = cli("closeout", "--json")
    assert (done.code, done.json["commit"]) == (0, None)


def test_an_index_page_that_cannot_be_rewritten_holds_no_note_back(write, cli):
    write("INDEX.md", f"Café à côté\n{EMPTY_BLOCK}".encode("cp1252"))
    write("cases/窑.md", "最后开通风口。")
    done = cli("closeout", "--json")
    assert (done.json["committed"], "Save it as UTF-8" in done.err) == (["cases/窑.md"], True)


def test_a_failed_commit_does_not_strand_the_merge_rule(write, git, cli, hook, root):
    write(".gitattributes", "*.png binary\n")
    write("INDEX.md", EMPTY_BLOCK)
    git("add", "-A")
    git("commit", "-m", "mine")
    hook("pre-commit", "exit 1")
    assert cli("closeout").code == 1
    hook("pre-commit", "exit 0")
    cli("closeout")
    assert (git("status", "--porcelain"), "merge=union" in git("show", "HEAD:.gitattributes")) == ("", True)


def test_an_open_memory_never_commits_half_of_a_killed_action(git, root):
    script = (
        "import os, memwall; calls, fsync = iter(range(99)), os.fsync\n"
        "os.fsync = lambda file: os.kill(os.getpid(), 9) if next(calls) == 4 else fsync(file)\n"
        "memwall.Memory().archive('hose', 'kiln')"
    )
    with Memory() as memory:
        subprocess.run([sys.executable, "-c", script])
        assert memory.closeout().committed == ["cases/hose.md", "cases/kiln.md"]


def test_the_first_commit_of_old_notes_warms_them_in_no_clone(write, git, cli, root, home, tmp_path):
    write("cases/plain.md", "Never in git until now.", days_old=200)
    write("cases/dated.md", "---\ncreated: 2020-01-01\n---\nNor was this.")
    cli("status")
    write("cases/copied.md", "It came later, with its date.", days_old=100)
    cli("closeout")
    git("clone", root, tmp_path / "clone")

    def idle(vault):
        notes = cli("list", "--json", "--vault", vault, "--state", "dormant").json["notes"]
        return {note["path"]: round(note["idle_days"]) for note in notes}

    before = idle(root)
    shutil.rmtree(home / "memwall/cache")
    assert len(before) == 3
    assert idle(root) == idle(tmp_path / "clone") == before


def test_a_filter_runs_for_a_commit_and_a_restore_but_not_for_a_look(write, git, cli, root, tmp_path):
    write(".git/info/attributes", "cases/*.md filter=rot\n")
    for way in ("clean", "smudge"):
        git("config", f"filter.rot.{way}", f"touch {tmp_path}/ran; tr a-z n-za-m")
    git("config", "filter.rot.required", "true")
    os.utime(root / "cases/hose.md", (1, 1))
    assert cli("closeout", "--dry-run").code == 0
    assert not (tmp_path / "ran").exists()
    file = write("cases/kiln.md", "abc")
    cli("closeout")
    file.unlink()
    cli("restore", "cases/kiln.md")
    assert (git("show", "HEAD:cases/kiln.md"), file.read_text()) == ("nop", "abc")


def test_a_change_of_unicode_form_is_one_rename(write, git, cli, root):
    composed, decomposed = (unicodedata.normalize(form, "phở.md") for form in ("NFC", "NFD"))
    file = write(composed, "Char the onion.")
    cli("closeout")
    file.rename(root / decomposed)
    cli("closeout", composed)
    assert git("status", "--porcelain") == ""


def test_a_secret_in_a_files_name_is_neither_committed_nor_told(write, git, cli):
    key = github_token()
    write("INDEX.md", EMPTY_BLOCK)
    write(f"cases/use {key}.md", "A clean body.")
    done = cli("closeout", "--json")
    assert (done.code, [note["path"] for note in done.json["held"]]) == (3, ["cases/use [redacted].md"])
    assert key not in done.out + done.err + git("log", "-p") + cli("status").out + cli("context").out
    assert "INDEX.md" in git("ls-files")


def test_an_agent_hears_only_of_the_notes_in_its_scope(write, cli):
    write("cases/theirs.md", "---\nagent_scope: codex\n---\nPrune in February.")
    write("cases/ours.md", "---\nagent_scope: [Codex, claude-code]\n---\nMulch in May.")
    assert cli("closeout", "--agent", "claude", "--json").json["committed"] == ["cases/ours.md"]
    assert "theirs" not in cli("history", "--agent", "claude", "--json").out
