"""Links that lead nowhere."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_title
from memwall.audit.past_answers import PastAnswers
from memwall.audit.relinking import Guesses
from memwall.catalog import Note
from memwall.text.strings import counted
from memwall.vault.links import Resolver
from memwall.vault.records import Link

_SHARING_A_CAUSE = 3  # memories


class _Broken(NamedTuple):
    note: Note  # a memory; or a file, for the links that are in none of its entries
    link: Link
    meant: str | None
    folder: str  # the one that is missing, if any is


_place, _cause = attrgetter("note.path"), attrgetter("folder")


def broken_links(seen: Inspection, answers: PastAnswers) -> Iterator[Finding]:
    """One finding for each missing folder that several memories link into, and one for each memory's other links."""
    broken = list(_broken(seen))
    answered = {
        *(each for own in _by(broken, _place) if not answers.is_open(_in_note(seen, own)) for each in own),
        *(each for own in _by(broken, _cause) if not answers.is_open(_into_folder(seen, own)) for each in own),
    }
    unanswered = [each for each in broken if each not in answered]
    shared = [links for links in _by(unanswered, _cause) if len(set(map(_place, links))) >= _SHARING_A_CAUSE]
    yield from (_into_folder(seen, links) for links in shared)
    told = {links[0].folder for links in shared}
    rest = _by((each for each in unanswered if each.folder not in told), _place)
    yield from sorted((_in_note(seen, links) for links in rest), key=lambda found: not found.fixes)


def _by(links: Iterable[_Broken], key: Callable[[_Broken], str]) -> list[list[_Broken]]:
    """The links in groups, less those whose key is empty."""
    groups: dict[str, list[_Broken]] = defaultdict(list)
    for each in links:
        groups[key(each)].append(each)
    return [group for name, group in groups.items() if name]


def _broken(seen: Inspection) -> Iterator[_Broken]:
    linking = [(note, links) for note, links in _linking(seen) if links]
    if not linking:
        return
    resolver, guesses, root = seen.catalog.whole.resolver(), Guesses(seen), seen.catalog.vault.root
    left_out = Resolver(skipped.path for skipped in seen.catalog.whole.skipped)

    def leads_on(target: str, file: str) -> bool:
        """To a note, to a file that is left out, or to one outside the vault or in a hidden folder."""
        is_known = resolver.resolve(target, file) or left_out.resolve(target, file)
        return bool(is_known) or os.path.isfile(root / posixpath.dirname(file) / target)

    for note, links in linking:
        home = seen.written_in(note)
        for link in links:
            if _names_note(link.target) and not any(leads_on(link.target, file) for file in {note.file, home}):
                folder = _missing_folder(seen, link.target, home)
                yield _Broken(note, link, guesses.meant(link.target, note.file), folder)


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


def _into_folder(seen: Inspection, links: list[_Broken]) -> Finding:
    folder, files = links[0].folder, counted(len({each.note.file for each in links}), "file")
    message = f"{counted(len(links), 'link')} in {files} lead into {folder}/, which is not there."
    return _finding(seen, links, "medium", message, about=folder, title=f"{folder}/", folder=folder, count=len(links))


def _finding(seen: Inspection, links: list[_Broken], severity: str, message: str, **facts: Any) -> Finding:
    meant = {link.target: path for _, link, path, _ in links if path}
    targets = list(dict.fromkeys(each.link.target for each in links))
    return finding(
        "broken_link",
        severity,
        dict.fromkeys(each.note.path for each in links),
        message,
        evidence=[
            quote(note.path, link.line, f"[[{link.target}]]" + f" → {path}" * bool(path))
            for note, link, path, _ in links
        ],
        fixes=["relink"] * any(path and seen.editable(note) for note, _, path, _ in links),
        marks=targets,
        targets=targets,
        meant=meant,
        **facts,
    )


def _names_note(target: str) -> bool:
    """Whether a link's target is meant to be a note, and is neither a date nor a template's placeholder."""
    return not re.fullmatch(r"\d{4}(?:-W?\d\d?){0,2}|.*[{<].*", posixpath.basename(target))
