"""Links that lead nowhere, and pointing them at the note that they most likely meant."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from memwall.audit.decisions import Decisions
from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_title
from memwall.catalog import Note
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text.strings import caseless, counted, split_lines
from memwall.vault import frontmatter
from memwall.vault.links import Resolver, relinked
from memwall.vault.records import Link

_MOST_ALIKE = 200
_SHARING_A_CAUSE = 3  # memories


class _Broken(NamedTuple):
    note: Note  # a memory; or a file, for the links that are in none of its entries
    link: Link
    meant: str | None


def broken_links(seen: Inspection, decisions: Decisions) -> Iterator[Finding]:
    """One finding for each missing folder that several memories link into, and one for each memory's other links."""
    by_note: dict[str, list[_Broken]] = defaultdict(list)
    for broken in _broken(seen):
        by_note[broken.note.path].append(broken)
    unanswered = [each for own in by_note.values() if decisions.is_open(_in_note(seen, own)) for each in own]
    by_folder: dict[str, list[_Broken]] = defaultdict(list)
    for each in unanswered:
        by_folder[_missing_folder(seen, each.link.target, each.note.file)].append(each)
    by_note.clear()
    for folder, links in by_folder.items():
        if folder and len({each.note.path for each in links}) >= _SHARING_A_CAUSE:
            yield _into_folder(seen, folder, links)
            continue
        for each in links:
            by_note[each.note.path].append(each)
    yield from sorted((_in_note(seen, own) for own in by_note.values()), key=lambda found: not found.fixes)


def _broken(seen: Inspection) -> Iterator[_Broken]:
    linking = [(note, links) for note, links in _linking(seen) if links]
    if not linking:
        return
    resolver, guesses, root = seen.catalog.whole.resolver(), _Guesses(seen), seen.catalog.vault.root
    left_out = Resolver(skipped.path for skipped in seen.catalog.whole.skipped)
    for note, links in linking:
        for link in links:
            target, file = link.target, note.file
            if resolver.resolve(target, file) or left_out.resolve(target, file) or not _names_note(target):
                continue
            if not os.path.isfile(root / posixpath.dirname(file) / target):  # outside the vault, or in a hidden folder
                yield _Broken(note, link, guesses.meant(target, file))


def _linking(seen: Inspection) -> Iterator[tuple[Note, Sequence[Link]]]:
    """The links of each awake memory, of an index that a host loads, and of a collection between its entries."""
    yield from ((note, seen.details[note.path].links) for note in seen.layered if note.awake)
    taken = {(note.file, link) for note in seen.notes.values() if note.entry for link in seen.details[note.path].links}
    for path, (note, details) in seen.files.items():
        if details.links and note.state != "archived" and (note.entries or seen.is_index(note)):
            yield note, [link for link in details.links if (path, link) not in taken]


def _missing_folder(seen: Inspection, target: str, source: str) -> str:
    """The outermost folder on a link's way that is not there, as from the vault's top; empty if all are."""
    root, folder, missing = seen.catalog.vault.root, posixpath.dirname(target), ""
    if os.path.isdir(root / folder.lstrip("/")) and not folder.startswith("."):
        return ""
    folder = posixpath.normpath(posixpath.join(posixpath.dirname(source), folder))
    while folder.strip("./") and not os.path.isdir(root / folder):
        folder, missing = posixpath.dirname(folder), folder
    return missing


def _in_note(seen: Inspection, links: list[_Broken]) -> Finding:
    note, targets = links[0].note, list(dict.fromkeys(each.link.target for each in links))
    lost = f"[[{targets[0]}]]" + f" and {counted(len(targets) - 1, 'other')}" * (len(targets) > 1)
    message = f"{quote_title(note)} links to {lost}, which cannot be found."
    return _finding(seen, links, "medium" if seen.is_index(note) else "low", message, title=note.title)


def _into_folder(seen: Inspection, folder: str, links: list[_Broken]) -> Finding:
    files = counted(len({each.note.file for each in links}), "file")
    message = f"{counted(len(links), 'link')} in {files} lead into {folder}/, which is not there."
    return _finding(seen, links, "medium", message, about=folder, title=f"{folder}/", folder=folder, count=len(links))


def _finding(seen: Inspection, links: list[_Broken], severity: str, message: str, **facts: Any) -> Finding:
    meant = {link.target: path for _, link, path in links if path}
    targets = list(dict.fromkeys(each.link.target for each in links))
    return finding(
        "broken_link",
        severity,
        dict.fromkeys(each.note.path for each in links),
        message,
        evidence=[
            quote(note.path, link.line, f"[[{link.target}]]" + f" → {path}" * bool(path)) for note, link, path in links
        ],
        fixes=["relink"] * any(path and seen.editable(note) for note, _, path in links),
        marks=targets,
        targets=targets,
        meant=meant,
        **facts,
    )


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
