"""A note is committed, or is named as not committed: by closeout, by doctor and by the wall's light alike."""

import os
import shutil
import sys
import unicodedata

import pytest

from memwall import Memory
from memwall.closeout.index_page import EMPTY_BLOCK
from memwall.insight.health import git_state

FENCED = "Fire it so:\n\n```\ncone {}\n```\n"


@pytest.fixture(autouse=True)
def repo(write, git):
    git("init")
    write("cases/kiln.md", FENCED.format(6))
    write("INDEX.md", f"Mine\n{EMPTY_BLOCK}")
    write(".memwall/config.toml", "# Mine\n")
    git("add", "-A")
    git("commit", "-m", "start")


@pytest.fixture
def told(cli, catalog):
    """What doctor says of git, and how many notes the wall's light counts."""

    def told():
        (check,) = [check for check in cli("doctor", "--json").json["checks"] if check["name"] == "git"]
        catalog.catch_up()
        return check["message"], git_state(catalog).waiting

    return told


@pytest.mark.parametrize(
    ("path", "stashed", "committed"),
    [
        ("cases/kiln.md", FENCED.format(7), FENCED.format(8)),
        ("cases/kiln.md", FENCED.format(7), None),
        ("INDEX.md", f"Stashed\n{EMPTY_BLOCK}", f"Committed\n{EMPTY_BLOCK}"),
        (".memwall/config.toml", "# Stashed\n", None),
    ],
)
def test_an_unmerged_path_is_never_committed_and_git_keeps_its_conflict(
    write, git, cli, root, path, stashed, committed
):
    file = write(path, stashed)
    git("stash")
    file.write_text(committed) if committed else file.unlink()
    git("commit", "-am", "theirs")
    git("stash", "pop", check=False)
    write("cases/hose.md", "Drain it before frost.")

    def state():
        return git("ls-files", "--unmerged"), git("stash", "list"), git("ls-tree", "HEAD", path), file.read_text()

    before, done = state(), cli("closeout", "--json")
    assert before[0] and state() == before
    assert (done.json["committed"], f"git has {path} as unmerged" in done.err) == (["cases/hose.md"], True)
    assert done.code == (0 if path == "INDEX.md" else 3)
    file.write_text(stashed)
    git("add", path)
    assert (cli("closeout").code, git("status", "--porcelain")) == (0, "")


@pytest.mark.parametrize("how", ["clone", "submodule"])
def test_a_note_in_another_repository_is_named_until_it_is_committed_there(
    write, git, cli, root, repository, told, how
):
    inner, source = root / "team", repository("source")
    if how == "clone":
        git("clone", source, inner)
    else:
        git("-c", "protocol.file.allow=always", "submodule", "add", source, "team")
        git("commit", "-m", "team")
    head = git("rev-parse", "HEAD", cwd=inner)
    for text in ("Prune in February.", "Prune in March."):
        write("team/cases/prune.md", text)
        cli("closeout")
        again = cli("closeout")
        assert (again.code, again.out) == (3, "Nothing was committed.\n")
        assert "team/cases/prune.md is not committed, since team/ is a repository of its own" in again.err
        assert told() == ("Not committed, and closeout cannot do it: team/cases/prune.md", 1)
        assert git("rev-parse", "HEAD", cwd=inner) == head
        git("add", "-A", cwd=inner)
        git("commit", "-m", "by hand", cwd=inner)
        head = git("rev-parse", "HEAD", cwd=inner)
    assert (cli("closeout").code, told()) == (0, ("every note is committed", 0))
    for note in inner.rglob("*.md"):
        note.unlink()
    assert told()[0].startswith("Not committed, and closeout cannot do it: team/")


def test_the_notes_of_an_ignored_clone_are_ignored_and_stay_off_the_index_page(write, git, cli, root, repository, told):
    git("clone", repository("source"), root / "mine")
    write(".git/info/exclude", "mine/\n")
    cli("status")
    write("mine/cases/diary.md", "Mulch in May.")
    assert cli("closeout", "--json").json["ignored"] == ["mine/cases/diary.md"]
    assert "diary" not in git("log", "-p")
    assert told() == ("1 note ignored by git, so not committed", 0)


