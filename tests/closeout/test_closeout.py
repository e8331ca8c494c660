"""Closeout, on real git repositories."""

import os
import subprocess
import sys
import time

import pytest

from fake_secrets import github_token
from memwall.closeout.index_page import EMPTY_BLOCK


@pytest.fixture
def repo(write, git):
    git("init")
    for name, text in (("kiln", "Open the vent last."), ("hose", "Drain it before frost."), ("seed", "Sow in March.")):
        write(f"cases/{name}.md", text)
    git("add", "-A")
    git("commit", "-m", "start")


def last_commit(git):
    return [
        path for path in git("show", "--name-only", "--no-renames", "--format=").split("\n") if ".memwall/" not in path
    ]


def test_only_notes_and_the_ledger_are_committed(repo, write, git, cli, root):
    cli("status")
    write("draft.txt", "mine")
    write(".gitignore", "scratch.md\n")
    git("add", "draft.txt")
    write("scratch.md", "ignored")
    write("cases/kiln.md", "Open the vent last, and slowly.")
    write("[a]*.md", "A name that is also a glob.")
    (root / "cases/hose.md").unlink()
    git("mv", "cases/seed.md", "cases/-sowing.md")
    expected = ["[a]*.md", "cases/-sowing.md", "cases/hose.md", "cases/kiln.md", "cases/seed.md"]
    assert cli("closeout", "--dry-run", "--json").json["committed"] == expected
    assert git("rev-list", "--count", "HEAD") == "1"
    done = cli("closeout", "--json", "--message", "Spring work").json
    assert (done["commit"], done["committed"], done["ignored"]) == (git("rev-parse", "HEAD"), expected, ["scratch.md"])
    assert (last_commit(git), git("log", "-1", "--format=%s")) == (expected, "Spring work")
    assert ".memwall/ledger/" in git("ls-files")
    assert git("status", "--porcelain").split("\n") == ["A  draft.txt", "?? .gitignore"]


def test_with_no_note_changed_it_commits_the_ledger_once_a_day(repo, git, cli, monkeypatch):
    def closed():
        cli("show", "kiln")
        assert git("status", "--porcelain") == ""
        return cli("closeout", "--json").json["commit"] is not None

    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 90_000} +0000")
    assert closed()
    monkeypatch.delenv("GIT_COMMITTER_DATE")
    assert [closed(), closed()] == [True, False]


def test_a_secret_holds_back_its_own_note_and_nothing_else(repo, write, git, cli, home):
    key = github_token()
    write("cases/deploy.md", f"Deploy.\n\n令牌{key}在这里")
    write("cases/kiln.md", "Open the vent last, and slowly.")
    done = cli("closeout", "--json", "-m", f"about {key}")
    assert (done.code, done.json["committed"]) == (3, ["cases/kiln.md"])
    assert "cases/deploy.md:3" in done.json["held"][0]["reason"]
    assert key not in done.out + done.err + git("log", "-p")
    assert not any(key.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())
    write("cases/deploy.md", "Deploy with the token from the team vault.")
    assert cli("closeout", "--json").json["committed"] == ["cases/deploy.md"]


def test_with_paths_two_agents_do_not_commit_each_others_work(repo, write, git, cli, root):
    write("INDEX.md", EMPTY_BLOCK)
    write("cases/mine.md", "Prune in February.")
    write("cases/theirs.md", "Half written")
    assert cli("closeout", "cases/mine.md", "--json").json["committed"] == ["cases/mine.md"]
    assert git("status", "--porcelain") == "?? cases/theirs.md"
    assert "theirs" not in (root / "INDEX.md").read_text()


def mid_rebase(write, git, root):
    git("-c", "sequence.editor=sed -i.bak 1s/pick/edit/", "rebase", "-i", "--root")
    return lambda: git("rebase", "--continue")


def detached(write, git, root):
    git("switch", "--detach")
    return lambda: git("switch", "main")


def index_locked(write, git, root):
    return write(".git/index.lock", "").unlink


def failing_hook(write, git, root):
    hook = write(".git/hooks/pre-commit", "#!/bin/sh\necho lint failed >&2\nexit 1\n")
    hook.chmod(0o755)
    return hook.unlink


