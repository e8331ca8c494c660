"""Pointing a broken link at the note that it most likely meant."""

import posixpath
import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cached_property

from memwall.audit.inspection import Inspection
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text.strings import caseless, split_lines
from memwall.vault import frontmatter
from memwall.vault.links import relinked

_MOST_ALIKE = 200


def relink(action: Action, path: str, meant: Mapping[str, str]) -> None:
    """Change the targets alone: headings, labels, code and every other byte stay."""

    def change(text: str) -> str:
        parts = frontmatter.split(text)
        if parts.problem:  # a note with a damaged header is never rewritten
            return text
        block = "".join(relinked(line, path, _as_quoted(meant, line), header=True) for line in split_lines(parts.block))
        changed = parts.opening + block + parts.closing + relinked(parts.body, path, meant)
        if frontmatter.split(changed).problem != parts.problem:
            raise MemwallError(f"The new links would break the frontmatter of {path}", "Change them by hand.")
        return changed

    action.rewrite(path, change)


def _as_quoted(meant: Mapping[str, str], line: str) -> Mapping[str, str]:
    """The targets as this line of YAML spells them: between single quotes, an apostrophe is doubled."""
    twice = "''" if "'[[" in line else "'"
    return {old.replace("'", twice): new.replace("'", twice) for old, new in meant.items()}


class Guesses:
    def __init__(self, seen: Inspection) -> None:
        self._seen = seen

    def meant(self, target: str, source: str) -> str | None:
        """Where the ledger saw that note go, else the one note whose name is almost the same."""
        name = _name_key(target)
        path = self._moved.get(name) or self._named.get(name)
        if not path and len(name) > 5:
            alike = [*self._by_edge.get(name[:4], ())[:_MOST_ALIKE], *self._by_edge.get(name[-4:], ())[:_MOST_ALIKE]]
            same_numbers = {other for other in alike if re.findall(r"\d+", other) == re.findall(r"\d+", name)}
            close = get_close_matches(name, same_numbers, 2, 0.88)
            path = self._named[close[0]] if len(close) == 1 else None
        return path if path and path != source and not re.search(r"[\[\]#|^\"]", path) else None

    @cached_property
    def _moved(self) -> dict[str, str]:
        moves = reversed(self._seen.catalog.events("move"))
        return {_name_key(str(move.data.get("was"))): move.path for move in moves if move.path in self._seen.files}

    @cached_property
    def _named(self) -> dict[str, str]:
        """The path for each name and title; empty where several notes have it."""
        found: dict[str, str] = {}
        for path, (note, _) in self._seen.files.items():
            for name in {_name_key(path), _name_key(note.title.replace("/", " "))}:
                found[name] = "" if name in found else path
        return found

    @cached_property
    def _by_edge(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self._named:
            for edge in (name[:4], name[-4:]):
                found.setdefault(edge, []).append(name)
        return found


def _name_key(target: str) -> str:
    return re.sub(r"[\W_]+", "", caseless(posixpath.basename(target)).removesuffix(".md")) or target
