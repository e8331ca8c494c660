"""The answers that a person has given, read from the ledger."""

from collections import defaultdict
from collections.abc import Iterable

from memwall.audit.finding import Finding, finding_id, urgency
from memwall.catalog import Catalog, Note
from memwall.heat.events import Event

EVENT = "answer"


class PastAnswers:
    def __init__(self, catalog: Catalog) -> None:
        self._now = catalog.vault.now()
        self._given: dict[tuple[str, str], list[Event]] = defaultdict(list)
        for event in catalog.events(EVENT):
            self._given["id", str(event.data.get("finding"))].append(event)
            if event.path:  # which follows a rename, as an id does not
                self._given[str(event.data.get("kind")), event.path].append(event)

    def still_open(self, found: Iterable[Finding]) -> list[Finding]:
        """Those that wait for an answer, most urgent first."""
        return sorted(filter(self.is_open, found), key=urgency)

    def is_open(self, found: Finding) -> bool:
        """Whether the finding has evidence that no answer still in force covers."""
        standing = [event for event in self._about(found) if self._is_in_force(event)]
        return not standing or not {mark for event in standing for mark in _marks(event)}.issuperset(found.marks)

    def answered_for_files(self, kind: str, *notes: Note) -> bool:
        """Whether this was answered of the entries' files when those were read whole, and none has changed since."""
        given = self._given.get(("id", finding_id(kind, (note.file for note in notes))), ())
        changed = max(note.changed for note in notes)
        return any(note.entry for note in notes) and any(e.time >= changed and self._is_in_force(e) for e in given)

    def first_answered(self, found: Finding, after: float) -> float | None:
        """When some of this same evidence was first put off, if it has been since `after`."""
        put_off = [e for e in self._about(found) if e.data.get("answer") != "accept" and e.time > after]
        return min((event.time for event in put_off if not set(found.marks).isdisjoint(_marks(event))), default=None)

    def _about(self, found: Finding) -> list[Event]:
        keys = [("id", found.id), *((found.kind, path) for path in {*found.paths, *found.files})]
        return [event for key in keys for event in self._given.get(key, ())]

    def _is_in_force(self, event: Event) -> bool:
        """Whether an answer is still in force. A fix removes its finding, so `accept` lasts only for a proposal."""
        answer, until = event.data.get("answer"), event.data.get("until")
        if answer == "snooze":
            return isinstance(until, int | float) and self._now < until
        return answer == "dismiss" or event.data.get("kind") == "proposal"


def _marks(event: Event) -> list[str]:
    marks = event.data.get("marks")
    return list(map(str, marks)) if isinstance(marks, list) else []