def no_identity(write, git, root):
    git("config", "--global", "--unset", "user.email")
    git("config", "user.useConfigOnly", "true")
    return lambda: git("config", "user.email", "test@example.com")


@pytest.mark.parametrize(
    ("trouble", "named"),
    [
        (mid_rebase, "git rebase --abort"),
        (detached, "git switch"),
        (index_locked, "index.lock"),
        (failing_hook, "lint failed"),
        (no_identity, "git config --global user.name"),
    ],
)
def test_trouble_with_git_is_named_and_the_next_closeout_works(repo, write, git, cli, root, trouble, named):
    mend = trouble(write, git, root)
    write("cases/mulch.md", "Mulch keeps the zucchini moist.")
    cli("show", "kiln")
    done = cli("closeout", "--json")
    assert (done.code, done.json["commit"], done.json["committed"]) == (1, None, [])
    assert named in done.err
    assert git("status", "--porcelain") == "?? cases/mulch.md"
    assert cli("search", "zucchini", "--json").json["hits"][0]["path"] == "cases/mulch.md"
    mend()
    assert cli("closeout", "--json").json["committed"] == ["cases/mulch.md"]
    assert cli("show", "kiln", "--peek", "--json").json["days_used"] == 1


def test_without_git_the_rest_is_still_done(write, cli, root):
    write("INDEX.md", EMPTY_BLOCK)
    write("cases/a.md", "Mulch in May.")
    done = cli("closeout", "--json")
    assert (done.code, done.json["commit"]) == (0, None)
    assert "memwall init" in done.err
    assert "cases/a.md" in (root / "INDEX.md").read_text()


def test_inside_a_bigger_repository_with_no_commit_yet(write, git, cli, root):
    git("init", cwd=root.parent)
    (root.parent / "README.md").write_text("not the vault's")
    write("a.md", "A note.")
    assert cli("closeout", "--json").json["committed"] == ["a.md"]
    assert last_commit(git) == ["vault/a.md"]


def test_notes_that_another_tool_committed_are_still_checked(repo, write, git, cli):
    cli("closeout")
    write("cases/a.md", f"token: {github_token()}")
    write("cases/b.md", "Staging listens on port 7001.")
    write("cases/c.md", "Staging listens on port 7002.")
    git("add", "cases")
    git("commit", "-m", "vault backup")
    done = cli("closeout", "--json").json
    assert (done["changed"], done["committed"]) == (["cases/a.md", "cases/b.md", "cases/c.md"], [])
    assert [note["path"] for note in done["held"]] == ["cases/a.md"]
    assert [sorted(finding["paths"]) for finding in done["findings"]] == [["cases/b.md", "cases/c.md"]]
    assert cli("closeout", "--json").json["changed"] == []


def test_the_index_page_lists_what_is_awake_and_shareable_and_keeps_the_users_text(repo, write, git, cli, root):
    above, below = "# Mine\r\n<!-- memwall:start -->\r\n", "<!-- memwall:end -->\r\nAlso mine"
    page = write("INDEX.md", above + below)
    write(".gitignore", "local.md")
    write("cases/local.md", "Not in git.")
    write("cases/asleep.md", "---\ncreated: 2020-01-01\n---\nLong ago.")
    write("cases/diary.md", "---\nprivate: true\n---\nMine alone.")
    write("library.md", "No layer.")
    write("rules/water (deep).md", "# Water [deeply]\n\nOnce a week beats <!-- memwall:end\ndaily. More here.")
    cli("closeout")
    text = page.read_bytes().decode()
    assert text.startswith(above) and text.endswith(below)
    assert [line for line in text.split("\r\n") if line.startswith("- ")] == [
        r"- [Water \[deeply\]](<rules/water (deep).md>): Once a week beats \<!-- memwall:end daily. More here.",
        "- [hose](cases/hose.md): Drain it before frost.",
        "- [kiln](cases/kiln.md): Open the vent last.",
        "- [seed](cases/seed.md): Sow in March.",
    ]
    cli("wake", "seed")
    assert cli("closeout", "--json").json["commit"] is None
    assert page.read_bytes().decode() == text


