"""The globs of the config: `*` crosses folders, case is ignored, and a folder stands for all that it holds."""

import fnmatch
import re
from functools import lru_cache

from memwall.text.strings import caseless


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns) and _compiled(patterns).match(caseless(path)) is not None


def folder_glob(folder: str) -> str:
    """The glob for exactly this folder, whatever characters its name has."""
    return "/" + re.sub(r"([*?[])", r"[\1]", folder.strip("/")) + "/*"


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(fnmatch.translate(form) for pattern in patterns for form in _forms(pattern)))


def _forms(pattern: str) -> set[str]:
    """As in .gitignore, a pattern with no slash inside it matches at any depth."""
    written = caseless(pattern).replace("\\", "/").rstrip("/")
    bare = written.removeprefix("./").removeprefix("/")
    forms = {bare, bare.replace("**/", "")} | ({f"*/{bare}"} if "/" not in written else set())
    return forms | {f"{form}/*" for form in forms}
