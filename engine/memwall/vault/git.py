"""Running git on a vault. Paths are always literal and vault-relative, even inside a bigger repository."""

import os
import shutil
import signal
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, cast

from memwall.errors import MemwallError

UNTRACKED = "??"
_TIMEOUT = 120.0
# A vault may be someone else's, and its repository's config must not turn a look at it into a command.
_SETTINGS = ("core.fsmonitor=false", "log.showSignature=false", "core.quotePath=false", "protocol.allow=never")
_ENVIRONMENT = {"GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
_INHERITED_FROM_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
_UNDER_WAY = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


class GitError(MemwallError):
    """git failed; `cause` holds its own words."""


class Change(NamedTuple):
    status: str  # git's letter: A, M, D, T or R (a rename that changed nothing else)
    path: str
    was: str = ""


class Commit(NamedTuple):
    id: str
    time: float
    author: str
    subject: str
    changes: tuple[Change, ...]


class Repository:
    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def find(cls, root: Path) -> "Repository | None":
        """None where the vault is in no repository, or git is not installed."""
        inside = any(os.path.exists(folder / ".git") for folder in (root, *root.parents))
        return cls(root) if inside and shutil.which("git") else None

    def run(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, ok: Iterable[int] = ()) -> str:
        return os.fsdecode(self.run_bytes(*args, stdin=stdin, env=env, ok=ok))

    def run_bytes(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, ok: Iterable[int] = ()
    ) -> bytes:
        """git's output. An exit status other than 0 and those in `ok` raises GitError."""
        import subprocess

        os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")
        import git

        unset = [f"-u{name}" for name in _INHERITED_FROM_HOOKS if name in os.environ]
        command = [*(["env", *unset] if unset else []), "git", *(w for s in _SETTINGS for w in ("-c", s)), *args]
        try:
            running = git.Git(self.root).execute(
                command,
                istream=subprocess.PIPE,
                as_process=True,
                env={**_ENVIRONMENT, **(env or {})},
                start_new_session=True,  # so that it finishes, and frees its lock, even if memwall is killed
            )
        except git.GitCommandNotFound as error:
            raise GitError("git could not be started", "Install git, and put it on your PATH.") from error
        process = cast("subprocess.Popen[bytes]", running.proc)
        try:
            out, err = process.communicate(stdin, _TIMEOUT)
        except subprocess.TimeoutExpired as error:
            os.killpg(process.pid, signal.SIGTERM)  # SIGKILL would leave index.lock behind
            raise GitError(
                f"git {args[0]} took over {_TIMEOUT:.0f} s", "A hook or a signing prompt may hang."
            ) from error
        if process.returncode not in (0, *ok):
            said = " ".join((err or out).decode(errors="replace").split())[-400:]
            raise GitError(f"git {args[0]} failed: {said or f'exit status {process.returncode}'}")
        return out

    def log(self, *args: str) -> list[Commit]:
        """Commits that touch the vault, newest first. Pass revisions, then `--` and paths."""
        options = ("-z", "--name-status", "-M100%", "--relative", "--no-ext-diff", "--no-textconv", "--no-color")
        output = self.run("log", *options, "--format=%x00%x00%x00%H %at %an%x00%s", *args)
        return [_commit(record.lstrip("\0")) for record in output.split("\0\0\0") if record.strip("\0\n")]

    def head(self) -> str:
        """Empty before the first commit."""
        return self.run("rev-parse", "--verify", "--quiet", "HEAD", ok=[1]).strip()

    def changed(self) -> dict[str, str]:
        """Paths whose files differ from the last commit, with git's two status letters. Ignored ones are left out."""
        prefix = self.run("rev-parse", "--show-prefix").removesuffix("\n")
        options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all")
        entries = self.run("status", *options, "--", ".").split("\0")
        states = {entry[3:].removeprefix(prefix): entry[:2] for entry in reversed(entries) if entry}
        # Not what the user is untracking with `git rm --cached`, nor what was staged as new and then deleted.
        return {
            path: state
            for path, state in sorted(states.items())
            if state != "AD" and not (state == "D " and os.path.lexists(self.root / path))
        }

    def ignored(self) -> set[str]:
        """Markdown files in the vault that git ignores."""
        options = ("--others", "--ignored", "--exclude-standard", "-z")
        found = self.run("ls-files", *options, "--", ":(icase)*.md", env={"GIT_LITERAL_PATHSPECS": "0"})
        return set(filter(None, found.split("\0")))

    def unpushed(self) -> list[float]:
        """The times of the commits that the upstream branch lacks; none where there is no upstream."""
        return [float(t) for t in self.run("log", "--format=%ct", "@{upstream}..HEAD", "--", ".", ok=[128]).split()]

    def obstacle(self) -> MemwallError | None:
        """Why a commit now would fail or be lost: `git rebase --abort` erases one made mid-rebase."""
        folder = Path(self.run("rev-parse", "--absolute-git-dir").removesuffix("\n"))
        for marker, operation in _UNDER_WAY.items():
            if (folder / marker).exists():
                return MemwallError(
                    f"A git {operation} is under way", f"Finish or abort it (`git {operation} --abort`)."
                )
        if not (folder / "HEAD").read_bytes().startswith(b"ref:"):
            return MemwallError("git's HEAD is detached", "Switch to a branch (`git switch -`).")
        if (folder / "index.lock").exists():
            cure = f"Wait for it; if no git is running, remove {folder / 'index.lock'}."
            return MemwallError("Another git process holds index.lock", cure)
        return None


def _commit(record: str) -> Commit:
    header, subject, *words = [*record.split("\0"), ""]
    commit_id, moment, author = header.split(" ", 2)
    return Commit(commit_id, float(moment or 0), author, subject, tuple(_changes(iter(words))))


def _changes(words: Iterator[str]) -> Iterator[Change]:
    for word in words:
        if status := word.strip()[:1]:
            first = next(words)
            yield Change("R", next(words), first) if status in "RC" else Change(status, first)
