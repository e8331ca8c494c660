"""Where a new note goes and what it is called: in the folder and the style that this vault already uses."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date
from functools import cache
from itertools import count

from memwall.catalog import Catalog, Note
from memwall.catalog.access import git_ignored
from memwall.system.errors import MemwallError
from memwall.text.dates import date_in_name, day_of
from memwall.text.strings import caseless, nfc, one_line
from memwall.vault.classify import by_place
from memwall.vault.journals import log_for
from memwall.vault.kinds import KINDS, kind_of_folder, plain_name
from memwall.vault.links import wikilink
from memwall.vault.root import Vault
from memwall.vault.walk import why_not_a_note
from memwall.writing.homes import is_anothers, layout_homes

_NAMES = {
    "en": "identity|rules|decisions|workflows|skills|cases|projects|loops|daily|notes",
    "zh": "用户记忆|规则|决策|工作流|技能|案例|项目|未闭环|日记|笔记",
    "vi": "danh tính|quy tắc|quyết định|quy trình|kỹ năng|tình huống|dự án|việc cần làm|nhật ký|ghi chú",
}
FOLDERS = {language: dict(zip(KINDS, names.split("|"), strict=True)) for language, names in _NAMES.items()}

_LIBRARY_FOLDERS = {"notes", "note", "inbox", "笔记", "收件箱", "ghi chú"}
_LONGEST_NAME = 160  # in bytes; file systems allow 255, and sync tools add to a name
_DEEPEST_SEARCH = 3
# What Windows, or an Obsidian link, cannot hold in a name.
_UNSAFE = r'[\\/:*?"<>|#^\[\]`]'
_DEVICES = r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)"


class FreePaths:
    """Paths for new notes, none of them in use or given twice. Use it inside the action that creates the notes."""

    def __init__(self, catalog: Catalog) -> None:
        vault, notes = catalog.vault, catalog.files()
        self._folder_for = cache(lambda kind, project: folder_for(vault, kind, notes, project))
        self._prefers_slugs = cache(lambda folder: _prefers_slugs(notes, folder))
        self._used = cache(lambda folder: _used(vault, folder))
        self._unused = cache(lambda folder, name: _unused(vault, folder, name, self._used(folder)))

    def take(self, kind: str, title: str, folder: str | None = None, project: str = "") -> str:
        folder, name = self._folder_for(kind, project) if folder is None else folder, file_name(title)
        if self._prefers_slugs(folder):
            name = "-".join(re.findall(r"[\w.+]+", name.lower().replace("'", ""))).strip(".") or name
        return next(self._unused(folder, name))


def free_path(catalog: Catalog, kind: str, title: str, folder: str | None = None) -> str:
    return FreePaths(catalog).take(kind, title, folder)


def private_folder(vault: Vault, sources: Collection[Note]) -> str | None:
    """The private or git-ignored folder in which a note made from these has to stay, if there is one."""
    beside = [posixpath.join(posixpath.dirname(n.path), "a.md") for n in sources if n.private or len(sources) == 1]
    ignored = git_ignored(vault, beside)
    return next((posixpath.dirname(path) for path in beside if path in ignored or vault.config.is_private(path)), None)


def links_from(vault: Vault, path: str, *targets: str) -> list[str]:
    """Links for the header of the note at `path`. A note that is committed names none that git ignores."""
    ignored = git_ignored(vault, [path, *targets])
    return [wikilink(target) for target in targets if path in ignored or target not in ignored]


def link_from(vault: Vault, path: str, target: str) -> str | None:
    return next(iter(links_from(vault, path, target)), None)


def file_name(title: str) -> str:
    """`title` as a file's name, without its ending: in its own script, and never a way out of its folder."""
    name = one_line(re.sub(_UNSAFE, " ", re.sub(r"\.{2,}|…", " ", nfc(title))))
    name = name.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(" .-~")
    return f"Note {name}".strip() if not name or re.match(_DEVICES, name) else name


def todays_log(catalog: Catalog) -> str:
    """The path of today's log, which may not be there yet."""
    vault, today = catalog.vault, day_of(catalog.vault.now())
    notes = [note for note in catalog.files() if note.state != "archived"]
    for journal in vault.config.editors.journals:
        paths = {note.path for note in notes}
        path = log_for(date.fromisoformat(today), journal, paths, vault.config.language)
        if path in paths or (_is_fit(vault, path) and not os.path.lexists(vault.root / path)):
            return path
    logs = sorted((day, note.path) for note in notes if note.kind == "daily" and (day := _day_named(note.path)))
    hosts = [folder for site, folder in layout_homes(vault, "daily", [], "") if "daily" in site.layout.homes]
    logs = [(day, path) for day, path in logs if day <= today and not is_anothers(vault, path, "")]
    logs = [(day, path) for day, path in logs if not hosts or posixpath.dirname(path) in hosts]  # where it reads them
    if not logs:
        return next(_unused(vault, folder_for(vault, "daily", notes), today))
    day, latest = logs[-1]
    if day == today:
        return latest
    moved_on = {day[:4]: today[:4], day[:7]: today[:7], day[5:7]: today[5:7]}
    return next(_unused(vault, "/".join(moved_on.get(part, part) for part in latest.split("/")[:-1]), today))


