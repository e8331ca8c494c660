"""Which section of the brief each note has a claim to, and which notes have none."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from memwall.catalog import Note
from memwall.recall.brief.packing import Section
from memwall.recall.project import Project
from memwall.vault.kinds import LIBRARY


class Sections(NamedTuple):
    identity: Section
    relevant: Section
    pinned: Section
    project: Section
    loops: Section
    rest: Section
    strong: list[Note]  # those of `relevant` that are worth their full text

    @property
    def in_order(self) -> tuple[Section, ...]:
        return self[:6]

    def claim(self, note: Note, section: Section) -> str:
        if section is self.relevant:
            return f"a {'strong' if note in self.strong else 'weak'} hit for the query"
        if section is self.project:
            return "belongs to the current project"
        if section is self.rest:
            return f"heat {note.heat:.2f}, importance {note.importance}"
        return "an open loop" if section is self.loops else "pinned" if note.pinned else note.kind


def why_excluded(note: Note, overflow: Collection[str], is_asked_for: bool = False) -> str:
    """Why a note that the agent may read is in no brief; empty if it can be."""
    if not note.awake:
        return note.state
    if note.entry and note.kind == "daily" and not (note.pinned or is_asked_for):
        return "history, which is searched and not briefed"
    return f"among the coldest of the {note.layer} layer, which is full" if note.path in overflow else ""


def sections(notes: list[Note], project: Project | None, hits: dict[str, bool]) -> Sections:
    """Sort the notes into sections. `hits` tells whether each of a query's hits is strong, best first."""

    def ours(note: Note) -> bool:
        return project is not None and project.owns(note)

    def elsewhere(note: Note) -> bool:
        return project is not None and project.excludes(note)

    def take(heading: str, wanted: Callable[[Note], bool]) -> Section:
        taken = [note for note in left.values() if wanted(note)]
        for note in taken:
            del left[note.path]
        return Section(heading, taken)

    candidates = (note for note in notes if note.layer != LIBRARY or note.pinned or note.path in hits or ours(note))
    left = {note.path: note for note in sorted(candidates, key=lambda n: (not n.pinned, elsewhere(n), -_weight(n)))}
    identity = take("Identity", lambda note: note.kind == "identity")
    relevant = Section("Relevant to the task", [left.pop(path) for path in hits if path in left])
    pinned = take("Pinned notes and rules", lambda note: note.pinned or (note.kind == "rule" and not elsewhere(note)))
    current = take("This project", lambda note: ours(note) and note.kind != "daily")
    current.notes.sort(key=lambda note: (note.kind != "project", note.kind != "loop"))
    loops = take("Open loops", lambda note: note.kind == "loop" and not elsewhere(note))
    rest = Section("Other memories, warmest first", list(left.values()))
    return Sections(identity, relevant, pinned, current, loops, rest, [n for n in relevant.notes if hits[n.path]])


def _weight(note: Note) -> float:
    """Heat weighted by importance, which orders notes that are all still fresh. A lesson counts as one step more."""
    return float(note.heat * 2 ** ((note.importance + (note.kind == "case") - 3) / 4))