@pytest.mark.parametrize(
    "command", [("update-index", "--assume-unchanged"), ("update-index", "--skip-worktree"), ("rm", "--cached")]
)
def test_a_change_that_git_overlooks_is_named(write, git, cli, told, command):
    git(*command, "cases/kiln.md")
    write("cases/kiln.md", FENCED.format(7))
    assert [note["path"] for note in cli("closeout", "--json").json["held"]] == ["cases/kiln.md"]
    assert told()[1] == 1


def test_a_deleted_note_waits_and_a_vault_that_git_ignores_has_no_history(write, cli, root, told, catalog):
    (root / "cases/kiln.md").unlink()
    write("AGENTS.md", "No note, and no closeout's to commit.")
    assert told() == ("1 note waiting for closeout", 1)
    cli("closeout")
    write(".git/info/exclude", "*\n")
    write("cases/hose.md", "Drain it before frost.")
    assert told()[0] == "git ignores all the notes, so no history is kept"
    assert not git_state(catalog).tracked


AS_ON_A_MAC = """#!{python} -IS
import subprocess, sys, unicodedata
if not {{"status", "ls-files"}} & set(sys.argv):
    import os
    os.execv("{git}", sys.argv)
done = subprocess.run(["{git}", *sys.argv[1:]], stdout=subprocess.PIPE)
sys.stdout.buffer.write(unicodedata.normalize("NFC", done.stdout.decode()).replace("cases/", "Cases/").encode())
sys.exit(done.returncode)
"""


def test_a_note_that_git_spells_in_another_form_and_case_is_committed(write, git, cli, tmp_path, monkeypatch, told):
    path = unicodedata.normalize("NFD", "cases/phở/Đèn lò.md")
    (wrapper := tmp_path / "git").write_text(AS_ON_A_MAC.format(python=sys.executable, git=shutil.which("git")))
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    for text, asked in (("Char the onion.", ()), ("Char the ginger.", [unicodedata.normalize("NFC", path)])):
        write(path, text)
        assert cli("closeout", *asked, "--json").json["committed"] == [path]
        assert git("show", f"HEAD:{path}") == text
    assert told() == ("every note is committed", 0)


def test_a_name_that_is_ignored_in_its_other_form_stays_off_the_index_page(write, git, cli):
    write(".git/info/exclude", unicodedata.normalize("NFC", "nhật ký/\n"))
    write(unicodedata.normalize("NFD", "cases/nhật ký/secret-plan.md"), "Mulch in May.")
    cli("closeout")
    assert "kiln" in git("show", "HEAD:INDEX.md") and "secret-plan" not in git("show", "HEAD:INDEX.md")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a disk that tells cases apart")
def test_a_change_of_case_that_git_cannot_see_is_not_committed_as_a_deletion(git, cli, root):
    git("config", "core.ignoreCase", "true")
    cli("status")
    (root / "cases/kiln.md").rename(root / "cases/Kiln.md")
    assert "git takes cases/Kiln.md for cases/kiln.md" in cli("closeout").err
    assert "cases/kiln.md" in git("ls-tree", "-r", "HEAD")
    git("config", "core.ignoreCase", "false")
    assert cli("closeout", "--json").json["committed"] == ["cases/Kiln.md", "cases/kiln.md"]


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"commit.gpgSign": "true", "gpg.program": "false"}, "could not sign"),
        ({"commit.gpgSign": "true", "gpg.format": "ssh"}, "could not sign"),
        ({"commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": "/no/key"}, "could not sign"),
        ({"filter.lost.clean": "false", "filter.lost.required": "true"}, "the git filter"),
        ({"commit.cleanup": "nonsense"}, "Mend what git reports"),
    ],
)
def test_a_failed_commit_names_its_own_cause_and_blames_no_hook(write, git, cli, settings, cure):
    write(".git/info/attributes", "cases/new.md filter=lost\n")
    for setting in settings.items():
        git("config", *setting)
    write("cases/new.md", "Thin the carrots.")
    done = cli("closeout")
    assert (done.code, cure in done.err, "hook" in done.err) == (1, True, False), done.err


def test_a_message_too_long_for_a_command_line_is_committed_whole(write, git):
    write("cases/new.md", "Thin the carrots.")
    message = "\n".join(["The carrots were thinned."] * 8000)
    assert Memory().closeout(message=message).problem is None
    assert message in git("log", "-1", "--format=%B")
