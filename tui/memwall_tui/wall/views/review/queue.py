"""The findings as the view lists them. An answered one goes at once, without waiting for the next audit."""

from collections.abc import Iterable, Sequence

from memwall.api.auditing import Finding
from memwall.api.snapshot import Event


class FindingQueue:
    def __init__(self) -> None:
        self._findings: Sequence[Finding] = ()
        self._unfolded: set[str] = set()
        self._answered: set[str] = set()
        self._hidden: set[tuple[str, tuple[str, ...]]] = set()
        self._last_undo = ""

    @property
    def items(self) -> list[Finding]:
        return [each for found in self.folded for each in (found.singles if found.id in self._unfolded else [found])]

    @property
    def folded(self) -> list[Finding]:
        """As the other views and `memwall audit` count them: a flood is one."""
        listed: list[Finding] = []
        for found in self._findings:
            left = tuple(each for each in found.singles if (each.id, each.marks) not in self._hidden)
            listed += [found._replace(members=left)] if len(left) > 1 else left
        return listed

    @property
    def answered(self) -> int:
        """Since the wall opened, less those that an undo has brought back."""
        return len(self._answered - {each.id for found in self.items for each in found.singles})

    def take(self, findings: Sequence[Finding] | None, events: Iterable[Event]) -> None:
        """An audit that began before an answer still lists its finding, so only an undo, or its going, unhides it."""
        self._findings = findings or ()
        undo = next((event.id for event in events if event.type == "retract"), self._last_undo)
        listed = {(each.id, each.marks) for found in self._findings for each in found.singles}
        self._hidden = self._hidden & listed if undo == self._last_undo else set()
        self._last_undo = undo

    def settle(self, answered: Sequence[Finding]) -> None:
        self._answered.update(found.id for found in answered)
        self._hidden.update((found.id, found.marks) for found in answered)

    def like(self, found: Finding) -> list[Finding]:
        return [each for item in self.items if item.kind == found.kind for each in item.singles]

    def unfold(self, flood: Finding) -> None:
        self._unfolded.add(flood.id)

    def is_unfolded(self, found: Finding) -> bool:
        return self._flood_of(found) in self._unfolded

    def fold(self, found: Finding) -> str:
        """Roll up again the flood that `found` is part of, and return its id."""
        self._unfolded.discard(flood := self._flood_of(found))
        return flood

    def _flood_of(self, found: Finding) -> str:
        floods = (each for each in self._findings if each.members)
        return next((each.id for each in floods if (each.kind, each.severity) == (found.kind, found.severity)), "")
