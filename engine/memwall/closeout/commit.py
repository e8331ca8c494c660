"""Committing exactly the given paths, and leaving the rest of the user's index as it was."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from tempfile import NamedTemporaryFile

from memwall.closeout.failures import cure_for
from memwall.system.disk_names import folded
from memwall.system.errors import from_os_error
from memwall.system.git import UNTRACKED, GitError, Repository
from memwall.text.strings import counted, one_line, printable
from memwall.vault.secrets import mask

_MOST_LISTED = 50


def commit(repository: Repository, paths: Sequence[str], states: Mapping[str, str], message: str) -> str | None:
    """Returns the commit's id, or None if git finds nothing to commit. `states` is git's status of each path."""
    new = [path for path in paths if states.get(path) == UNTRACKED]
    before = repository.head()
    try:
        if new:
            _run_on(repository, new, "add", "--intent-to-add")
            repository.changed(filters=True)  # git files a new path under its own spelling of the folder
        _run_on(repository, paths, "commit", "--quiet", "--only", "--file=-", stdin=message.encode(errors="replace"))
    except KeyboardInterrupt:
        _unstage(repository, new)
        raise
    except GitError as error:
        _unstage(repository, new)
        # It may have hung only in a post-commit hook, or been given an edit that was staged and then taken back.
        if not _match_head(repository, paths):
            raise GitError(mask(error.cause), error.cure or cure_for(repository, error.cause)) from error
    return head if (head := repository.head()) != before else None


def commit_message(notes: Sequence[str], may_name: Callable[[str], bool], message: str, agent: str) -> str:
    """Hosts show their agents the latest commits, so a private note is counted and not named."""
    named = list(filter(may_name, notes))
    about = counted(len(notes), "note") if notes else "the ledger"
    about = one_line(named[0], 60) if named and len(notes) == 1 else about
    listed = [one_line(path) for path in named[:_MOST_LISTED]] + (["…"] if len(named) > _MOST_LISTED else [])
    paragraphs = [
        printable(message).strip() or f"Close out {about}",
        "\n".join(listed),
        agent and f"Agent: {one_line(agent)}",
    ]
    return mask("\n\n".join(filter(None, paragraphs)))


def _unstage(repository: Repository, paths: Sequence[str]) -> None:
    if paths:
        with suppress(GitError):
            _run_on(repository, paths, "reset", "--quiet")


def _match_head(repository: Repository, paths: Sequence[str]) -> bool:
    with suppress(GitError):
        options = ("--name-only", "-z", "--relative", "--no-renames", "--no-ext-diff", "--no-textconv")
        differing = repository.run("diff", *options, "HEAD", "--", ".").split("\0")
        untracked = [path for path, state in repository.changed(filters=True).items() if state == UNTRACKED]
        return set(map(folded, [*differing, *untracked])).isdisjoint(map(folded, paths))
    return False


def _run_on(repository: Repository, paths: Sequence[str], *args: str, stdin: bytes = b"") -> None:
    """The list is a file, whole before git starts: to `git reset`, a pipe cut off by a kill would mean every path."""
    try:
        with NamedTemporaryFile(prefix="memwall-paths-") as listed:
            listed.write(b"\0".join(b":(literal)" + os.fsencode(repository.spelling(path)) for path in paths))
            listed.flush()
            repository.run_with_hooks(*args, f"--pathspec-from-file={listed.name}", "--pathspec-file-nul", stdin=stdin)
    except OSError as error:
        raise GitError(*from_os_error(error, "write a temporary file").args) from error
