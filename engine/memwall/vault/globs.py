"""The globs of the config: `*` crosses folders, case is ignored, and a folder stands for all that it holds."""

import fnmatch
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from memwall.text.strings import caseless


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns) and _compiled(patterns).match(caseless(path)) is not None


def with_all_meanings(patterns: Iterable[str], root: Path) -> tuple[str, ...]:
    """The patterns with all else that they may mean: a list in one text, a whole path, a link, brackets in a name."""
    forms = []
    for pattern in patterns:
        for part in (pattern, *re.split("[,;，、；]", pattern)):
            whole = os.path.expanduser(part := part.strip().removeprefix("[[").removesuffix("]]"))
            inside = [f"/{Path(whole).relative_to(root)}"] if Path(whole).is_relative_to(root) else []
            forms += [pattern, *(form for each in (part, *inside) for form in (each, each.replace("[", "[[]")))]
    return tuple(dict.fromkeys(form + ending for form in forms if form for ending in ("", ".md")))


def folder_glob(folder: str) -> str:
    """The glob for exactly this folder, whatever characters its name has."""
    return file_glob(folder.strip("/")) + "/*"


def file_glob(path: str) -> str:
    return "/" + re.sub(r"([*?[])", r"[\1]", path)


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(_regex(form) for pattern in patterns for form in _forms(pattern)))


def _regex(form: str) -> str:
    """fnmatch searches to the end from each unclosed `[`. So NUL, which no path has, stands in for those."""
    closed, bracket, rest = form.rpartition("]")
    return fnmatch.translate(closed + bracket + rest.replace("[", "\0")).replace("\0", r"\[")


def _forms(pattern: str) -> set[str]:
    """As in .gitignore, a pattern with no slash inside it matches at any depth."""
    written = caseless(pattern).replace("\\", "/").rstrip("/")
    bare = written.removeprefix("./").removeprefix("/")
    forms = {bare, bare.replace("**/", "")} | ({f"*/{bare}"} if "/" not in written else set())
    return forms | {f"{form}/*" for form in forms}
