"""Which entry is which. An entry keeps its id through rewording and moving, and every clone gives it the same one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from memwall.catalog.dating import Dates
from memwall.heat.warmth import GONE
from memwall.text.addresses import address, split_address
from memwall.text.likeness import pair_up, sketch
from memwall.text.strings import digest

ID_LENGTH = 8


class Sighting(NamedTuple):
    """An entry as a file has it now, or as the catalog or the ledger last had it."""

    file: str
    prose_hash: str
    likeness: str
    id: str = ""  # empty for one that is yet to be recognised
    dates: Dates | None = None  # None unless the catalog had it
    after: str | None = None  # the id of the last unchanged entry above it, where that is known

    @property
    def key(self) -> str:
        return address(self.file, self.id)

    @property
    def place(self) -> str:
        return self.likeness.partition(":")[0]

    @property
    def sketch(self) -> str:
        return self.likeness.partition(":")[2]


def likeness(text: str, headings: Sequence[str]) -> str:
    """Its headings tell apart two entries of the same words."""
    return f"{digest(*headings)[:4]}:{sketch(text)}"


def sighting_at(key: str, prose_hash: str, like: str, dates: Dates | None = None) -> Sighting:
    file, entry = split_address(key)
    return Sighting(file, prose_hash, like, entry, dates)


def recognise(
    arrivals: Sequence[Sighting],
    left: Sequence[Sighting],
    remembered: Sequence[Sighting],
    unchanged: Mapping[str, Sequence[str]],
) -> dict[int, Sighting]:
    """For each arrival that is an old entry, what it was. The surest signs are tried first.

    `left` were in the catalog until now, and `remembered` went earlier or are known only to the ledger. `unchanged`
    has, for each file that the catalog knew as a collection, the likenesses of some entries that stayed.
    """
    found: dict[int, Sighting] = {}

    def free(candidates: Iterable[Sighting]) -> list[Sighting]:
        taken = {old.key for old in found.values()}
        return [old for old in candidates if old.key not in taken]

    signs: list[Callable[[Sighting], Hashable]] = [
        lambda entry: (entry.file, entry.prose_hash, entry.place),
        lambda entry: (entry.file, entry.prose_hash),
        lambda entry: entry.prose_hash,
    ]
    for sign in signs:
        by_sign = defaultdict(list)
        for old in free([*left, *sorted(remembered, key=lambda old: (old.likeness == GONE, seniority(old)))]):
            by_sign[sign(old)].append(old)
        taken = set()
        for at, arrival in enumerate(arrivals):
            waiting = by_sign[sign(arrival)] if at not in found else []
            while waiting and at not in found:
                if (old := waiting.pop(0)).key not in taken:
                    found[at] = old
                    taken.add(old.key)

    def pair(candidates: Iterable[Sighting], file: str | None) -> None:
        olds = {old: old.sketch for old in free(candidates) if file in (None, old.file)}
        news = {at: new.sketch for at, new in enumerate(arrivals) if at not in found and file in (None, new.file)}
        others = (like.partition(":")[2] for name in unchanged if file in (None, name) for like in unchanged[name])
        pairs = pair_up(olds, news, others, lambda old, at: _stands_where(arrivals[at], old))
        found.update({at: old for at, old in pairs.items() if file or old.file != arrivals[at].file})

    for file in dict.fromkeys(arrival.file for arrival in arrivals):
        pair(left if file in unchanged else (old for old in remembered if old.dates is None), file)
    pair(left, None)
    return found


def seniority(entry: Sighting) -> tuple[bool, str]:
    """Of two ids for one text, the lower stands. One that the text itself gives was given without knowing its past."""
    return entry.id.startswith(entry.prose_hash[:ID_LENGTH]), entry.id


def free_id(wanted: str, file: str, *taken: Collection[str], start: int = 1) -> str:
    """`wanted`, or else the first of its numbered forms whose address is not taken. Those before `start` all are."""
    forms = (wanted if number == 1 else f"{wanted[:ID_LENGTH]}-{number}" for number in count(start))
    return next(form for form in forms if not any(address(file, form) in some for some in taken))


def _stands_where(arrival: Sighting, old: Sighting) -> bool:
    return (arrival.file, arrival.after, arrival.place) == (old.file, old.after, old.place)
