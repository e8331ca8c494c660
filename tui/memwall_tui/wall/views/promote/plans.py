"""What a person has made of each group so far: which cases are in, and the text of the rule."""

from collections.abc import Sequence

from memwall.catalog import Catalog
from memwall.promotion import rules as promotion
from memwall.promotion.drafts.draft import Draft, draft, draft_addition
from memwall.promotion.groups.find import groups
from memwall.promotion.groups.fits import fits


class Plan:
    """A rule to be. With `rule`, its cases would join one that exists."""

    def __init__(self, label: str, paths: Sequence[str], rule: str = "") -> None:
        self.label, self.rule = label, rule
        self.paths = list(paths)
        self.out: set[str] = set()
        self.draft: Draft | None = None
        self.text = ""
        self.touched = False  # a person has been at work on it, so it outlasts a regrouping
        self.asked = False  # the drafter has been
        self.waiting_for = ""

    @property
    def chosen(self) -> list[str]:
        return [path for path in self.paths if path not in self.out]

    @property
    def edited(self) -> bool:
        return self.text != self._written(self.draft)

    @property
    def wording(self) -> tuple[str, str]:
        """The title and the text that confirming would write."""
        if self.rule:
            return self.label, self.text.strip()
        title, text = promotion.titled("", self.text)
        return title or (self.draft.title if self.draft else self.label), text

    def take(self, drafted: Draft) -> None:
        self.draft, self.text = drafted, self._written(drafted)

    def drafted(self, catalog: Catalog, paths: Sequence[str]) -> Draft:
        return draft_addition(catalog, self.rule, paths) if self.rule else draft(catalog, paths)

    def _written(self, drafted: Draft | None) -> str:
        if drafted is None:
            return ""
        return drafted.text if self.rule else f"# {drafted.title}\n\n{drafted.text}"


def read_plans(catalog: Catalog) -> list[Plan]:
    offers = fits(catalog)
    titles = {note.path: note.title for note in catalog.notes(fit.rule for fit in offers)}
    return [
        *(Plan(group.label, group.paths) for group in groups(catalog)),
        *(Plan(titles.get(fit.rule, fit.rule), fit.cases, fit.rule) for fit in offers),
    ]


def carried_over(old: Sequence[Plan], new: Sequence[Plan], promotable: set[str]) -> list[Plan]:
    """The new plans, but a person's work takes the place of the one that shares most of its cases."""
    plans = list(new)
    for plan in (plan for plan in old if plan.touched):
        plan.paths = [path for path in plan.paths if path in promotable]
        own = set(plan.paths)
        rivals = [other for other in plans if other.rule == plan.rule and not other.touched]
        twin = max(rivals, key=lambda other: len(own.intersection(other.paths)), default=None)
        if twin and len(own.intersection(twin.paths)) * 2 > len(twin.paths):
            arrivals = [path for path in twin.paths if path not in own]
            plan.paths += arrivals
            plan.out.update(arrivals)  # the draft does not cover them
            plans[plans.index(twin)] = plan
        elif plan.chosen:
            plans.append(plan)
    return plans
