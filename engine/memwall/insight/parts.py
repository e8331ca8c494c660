"""A vault as a short list of parts: the folders and files that are each taken for one thing."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.vault.globs import file_glob, folder_glob, matches
from memwall.vault.kinds import KINDS, LAYERS, LIBRARY
from memwall.vault.layouts.projects import project_of
from memwall.vault.records import Reason

_MOSTLY = 0.9  # a folder with this share of one kind of memory is one part
_FEW = 3  # so many files beside folders are each a part of their own
_EXAMPLES = 3


class Part(NamedTuple):
    place: str  # a file, or a folder with its closing slash (empty for the whole vault), or a glob
    shape: str  # "file", "collection", "folder", "loose" (files beside a folder's folders) or "ignored"
    globs: tuple[str, ...]  # what stands for it in the config
    files: int
    kinds: tuple[tuple[str, int], ...] = ()  # of its memories, the commonest first
    why: tuple[str, str] = ("", "")  # the commonest reason for the first kind
    examples: tuple[str, ...] = ()  # titles
    private: int = 0  # files
    listed_private: bool = False  # by exactly these globs, so that it can be taken back
    fixed: int = 0  # files whose own header gives their kind, which no config overrides
    name: str = ""  # where one says more than its place: Claude Code's folders go by their projects

    @property
    def kind(self) -> str:
        return self.kinds[0][0] if self.kinds else ""

    @property
    def memories(self) -> int:
        return sum(count for _, count in self.kinds)


def parts_of(catalog: Catalog) -> list[Part]:
    """Collections first, then the other memory by layer, then the library, then what the config leaves out."""
    finder = _PartFinder(catalog)
    order = (*LAYERS, LIBRARY)

    def rank(part: Part) -> tuple[bool, int, bool, int, str]:
        layer, is_loaded = order.index(KINDS[part.kind].layer), bool(catalog.vault.config.layout.loaded(part.place))
        return part.shape != "collection", layer, not is_loaded, -part.memories, part.place

    return [*sorted(finder.parts(), key=rank), *_ignored(catalog)]


class _PartFinder:
    def __init__(self, catalog: Catalog) -> None:
        self._files = catalog.files()
        self._why = {path: details.why for path, details in catalog.details(n.path for n in self._files).items()}
        self._listed = set(catalog.vault.config.value("private", ()))
        self._layout = catalog.vault.config.layout
        self._memories: dict[str, list[Note]] = defaultdict(list)
        for note in catalog.notes():
            self._memories[note.file].append(note)

    def parts(self) -> Iterator[Part]:
        files = [note for note in self._files if self._memories[note.path]]
        apart = {note.path for note in files if note.entries or self._layout.loaded(note.path)}
        yield from (self._file(note) for note in files if note.path in apart)
        if others := [note for note in files if note.path not in apart]:
            yield from self._divided("", others)

    def _divided(self, folder: str, notes: list[Note]) -> Iterator[Part]:
        """`notes` all lie under `folder`."""
        inside: dict[str, list[Note]] = defaultdict(list)
        for note in notes:
            name, slash, _ = note.path[len(folder) :].partition("/")
            inside[name + slash if slash else ""].append(note)
        loose = inside.pop("", [])
        is_passage = len(inside) == 1 and not loose
        # A few files at the top are better shown by name than as the whole vault.
        is_one = (not inside or self._is_one_thing(notes)) if folder else not inside and len(notes) > 4 * _FEW
        if len(notes) == 1 and not inside:
            yield self._file(notes[0])
        elif is_one and not is_passage:
            yield self._part(folder, "folder", (folder_glob(folder) if folder else "*",), notes)
        else:
            for name, held in inside.items():
                yield from self._divided(folder + name, held)
            yield from self._loose(folder, loose)

    def _is_one_thing(self, notes: list[Note]) -> bool:
        def project(note: Note) -> str:
            return next((site.top for site in self._layout.over(note.path) if site.layout.names_project), "")

        (kind, _), count = Counter((note.kind, project(note)) for note in notes).most_common(1)[0]
        return count >= len(notes) * (1 if KINDS[kind].layer == LIBRARY else _MOSTLY)

    def _loose(self, folder: str, notes: list[Note]) -> Iterator[Part]:
        alike: dict[tuple[str, str], list[Note]] = defaultdict(list)
        for note in notes:
            alike[note.kind, self._why.get(note.path, ("",))[0]].append(note)
        for group in alike.values():
            if len(group) <= _FEW:
                yield from map(self._file, group)
            else:
                yield self._part(folder, "loose", tuple(file_glob(note.path) for note in group), group)

    def _file(self, note: Note) -> Part:
        return self._part(note.path, "collection" if note.entries else "file", (file_glob(note.path),), [note])

    def _part(self, place: str, shape: str, globs: tuple[str, ...], files: list[Note]) -> Part:
        memories = [memory for note in files for memory in self._memories[note.path]]
        kinds = tuple(Counter(memory.kind for memory in memories).most_common())
        whys = [self._why.get(note.path, ("none", "")) for note in files]
        usual = Counter(why for why, note in zip(whys, files, strict=True) if note.kind == kinds[0][0] or note.entries)
        newest = sorted(memories, key=lambda memory: (memory.kind != kinds[0][0], -memory.changed))[:_EXAMPLES]
        return Part(
            place,
            shape,
            globs,
            len(files),
            kinds,
            usual.most_common(1)[0][0],
            tuple(memory.title for memory in newest),
            private=sum(note.private for note in files),
            listed_private=self._listed.issuperset(globs),
            fixed=sum(code == "own" and ":" in evidence for code, evidence in whys),
            name=self._by_project(place),
        )

    def _by_project(self, place: str) -> str:
        for site in self._layout.over(place):
            if site.layout.names_project and site.top and (project := project_of(self._layout.root / site.top)):
                return f"{project}: {site.inside(place) or 'memory/'}"
        return ""


def _ignored(catalog: Catalog) -> Iterator[Part]:
    paths = [skipped.path for skipped in catalog.skipped if skipped.reason == Reason.IGNORED]
    for glob in catalog.vault.config.ignore:
        if held := [path for path in paths if matches(path, (glob,))]:
            names = tuple(map(posixpath.basename, held[:_EXAMPLES]))
            yield Part(glob.removeprefix("/").removesuffix("*") or glob, "ignored", (glob,), len(held), examples=names)
