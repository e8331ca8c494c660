"""Reading a repository: the same answers however it is stored, with none of its commands run and no git left over."""

import os
import time

import pytest

from memwall.system import git as git_module
from memwall.system.git import GitError, Repository
from memwall.text.dates import DAY

NOTE = "notes $HOME/[窑]*.md"


def days_old(moment):
    return round((time.time() - moment) / DAY)


@pytest.fixture
def history(root, write, git):
    """A vault that is one folder of a repository, with a note of two commits and an edit."""

    def history(*options):
        git("init", *options)
        for text, age in (("one\n", 30), ("one\ntwo\n", 10)):
            write(f"inner/{NOTE}", text)
            git("add", "."), git("commit", "-m", "write", days_old=age)
        write("inner/notes $HOME/窑 too.md", "What the name would match as a glob.")
        git("add", "."), git("commit", "-m", "other")
        write(f"inner/{NOTE}", "new\none\ntwo\n")
        return Repository(root / "inner")

    return history


@pytest.mark.parametrize("hashed", ["sha1", "sha256"])
def test_commits_and_trees_are_read(history, git, hashed, monkeypatch, tmp_path):
    repository = history(f"--object-format={hashed}")
    first, head = git("rev-parse", "HEAD~2"), git("rev-parse", "HEAD")
    assert repository.unpushed() == []
    git("branch", "pushed", first), git("branch", "--set-upstream-to", "pushed")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "another"))  # as when a hook of another repository runs us
    assert (len(repository.unpushed()), len(repository.commit_times("HEAD", NOTE))) == (2, 2)
    assert len(repository.commit_times("HEAD", most=1)) == 1
    assert repository.stored([NOTE, "missing.md"]) == {NOTE: b"one\ntwo\n"}
    assert [repository.is_ancestor(*pair) for pair in ((first, head), (head, first), ("1" * 40, head))] == [1, 0, 0]
    assert repository.obstacle() is None


def test_lines_are_dated_without_running_the_repositorys_commands(history, git, write, tmp_path):
    repository = history()
    write(".gitattributes", "*.md filter=x diff=x\n")
    for key in ("filter.x.clean", "filter.x.smudge", "diff.x.textconv", "core.fsmonitor"):
        git("config", key, f"touch {tmp_path}/ran; cat")
    assert {line: days_old(moment) for line, moment in repository.line_times(NOTE).items()} == {2: 30, 3: 10}
    assert repository.line_times("missing.md") == {}
    assert repository.stored([NOTE]) and repository.commit_times("HEAD")
    assert not (tmp_path / "ran").exists()


def test_a_git_that_hangs_is_ended(history, tmp_path, monkeypatch):
    repository = history()
    (tmp_path / "git").write_text(f"#!/bin/sh\necho $$ >> {tmp_path}/pids\nexec sleep 60\n")
    (tmp_path / "git").chmod(0o755)
    repository.commit_times("HEAD")  # GitPython looks for git when it is imported
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(git_module, "_TIMEOUT", 0.3)
    with pytest.raises(GitError):
        repository.stored([NOTE])
    assert (repository.commit_times("HEAD"), repository.is_ancestor("a", "b")) == ([], False)
    for pid in (tmp_path / "pids").read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_a_damaged_repository_gives_gits_error(root, write):
    write(".git/HEAD", "nonsense")
    with pytest.raises(GitError):
        Repository(root).obstacle()
    assert Repository(root).unpushed() == []