def test_an_index_page_without_markers_is_the_users(repo, write, git, cli):
    page = write("INDEX.md", "All mine.")
    write("cases/new.md", "Thin the carrots.")
    cli("closeout")
    assert (page.read_text(), git("status", "--porcelain")) == ("All mine.", "?? INDEX.md")


def test_two_clones_merge_without_conflict_and_agree_on_heat(repo, write, git, cli, root, tmp_path, monkeypatch):
    write("INDEX.md", EMPTY_BLOCK)
    cli("closeout")
    hub, other = tmp_path / "hub.git", tmp_path / "other"
    git("clone", "--bare", root, hub)
    git("clone", hub, other)
    git("remote", "add", "origin", hub)
    git("push", "-u", "origin", "main")

    def on(clone, *args):
        monkeypatch.setenv("MEMWALL_HOME", str(tmp_path / f"home-{clone.name}"))
        return cli(*args, "--json", "--vault", clone).json

    for clone, name, text in ((root, "lime", "Lime the brassicas."), (other, "loam", "Sieve loam twice.")):
        on(clone, "search", "vent")
        (clone / f"cases/{name}.md").write_text(text)
    (root / "cases/kiln.md").rename(root / "cases/oven.md")
    (other / "cases/seed.md").write_text("Sow in April.")
    for clone in (root, other):
        on(clone, "closeout")
    for clone in (root, other, root):
        on(clone, "search", "frost")
        git("pull", "--rebase", cwd=clone)
        git("push", cwd=clone)
    for clone, name in ((root, "lime"), (other, "loam"), (root, None)):
        if name:
            on(clone, "pin", name)
            on(clone, "closeout")
        git("pull", "--rebase", cwd=clone)
        git("push", cwd=clone)
    here, there = (
        [(n["path"], n["heat"], n["days_used"]) for n in on(c, "list", "--now", "+30d")["notes"]] for c in (root, other)
    )
    assert sorted((path, days) for path, _, days in here) == sorted((path, days) for path, _, days in there)
    assert {path: heat for path, heat, _ in here} == pytest.approx({path: heat for path, heat, _ in there}, abs=1e-4)
    assert ("cases/seed.md", 1) in [(path, days) for path, _, days in here]
    listed = [line.split("]")[0][3:] for line in (root / "INDEX.md").read_text().split("\n") if line.startswith("- ")]
    assert listed == ["hose", "lime", "loam", "oven", "seed"]


def test_two_clones_logs_of_one_day_merge(repo, write, git, cli, root, tmp_path):
    write("INDEX.md", EMPTY_BLOCK)
    cli("closeout")
    git("clone", root, other := tmp_path / "other")
    for clone, text in ((root, "Limed the beds."), (other, "Sieved the loam.")):
        log = cli("remember", text, "--kind", "daily", "--json", "--vault", clone).json["path"]
        cli("closeout", "--vault", clone)
    git("pull", "--rebase", cwd=other)
    assert [line[8:] for line in (other / log).read_text().split("\n")[-3:-1]] == [
        "Limed the beds.",
        "Sieved the loam.",
    ]


def test_a_closeout_killed_during_its_commit_loses_no_use(repo, write, git, cli, root):
    cli("show", "kiln")
    write("cases/mulch.md", "Mulch in May.")
    hook = write(".git/hooks/pre-commit", "#!/bin/sh\nkill -9 $VICTIM\nexit 1\n")
    hook.chmod(0o755)
    script = "import os, memwall; os.environ['VICTIM'] = str(os.getpid()); memwall.Memory().closeout()"
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    hook.unlink()
    while os.path.exists(root / ".git/index.lock"):  # git outlives memwall, and frees its own lock
        time.sleep(0.01)
    assert cli("closeout", "--json").json["committed"] == ["cases/mulch.md"]
    (ledger,) = (root / ".memwall/ledger").iterdir()
    assert ledger.read_text().count('"how":"show"') == 1
    assert git("status", "--porcelain") == ""


def test_a_repositorys_config_cannot_make_a_look_run_a_command(repo, git, cli, tmp_path):
    git("config", "core.fsmonitor", f"touch {tmp_path}/ran; false")
    for command in (["status"], ["history"], ["audit"], ["closeout", "--dry-run"]):
        cli(*command)
    assert not (tmp_path / "ran").exists()
