"""A vault's git repository. Paths are always literal and vault-relative, even inside a bigger repository.

GitPython is imported only when git is needed, since every command loads this module.
"""

import os
import shutil
import signal
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from memwall.system.disk_names import DiskNames
from memwall.system.errors import MemwallError
from memwall.system.waiting import announced

if TYPE_CHECKING:
    from subprocess import Popen

    from memwall.system.git_objects import Commands, Objects

UNTRACKED = "??"
UNMERGED = ("DD", "AU", "UD", "UA", "DU", "AA", "UU")
_TIMEOUT = 120.0
# A vault may be someone else's, and its repository's config must not turn a look at it into a command.
_SETTINGS = ("core.fsmonitor=false", "log.showSignature=false", "core.quotePath=false", "protocol.allow=never")
_ENVIRONMENT = {"GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
_LOCK_PATIENCE = 0.5  # an editor's `git status` holds index.lock for a moment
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
    status: str  # git's letter: A, M, D, T, R (a rename that changed nothing else) or, with --follow, C (a copy)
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
        self._spelt: dict[str, str] = {}

    @classmethod
    def find(cls, root: Path) -> "Repository | None":
        """None where the vault is in no repository, or git is not installed."""
        marks = (folder / ".git" for folder in (root, *root.parents))
        inside = any(os.path.isfile(mark) or os.path.exists(mark / "HEAD") for mark in marks)
        return cls(root) if inside and shutil.which("git") else None

    def run(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, ok: Iterable[int] = ()) -> str:
        return os.fsdecode(self.run_bytes(*args, stdin=stdin, env=env, ok=ok))

    def run_bytes(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, ok: Iterable[int] = ()
    ) -> bytes:
        """git's output. An exit status other than 0 and those in `ok` raises GitError."""
        return self._execute(_SETTINGS, args, stdin, {**_ENVIRONMENT, **(env or {})}, ok)

    def run_with_hooks(self, *args: str, stdin: bytes = b"") -> None:
        """Without our settings, which hooks would inherit: their globs would match nothing, and a push would fail."""
        self._execute(("core.fsmonitor=false",), args, stdin, {"GIT_LITERAL_PATHSPECS": "0"}, ())

    def log(self, *args: str) -> list[Commit]:
        """Commits that touch the vault, newest first. Pass revisions, then `--` and paths.

        It is one `git log`: GitPython's commits would start a `git diff-tree` each to tell what they changed.
        """
        options = ("-z", "--name-status", "-M100%", "--relative", "--no-ext-diff", "--no-textconv", "--no-color")
        output = self.run("log", *options, "--format=%x00%x00%x00%H %at %an%x00%s", *args)
        return [_commit(record.lstrip("\0")) for record in output.split("\0\0\0") if record.strip("\0\n")]

    def head(self) -> str:
        """Empty before the first commit."""
        return self.run("rev-parse", "--verify", "--quiet", "HEAD", ok=[1]).strip()

    def is_ancestor(self, earlier: str, later: str) -> bool:
        """False too where `earlier` is no longer known."""
        with suppress(GitError), self._objects() as repo:
            return repo.is_ancestor(earlier, later)  # type: ignore[arg-type]  # it takes ids as well
        return False

    def commit_times(self, revisions: str, path: str = ".", most: int | None = None) -> list[float]:
        """When the commits that touch a path were made, newest first; none if the revisions name nothing."""
        with suppress(GitError), self._objects() as repo:
            if not repo.is_sha1:
                return list(map(float, repo.git.log(revisions, "--", path, format="%ct", max_count=most).split()))
            return [float(commit.committed_date) for commit in repo.iter_commits(revisions, path, max_count=most)]
        return []

    def stored(self, paths: Iterable[str]) -> dict[str, bytes]:
        """The bytes that the last commit holds for those of these paths that it has, before any filter."""
        found = {}
        with self._objects() as repo:
            tree = next(repo.iter_commits("HEAD", max_count=1)).tree if repo.is_sha1 else None
            for path in paths:
                with suppress(KeyError, GitError):
                    if tree is None:
                        found[path] = self.run_bytes("cat-file", "blob", f"HEAD:./{path}")
                    else:
                        found[path] = tree[self._prefix + path].data_stream.read()
        return found

    def line_times(self, path: str) -> dict[int, float]:
        """When each committed line of a file, from 1, was last written; nothing where git cannot tell."""
        with suppress(GitError), self._objects(self._without_filters()) as repo:
            options: dict[str, Any] = {"no_textconv": True}
            blamed = repo.blame_incremental(None, path, **options) if repo.is_sha1 else ()
            commits = ((line, cast("Any", entry.commit)) for entry in blamed for line in entry.linenos)
            return {line: float(commit.authored_date) for line, commit in commits if any(commit.binsha)}
        return {}

    def file_at(self, revision: str, path: str) -> bytes | None:
        """As a checkout would write it, through git-crypt and the like. None where that commit has no such file."""
        try:
            return self.run_bytes("cat-file", "--filters", f"{revision}:./{path}")
        except GitError:
            return None

    def changed(self, filters: bool = False) -> dict[str, str]:
        """Paths whose files differ from the last commit, with git's two status letters. Ignored ones are left out.

        They are spelt as on disk. The filter commands in the repository's own config run only if `filters` is set,
        as they will in a commit.
        """
        options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all")
        entries = self.run("status", *options, "--", ".", env={} if filters else self._without_filters()).split("\0")
        states, disk = {}, DiskNames(self.root)
        for entry in filter(None, reversed(entries)):
            state, name = entry[:2], entry[3:].split("/", self._prefix.count("/"))[-1]
            path = name if state in (" D", "D ", "MD", "AD") else disk.of(name)
            states[path], self._spelt[path] = state, name
        # Not what the user is untracking with `git rm --cached`, nor what was staged as new and then deleted.
        return {
            path: state
            for path, state in sorted(states.items())
            if state != "AD" and not (state == "D " and os.path.lexists(self.root / path))
        }

    def spelling(self, path: str) -> str:
        """git's own name for a path from `changed`. It converts the names in its arguments, but not in a list."""
        name = self._spelt.get(path, path)
        return name if os.path.lexists(self.root / name) else path

    def tracked(self) -> dict[str, bool]:
        """The paths in the index, as git spells them, each with whether git looks at its file for changes."""
        return {entry[2:]: entry[0] in "HM" for entry in self.run("ls-files", "-v", "-z").split("\0") if entry}

    def ignores(self, paths: set[str]) -> set[str]:
        """Those of these paths that git ignores, whether or not their files exist, in either form of their names."""
        forms = {path: {path, unicodedata.normalize("NFC", path)} for path in paths}
        listed = b"\0".join(os.fsencode(f"./{name}") for names in forms.values() for name in names)
        try:
            plain = {"GIT_LITERAL_PATHSPECS": "0"}
            found = self.run("check-ignore", "--no-index", "-z", "--stdin", stdin=listed, env=plain, ok=[1])
        except GitError:  # a path that git refuses to judge, such as one beyond a link, counts as ignored
            some = sorted(paths)
            return paths if len(some) < 2 else self.ignores(set(some[::2])) | self.ignores(set(some[1::2]))
        matching = {path.removeprefix("./") for path in found.split("\0") if path}
        tracked = self.tracked().keys() if matching else set()
        return {path for path, names in forms.items() if names & matching and tracked.isdisjoint(names)}

    def unpushed(self) -> list[float]:
        """The times of the commits that the upstream branch lacks; none where there is no upstream."""
        return self.commit_times("@{upstream}..HEAD")

    def obstacle(self) -> MemwallError | None:
        """Why a commit now would fail or be lost: `git rebase --abort` erases one made mid-rebase."""
        with self._objects() as repo:
            folder = Path(repo.git_dir)
        for marker, operation in _UNDER_WAY.items():
            if (folder / marker).exists():
                return MemwallError(
                    f"A git {operation} is under way", f"Finish or abort it (`git {operation} --abort`)."
                )
        if not self.run("symbolic-ref", "--quiet", "HEAD", ok=[1]):
            return MemwallError("git's HEAD is detached", "Switch to a branch (`git switch -`).")
        if _stays(folder / "index.lock"):
            cure = f"Wait for it; if no git is running, remove {folder / 'index.lock'}."
            return MemwallError("Another git process holds index.lock", cure)
        return None

    @cached_property
    def _prefix(self) -> str:
        return self.run("rev-parse", "--show-prefix").removesuffix("\n")

    def _without_filters(self) -> dict[str, str]:
        """The environment that empties each filter setting that came with the repository."""
        listed = self.run("config", "-z", "--show-scope", "--name-only", "--get-regexp", r"^filter\.", ok=[1])
        words = listed.split("\0")
        keys = [key for scope, key in zip(words[::2], words[1::2], strict=False) if scope in ("local", "worktree")]
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        env = {"GIT_CONFIG_COUNT": str(first + len(keys))}
        for number, key in enumerate(keys, first):
            env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": ""}
        return env

    @contextmanager
    def _objects(self, env: Mapping[str, str] | None = None) -> Iterator["Objects"]:
        from memwall.system.git_objects import FAULTS, Objects

        try:
            with Objects(self.root, self._commands(_SETTINGS, {**_ENVIRONMENT, **(env or {})})) as repo:
                yield repo
        except FAULTS as error:
            raise GitError(f"git could not read the repository: {' '.join(str(error).split())[-400:]}") from error

    def _commands(self, settings: Iterable[str], env: Mapping[str, str]) -> "Commands":
        from memwall.system.git_objects import Commands

        unset = [f"-u{name}" for name in _INHERITED_FROM_HOOKS if name in os.environ]
        launcher = [*(["env", *unset] if unset else []), "git", *(w for s in settings for w in ("-c", s))]
        return Commands(self.root, launcher, env, _TIMEOUT)

    def _execute(
        self, settings: Iterable[str], args: tuple[str, ...], stdin: bytes, env: dict[str, str], ok: Iterable[int]
    ) -> bytes:
        import subprocess

        from memwall.system.git_objects import NotInstalled

        try:
            # In a session of its own, it finishes and frees its lock even if memwall is killed.
            running = self._commands(settings, env).execute(
                ["git", *args], istream=subprocess.PIPE, as_process=True, start_new_session=True
            )
        except NotInstalled as error:
            raise GitError("git could not be started", "Install git, and put it on your PATH.") from error
        except OSError as error:
            raise GitError(f"git could not be started: {error.strerror or error}") from error
        process = cast("Popen[bytes]", running.proc)
        try:
            with announced("Waiting for git; a hook or a signing prompt may be holding it up."):
                out, err = process.communicate(stdin, _TIMEOUT)
        except subprocess.TimeoutExpired as error:
            cause = f"git {args[0]} took over {_TIMEOUT:.0f} s"
            raise GitError(cause, "A hook or a signing prompt may hang.") from error
        finally:
            _stop(process)
        if process.returncode not in (0, *ok):
            said = " ".join((err or out).decode(errors="replace").split())
            said = f"{said[:200]} … {said[-400:]}" if len(said) > 600 else said
            raise GitError(f"git {args[0]} failed: {said or f'exit status {process.returncode}'}")
        return out


def _stop(process: "Popen[bytes]") -> None:
    """End a git that is still running, and its hooks. SIGKILL would leave index.lock behind."""
    from subprocess import TimeoutExpired

    if process.poll() is None:
        with suppress(ProcessLookupError, TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(5)


def _stays(file: Path) -> bool:
    deadline = time.monotonic() + _LOCK_PATIENCE
    while (there := file.exists()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return there


def _commit(record: str) -> Commit:
    header, subject, *words = [*record.split("\0"), ""]
    commit_id, moment, author = header.split(" ", 2)
    return Commit(commit_id, float(moment or 0), author, subject, tuple(_changes(iter(words))))


def _changes(words: Iterator[str]) -> Iterator[Change]:
    for word in words:
        if status := word.strip()[:1]:
            first = next(words)
            yield Change(status, next(words), first) if status in "RC" else Change(status, first)
