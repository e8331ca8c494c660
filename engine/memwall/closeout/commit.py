"""Committing exactly the given paths, and leaving the rest of the user's index as it was."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from memwall.system.git import UNTRACKED, GitError, Repository
from memwall.text.strings import counted, one_line, printable
from memwall.vault.secrets import mask

_FROM_STDIN = ("--pathspec-from-file=-", "--pathspec-file-nul")
_MOST_LISTED = 50


def commit(repository: Repository, paths: Sequence[str], states: Mapping[str, str], message: str) -> str | None:
    """Returns the commit's id, or None if git finds nothing to commit. `states` is git's status of each path."""
    new = [path for path in paths if states.get(path) == UNTRACKED]
    before = repository.head()
    try:
        if new:
            repository.run_with_hooks("add", "--intent-to-add", *_FROM_STDIN, stdin=_listed(new))
        options = ("--quiet", "--only", "--message", message, *_FROM_STDIN)
        repository.run_with_hooks("commit", *options, stdin=_listed(paths))
    except KeyboardInterrupt:
        _unstage(repository, new)
        raise
    except GitError as error:
        _unstage(repository, new)
        # It may have hung only in a post-commit hook, or been given an edit that was staged and then taken back.
        if not _match_head(repository, paths):
            raise GitError(mask(error.cause), error.cure or _cure(error.cause)) from error
    return head if (head := repository.head()) != before else None


def commit_message(notes: Sequence[str], message: str, agent: str) -> str:
    about = one_line(notes[0], 60) if len(notes) == 1 else counted(len(notes), "note") if notes else "the ledger"
    listed = [one_line(path) for path in notes[:_MOST_LISTED]] + (["…"] if len(notes) > _MOST_LISTED else [])
    paragraphs = [
        printable(message).strip() or f"Close out {about}",
        "\n".join(listed),
        agent and f"Agent: {one_line(agent)}",
    ]
    return mask("\n\n".join(filter(None, paragraphs)))


def _unstage(repository: Repository, paths: Sequence[str]) -> None:
    if paths:
        with suppress(GitError):
            repository.run_with_hooks("reset", "--quiet", *_FROM_STDIN, stdin=_listed(paths))


def _match_head(repository: Repository, paths: Sequence[str]) -> bool:
    with suppress(GitError):
        options = ("--name-only", "-z", "--relative", "--no-renames", "--no-ext-diff", "--no-textconv")
        differing = repository.run("diff", *options, "HEAD", "--", ".").split("\0")
        untracked = [path for path, state in repository.changed(filters=True).items() if state == UNTRACKED]
        return {*differing, *untracked}.isdisjoint(paths)
    return False


def _listed(paths: Sequence[str]) -> bytes:
    return b"\0".join(b":(literal)" + path.encode("utf-8", "surrogateescape") for path in paths)


def _cure(said: str) -> str:
    if any(sign in said for sign in ("user.email", "user.name", "empty ident", "auto-detect")):
        return "Tell git who you are (`git config --global user.name NAME`, and `user.email`), then close out again."
    if "No space left" in said or "quota exceeded" in said:
        return "Free some disk space, then close out again."
    if "index.lock" in said:
        return "Another git process is at work; close out again when it has finished."
    return "If a git hook refused the commit, do what it asks; then close out again. Your notes are as you left them."
