"""Committing exactly the given paths, and leaving the rest of the user's index as it was."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from memwall.vault.git import UNTRACKED, GitError, Repository
from memwall.vault.secrets import mask
from memwall.vault.text import counted, one_line, printable

_FROM_STDIN = ("--pathspec-from-file=-", "--pathspec-file-nul")
_MOST_LISTED = 50


def commit(repository: Repository, paths: Sequence[str], states: Mapping[str, str], message: str) -> str:
    """Returns the commit's id. `states` is git's status of each path."""
    new = [path for path in paths if states.get(path) == UNTRACKED]
    try:
        if new:
            repository.run("add", "--intent-to-add", *_FROM_STDIN, stdin=_listed(new))
        repository.run("commit", "--quiet", "--only", "--message", message, *_FROM_STDIN, stdin=_listed(paths))
    except GitError as error:
        if new:
            with suppress(GitError):
                repository.run(
                    "rm", "--cached", "--quiet", "--force", "--ignore-unmatch", *_FROM_STDIN, stdin=_listed(new)
                )
        raise GitError(mask(error.cause), error.cure or _cure(error.cause)) from error
    return repository.head()


def commit_message(notes: Sequence[str], message: str, agent: str) -> str:
    about = one_line(notes[0], 60) if len(notes) == 1 else counted(len(notes), "note") if notes else "the ledger"
    listed = [one_line(path) for path in notes[:_MOST_LISTED]] + (["…"] if len(notes) > _MOST_LISTED else [])
    paragraphs = [
        printable(message).strip() or f"Close out {about}",
        "\n".join(listed),
        agent and f"Agent: {one_line(agent)}",
    ]
    return "\n\n".join(filter(None, paragraphs))


def _listed(paths: Sequence[str]) -> bytes:
    return b"\0".join(path.encode("utf-8", "surrogateescape") for path in paths)


def _cure(said: str) -> str:
    if any(sign in said for sign in ("user.email", "user.name", "ident", "auto-detect")):
        return "Tell git who you are (`git config --global user.name NAME`, and `user.email`), then close out again."
    if "index.lock" in said:
        return "Another git process is at work; close out again when it has finished."
    return "If a git hook refused the commit, do what it asks; then close out again. Your notes are as you left them."
