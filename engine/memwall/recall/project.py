"""The current project: the git repository of the working directory, and the notes that belong to it.

git's files are read directly, since starting git would take most of a hook's time.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.text.strings import caseless


class Checkout(NamedTuple):
    home: Path  # the main worktree, wherever the working directory is
    remotes: tuple[str, ...]  # as host/owner/name, origin first

    @property
    def address(self) -> str:
        return self.remotes[0] if self.remotes else caseless(self.home.as_posix())

    def fit(self, repo: str) -> int:
        """How exactly a note's `repo:` (a URL, a path, or the end of either) names it; 0 if it does not."""
        if repo.startswith(("/", "~")) and "\0" not in repo:
            repo = os.path.realpath(os.path.expanduser(repo))
        wanted = _address(repo)
        known = (*self.remotes, caseless(self.home.as_posix()))
        return len(wanted) if wanted and any(f"/{address}".endswith(f"/{wanted}") for address in known) else 0


class Project(NamedTuple):
    name: str  # what a new note's `project:` should say
    names: frozenset[str]  # every caseless `project:` that means it
    page: str  # the path of its project note, if it has one
    others: frozenset[str]  # the projects that are known to be someone else's work

    def owns(self, note: Note) -> bool:
        return note.path == self.page or caseless(note.project) in self.names

    def excludes(self, note: Note) -> bool:
        return not self.owns(note) and not self.others.isdisjoint(_names(note))


def current_project(catalog: Catalog, folder: str | None = None, notes: list[Note] | None = None) -> Project | None:
    """The project of `folder`, or of the working directory. Pass `notes` if they are at hand already."""
    checkout = find_checkout(folder)
    if checkout is None:
        return None
    notes = catalog.notes() if notes is None else notes
    pages = [note for note in notes if note.kind == "project"]
    repos = {path: found.repo for path, found in catalog.details(note.path for note in pages).items() if found.repo}
    fits = {path: checkout.fit(repo) for path, repo in repos.items()}
    best = max(fits.values(), default=0)
    ours = [note for note in pages if best and fits.get(note.path) == best]
    taken = _all_names(note for note in pages if note.path in repos and note not in ours)

    *_, owner, name = f"/{checkout.address}".split("/")
    if ours:
        names = _all_names(ours) | ({name, f"{owner}/{name}"} - taken)
    else:
        names = {name, f"{owner}/{name}", caseless(checkout.home.name)} - taken
        ours = [note for note in pages if note.path not in repos and not names.isdisjoint(_names(note))]
        names |= _all_names(ours)
    page = max(ours, key=lambda note: (note.awake, note.heat), default=None)
    declared = {caseless(note.project) for note in notes if note.project}
    # In a repository that no note knows, any project without a repository of its own may be the one at hand.
    others = (taken | declared if page or names & declared else taken) - names
    label = (page.project or page.title) if page else name if name in names else f"{owner}/{name}"
    return Project(label, frozenset(names), page.path if page else "", frozenset(others))


def find_checkout(folder: str | None = None) -> Checkout | None:
    try:
        here = Path(os.path.realpath(folder or os.getcwd()))
        top = next((parent for parent in (here, *here.parents) if os.path.exists(parent / ".git")), None)
        return _checkout(top) if top else None
    except (OSError, ValueError):
        return None


def _checkout(top: Path) -> Checkout:
    store = top / ".git"
    if store.is_file():  # a linked worktree, or a submodule
        store = top / _read(store).removeprefix("gitdir:").strip()
        if shared := _read(store / "commondir").strip():
            store = Path(os.path.realpath(store / shared))
            top = store.parent if store.name.startswith(".") else store.with_name(store.name.removesuffix(".git"))
    urls = re.findall(r'(?im)^\s*\[remote "([^"]*)"\][^\[]*?^\s*url\s*=\s*"?([^"\n]+)', _read(store / "config"))
    addresses = (_address(url) for _, url in sorted(urls, key=lambda remote: remote[0] != "origin"))
    return Checkout(top, tuple(filter(None, addresses)))


def _read(file: Path) -> str:
    return os.fsdecode(file.read_bytes()) if file.is_file() else ""


def _address(url: str) -> str:
    """A remote's URL as `host/a/b`, from `git@host:a/b.git` or `https://user:word@host:443/a/b/` alike."""
    bare = re.sub(r"^(?:[a-z+]+://)?(?:[^/]*@)?(?:www\.)?", "", caseless(url.strip()))
    bare = re.sub(r"^([^/:]+):(?:\d+/)?", r"\1/", bare) if "://" in url else bare.replace(":", "/", 1)
    return bare.strip("/").removesuffix(".git").strip("/")


def _names(note: Note) -> set[str]:
    """The names of a note's project. A project note also goes by its title and its file's name."""
    own = (note.title, note.path.rpartition("/")[2][:-3]) if note.kind == "project" else ()
    return {caseless(name) for name in (note.project, *own) if name}


def _all_names(notes: Iterable[Note]) -> set[str]:
    return {name for note in notes for name in _names(note)}