def folder_for(vault: Vault, kind: str, notes: list[Note], project: str = "") -> str:
    """Where most notes of this kind are, else where the config, the layout or a folder's name says, else a new one."""
    default = FOLDERS[vault.config.language][kind]
    for folder in _candidates(vault, kind, notes, default, project):
        if _is_fit(vault, path := posixpath.join(folder, "a.md")) and not is_anothers(vault, path, project):
            return folder
    return default


def _is_fit(vault: Vault, path: str) -> bool:
    """Whether a file here would be a note, where it seems to be, and open to agents."""
    is_real = os.path.realpath(vault.root / path) == os.path.normpath(vault.root / path)
    return is_real and not why_not_a_note(vault, path) and not vault.config.is_private(path)


def _candidates(vault: Vault, kind: str, notes: list[Note], default: str, project: str) -> Iterator[str]:
    kept = [note.path for note in notes if note.kind == kind and note.state != "archived" and not note.private]
    homes = [home for home, _ in Counter(_home(posixpath.dirname(path), kind) for path in kept).most_common()]
    yield from (home for home in homes if _is_named_for(posixpath.basename(home), kind))
    for glob, named in vault.config.folders.items():
        folder = re.sub(r"(?:/\*+)*(?:\.md)?/?$", "", glob).removeprefix("./").lstrip("/")
        if named == kind and not re.search(r"[*?\[]|\.md$", folder) and ".." not in folder.split("/"):
            yield from [folder] if by_place(f"{folder}/a.md", vault.config).kind == kind else []
    laid_out = layout_homes(vault, kind, notes, default)
    yield from (folder for site, folder in laid_out if not site.top or (project and site.layout.names_project))
    named_so = (folder for folder in _folders(vault) if _is_named_for(posixpath.basename(folder), kind))
    yield from (folder for folder in named_so if not any(site.top.startswith(f"{folder}/") for site, _ in laid_out))
    yield from (folder for _, folder in laid_out)
    if kind != "note":  # the library is everywhere else, so its biggest folder is no better than another
        yield from filter(None, homes)
    yield from (default, f"memory/{default}", "")


def _home(folder: str, kind: str) -> str:
    """`agent/cases/docker` is part of `agent/cases`."""
    parts = folder.split("/")
    depth = next((depth for depth, part in enumerate(parts, 1) if _is_named_for(part, kind)), len(parts))
    return "/".join(parts[:depth])


def _is_named_for(name: str, kind: str) -> bool:
    return plain_name(name) in _LIBRARY_FOLDERS if kind == "note" else kind_of_folder(name) == kind


def _folders(vault: Vault) -> Iterator[str]:
    """The vault's upper folders, empty ones too, the shallowest first."""
    level = [""]
    for _ in range(_DEEPEST_SEARCH):
        inside = ((parent, next(os.walk(vault.root / parent), ("", [], []))[1]) for parent in level)
        level = [posixpath.join(parent, name) for parent, names in inside for name in sorted(names)]
        level = [folder for folder in level if not why_not_a_note(vault, f"{folder}/a.md")]
        level = [folder for folder in level if not os.path.islink(vault.root / folder)]
        yield from level


def _prefers_slugs(notes: list[Note], folder: str) -> bool:
    names = [posixpath.basename(note.path) for note in notes if posixpath.dirname(note.path) == folder]
    return sum("-" in name and " " not in name and name.islower() for name in names) > len(names) / 2


def _used(vault: Vault, folder: str) -> set[str]:
    """Names that differ only in case are one file on many disks, so they count as taken."""
    place = vault.locate(folder)
    return {caseless(posixpath.join(folder, entry)) for entry in (os.listdir(place) if place.is_dir() else [])}


def _unused(vault: Vault, folder: str, name: str, used: set[str] | None = None) -> Iterator[str]:
    """The name, then the name with each next number. What is given out joins `used`."""
    used = _used(vault, folder) if used is None else used
    if why_not_a_note(vault, posixpath.join(folder, f"{name}.md")):
        name = "Note " + " ".join(re.findall(r"[^\W_]+", name))
    gap = " " if " " in name or not name.islower() else "-"
    paths = (posixpath.join(folder, f"{name}{gap}{number}.md" if number > 1 else f"{name}.md") for number in count(1))
    for path in (path for path in paths if caseless(path) not in used):
        if why := why_not_a_note(vault, path):
            cause = f"{path} would not be read as a note ({why})"
            raise MemwallError(cause, "Give it another title, or change `ignore`.")
        used.add(caseless(path))
        yield path


def _day_named(path: str) -> str:
    """The day of a log that is named by its date alone, or with the number that makes the name free."""
    stem = posixpath.basename(path)[:-3]
    named = date_in_name(stem) if re.fullmatch(r"\d{4}\D?\d\d?\D?\d\d?日?(?: \d\d?)?", stem) else None
    return day_of(named[0]) if named else ""
