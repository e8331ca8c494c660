"""Links that lead nowhere, and pointing them at the note that they most likely meant."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_title
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text.strings import caseless, counted, split_lines
from memwall.vault import frontmatter
from memwall.vault.links import Resolver, relinked

_MOST_ALIKE = 200


def broken_links(seen: Inspection) -> Iterator[Finding]:
    linking = [note for note in seen.layered if note.awake and seen.details[note.path].links]
    if not linking:
        return
    resolver, guesses = seen.catalog.whole.resolver(), _Guesses(seen)
    left_out = Resolver(skipped.path for skipped in seen.catalog.whole.skipped)
    for note in linking:
        links = [link for link in seen.details[note.path].links if not resolver.resolve(link.target, note.path)]
        links = [link for link in links if not left_out.resolve(link.target, note.path) and _names_note(link.target)]
        if not links:
            continue
        targets = list(dict.fromkeys(link.target for link in links))
        meant = {target: path for target in targets if (path := guesses.meant(target, note.path))}
        lost = f"[[{targets[0]}]]" + f" and {counted(len(targets) - 1, 'other')}" * (len(targets) > 1)
        arrows = {target: f" → {path}" for target, path in meant.items()}
        yield finding(
            "broken_link",
            "low",
            [note.path],
            f"{quote_title(note)} links to {lost}, which cannot be found.",
            evidence=[quote(note.path, link.line, f"[[{link.target}]]{arrows.get(link.target, '')}") for link in links],
            fixes=["relink"] if meant and seen.editable(note) else [],
            marks=targets,
            title=note.title,
            targets=targets,
            meant=meant,
        )


def relink(action: Action, path: str, meant: Mapping[str, str]) -> None:
    """Change the targets alone: headings, labels, code and every other byte stay."""

    def change(text: str) -> str:
        parts = frontmatter.split(text)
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


def _names_note(target: str) -> bool:
    """Whether a link's target is meant to be a note, and is neither a date nor a template's placeholder."""
    return not re.fullmatch(r"\d{4}(?:-W?\d\d?){0,2}|.*[{<].*", posixpath.basename(target))


class _Guesses:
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
        return {_name_key(str(move.data.get("was"))): move.path for move in moves if move.path in self._seen.notes}

    @cached_property
    def _named(self) -> dict[str, str]:
        """The path for each name and title; empty where several notes have it."""
        found: dict[str, str] = {}
        for path, note in self._seen.notes.items():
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
