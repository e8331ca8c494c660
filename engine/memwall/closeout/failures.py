"""What to do about a commit that failed. git may speak any language, so the repository is asked where it can be."""

import os
import re
from contextlib import suppress

from memwall.system.errors import SANDBOX_CURE
from memwall.system.git import GitError, Repository

_HOOKS = ("pre-commit", "prepare-commit-msg", "commit-msg", "reference-transaction")
_SIGNING = r"(?i)gpg|signing ?key|ssh-keygen|public key|failed to write commit object"
_BY_WORDS = {
    r"No space left|quota exceeded|File too large": "Free some disk space",
    r"Read-only file system|Operation not permitted": f"{SANDBOX_CURE} Or make the repository's .git folder writable",
    r"\.lock\b": "Let the other git process finish, or remove the lock file if none is running",
    r"insufficient permission": "Make the repository's .git folder writable",
    r"(?i)filter\b.* failed|external filter": "Mend or install the git filter that it names",
    r"is corrupt|bad object|invalid object": "The repository is damaged: see `git fsck`",
}


def cure_for(repository: Repository, said: str) -> str:
    return f"{_remedy(repository, said)}, then close out again. Your notes are as you left them."


def _remedy(repository: Repository, said: str) -> str:
    with suppress(GitError):
        if not all(repository.run("var", f"GIT_{who}_IDENT", ok=[128]) for who in ("AUTHOR", "COMMITTER")):
            return "Tell git who you are (`git config --global user.name NAME`, and `user.email`)"
        if re.search(_SIGNING, said) and "true" in repository.run("config", "--type=bool", "commit.gpgSign", ok=[1]):
            return (
                "git could not sign the commit. Make your signing key available (`user.signingKey`, and its agent),"
                " or run `git config commit.gpgSign false` in the vault"
            )
        if remedy := next((remedy for words, remedy in _BY_WORDS.items() if re.search(words, said)), None):
            return remedy
        folder = repository.root / repository.run("rev-parse", "--git-path", "hooks").removesuffix("\n")
        if hooks := [name for name in _HOOKS if os.access(folder / name, os.X_OK)]:
            return f"If a git hook refused the commit ({', '.join(hooks)}), do what it asks"
    return "Mend what git reports"
