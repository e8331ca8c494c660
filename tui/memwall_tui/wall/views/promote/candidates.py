"""What a person has made of each group so far: which cases are in, and the text of the rule."""

from collections.abc import Sequence

from memwall.api.promoting import Draft, Offer, Plan


class Candidate:
    """A rule to be. With `rule`, its cases would join one that exists."""

    def __init__(self, offer: Offer) -> None:
        self.label, self.paths, self.rule = offer.label, list(offer.paths), offer.rule
        self.out: set[str] = set()
        self.insisted: set[str] = set()  # to be archived, though the draft leaves them out
        self.drafted: Plan | None = None
        self.text = ""
        self.touched = False  # a person has been at work on it, so it outlasts a regrouping
        self.asked = False  # the drafter has been
        self.wants_own_words = False  # the person has gone back from the drafter's text

    @property
    def chosen(self) -> list[str]:
        return [path for path in self.paths if path not in self.out]

    @property
    def key(self) -> frozenset[str]:
        return frozenset(self.chosen)

    @property
    def is_by_drafter(self) -> bool:
        return bool(self.draft and self.draft.drafter)

    @property
    def left_out(self) -> list[str]:
        """The chosen cases whose lesson the draft does not hold, and which so stay awake."""
        missed = self.drafted.left_out if self.drafted else ()
        if self.drafted and self.is_by_drafter and not self.edited:  # it has not seen those that were added since
            missed += tuple(self.key.difference(self.drafted.cases))
        return [path for path in self.chosen if path in missed and path not in self.insisted]

    @property
    def draft(self) -> Draft | None:
        return self.drafted.draft if self.drafted else None

    @property
    def edited(self) -> bool:
        return self.text != (self.drafted.markdown if self.drafted else "")

    @property
    def plan(self) -> Plan:
        """What confirming would write."""
        drafted = self.drafted or Plan((), self.rule, self.label, "")
        return drafted.reworded(self.text)._replace(cases=tuple(self.chosen), left_out=tuple(self.left_out))

    def take(self, drafted: Plan, text_then: str) -> None:
        """Unless the person has changed the cases, or the text, since the draft was asked for."""
        if set(drafted.cases) == set(self.chosen) and (self.text == text_then or not self.edited):
            self.drafted, self.text = drafted, drafted.markdown


def carried_over(old: Sequence[Candidate], new: Sequence[Candidate], promotable: set[str]) -> list[Candidate]:
    """The new candidates, but a person's work takes the place of the one that shares most of its cases."""
    candidates = list(new)
    for candidate in (candidate for candidate in old if candidate.touched):
        candidate.paths = [path for path in candidate.paths if path in promotable]
        own = set(candidate.paths)
        rivals = [other for other in candidates if other.rule == candidate.rule and not other.touched]
        twin = max(rivals, key=lambda other: len(own.intersection(other.paths)), default=None)
        if twin and len(own.intersection(twin.paths)) * 2 > len(twin.paths):
            arrivals = [path for path in twin.paths if path not in own]
            candidate.paths += arrivals
            candidate.out.update(arrivals)  # the draft does not cover them
            candidates[candidates.index(twin)] = candidate
        elif candidate.chosen:
            candidates.append(candidate)
    return candidates
