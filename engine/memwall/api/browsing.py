"""Looking through notes, which warms none of them: a list to choose from, their text, and their links."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from memwall.api.memory import Memory
from memwall.api.snapshot import Snapshot
from memwall.catalog import Catalog, Note
from memwall.catalog.filters import Filter, ordered
from memwall.search.results import Hit
from memwall.text.terms import fold


class Links(NamedTuple):
    """`outward` has each link's target as written, and the path that it leads to, if any."""

    outward: Sequence[tuple[str, str | None]] = ()
    inward: Sequence[str] = ()


class About(NamedTuple):
    tags: Sequence[str] = ()
    why: tuple[str, str] = ("none", "")  # what gave it its kind: a code, and the key, glob, name or heading that did
    headings: Sequence[str] = ()  # those above an entry
    taught: Sequence[str] = ()  # the parts that are marked as its lesson, as Markdown


class LinkGraph:
    """Who links to whom, worked out once for each revision of the vault."""

    def __init__(self) -> None:
        self._built_for: object = None
        self._outward: dict[str, list[tuple[str, str | None]]] = {}
        self._inward: dict[str, list[str]] = {}

    def around(self, memory: Memory, path: str) -> Links:
        if self._built_for != (version := (memory.catalog.revision(), memory.vault.as_at)):
            self._build(memory.catalog)
            self._built_for = version
        return Links(self._outward.get(path, ()), self._inward.get(path, ()))

    def _build(self, catalog: Catalog) -> None:
        resolver, outward, inward = catalog.resolver(), {}, defaultdict(list)
        firsts = {note.file: note.path for note in reversed(catalog.notes())}  # a link to a collection leads to its top
        for path, details in catalog.details().items():
            pairs = [(link.target, resolver.resolve(link.target, path)) for link in details.links]
            named = filter(None, (*details.sources, details.promoted_to, details.superseded_by))
            pairs += [(target, end) for target in named if (end := resolver.resolve(target, path))]
            pairs = [(target, firsts.get(end or "", end)) for target, end in pairs]
            outward[path] = list({end or target: (target, end) for target, end in pairs if end != path}.values())
            for _, end in outward[path]:
                if end:
                    inward[end].append(path)
        self._outward, self._inward = outward, dict(inward)


def listed(
    snapshot: Snapshot, only: Filter, order: str, reverse: bool, typed: str = "", hits: Sequence[Hit] = ()
) -> list[Note]:
    """While searching: strong hits, then names that hold what was `typed` (it may be half a word), then weak hits."""
    notes = only.apply(snapshot.memory.catalog, snapshot.notes)
    if not typed:
        return ordered(notes, order, reverse)
    parts = fold(typed).split()
    named = [note for note in notes if all(part in _folded(note.title, note.path) for part in parts)]
    allowed, by_name = {note.path: note for note in notes}, [note.path for note in ordered(named, order, reverse)]
    is_named = set(by_name)
    first = [hit.address for hit in hits if hit.strong or hit.address in is_named]
    return [
        allowed[path] for path in dict.fromkeys([*first, *by_name, *(hit.address for hit in hits)]) if path in allowed
    ]


def folders(notes: Iterable[Note]) -> dict[str, int]:
    """Each folder, with the notes anywhere under it. The vault itself is `.`."""
    counts: Counter[str] = Counter()
    for folder, count in Counter(note.file.rpartition("/")[0] for note in notes).items():
        counts.update({str(above): count for above in (PurePosixPath(folder), *PurePosixPath(folder).parents)})
    return dict(sorted(counts.items()))


def body_of(memory: Memory, *paths: str) -> str:
    """The text of the notes, one after another, with any secret masked. Those that are gone are passed over."""
    return "\n\n".join(text.body.strip("\n") for text in memory.catalog.texts(paths).values())


def about(memory: Memory, path: str) -> About:
    details = memory.catalog.details([path]).values()
    found = (About(each.tags, each.why, each.headings, each.taught) for each in details)
    return next(found, About())


def record_opened_hit(memory: Memory, path: str) -> None:
    """Opening what a search found is the one step of browsing that counts as a use."""
    memory.catalog.use([path], "search")


@lru_cache(50_000)
def _folded(title: str, path: str) -> str:
    return fold(f"{title} {path}")
