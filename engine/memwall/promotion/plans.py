"""A promotion from start to end: what is on offer, the plan for one rule, and carrying that plan out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.gauges import Gauge
from memwall.catalog.weights import load, recalled
from memwall.promotion import rules
from memwall.promotion.drafts.draft import Draft, chosen_cases, draft, draft_addition
from memwall.promotion.drafts.drafter.asking import When, ask_drafter
from memwall.promotion.drafts.drafter.choice import Drafter
from memwall.promotion.groups.find import groups
from memwall.promotion.groups.fits import fits
from memwall.system.errors import MemwallError, UsageError
from memwall.text.strings import counted
from memwall.text.tokens import estimate_tokens

GROUPS_AHEAD = 3


class Offer(NamedTuple):
    """Cases that could become a rule or, with `rule`, join one."""

    label: str
    paths: tuple[str, ...]
    rule: str = ""


class Plan(NamedTuple):
    """What a promotion would write. `draft` is None where a person gave the text of a new rule."""

    cases: tuple[str, ...]
    into: str  # the rule that they join; empty for a new one
    title: str
    text: str
    draft: Draft | None = None
    drafter_failed: str = ""  # why the draft is made of the cases' own sentences instead
    left_out: tuple[str, ...] = ()  # those of the cases whose lesson the text does not hold
    archives_all: bool = False  # the person wants those archived too

    @property
    def archived(self) -> tuple[str, ...]:
        return tuple(path for path in self.cases if self.archives_all or path not in self.left_out)

    @property
    def markdown(self) -> str:
        """The plan as a person reads and edits it."""
        return self.text if self.into else f"# {self.title}\n\n{self.text}"

    def reworded(self, markdown: str) -> "Plan":
        """The plan after such an edit. A new rule keeps its title unless the edit opens with another."""
        title, text = ("", markdown.strip()) if self.into else rules.titled("", markdown)
        return self._replace(title=title or self.title, text=text)


def offers(catalog: Catalog) -> list[Offer]:
    """The groups, then the later cases that fit a rule."""
    later = fits(catalog)
    titles = {note.path: note.title for note in catalog.notes(fit.rule for fit in later)}
    return [
        *(Offer(group.label, group.paths) for group in groups(catalog)),
        *(Offer(titles.get(fit.rule, fit.rule), fit.cases, fit.rule) for fit in later),
    ]


def numbered_group(catalog: Catalog, number: int) -> tuple[str, ...]:
    """The cases of a group, counted from 1 as `memwall groups` lists them."""
    found = groups(catalog)
    if not 1 <= number <= len(found):
        raise UsageError(f"There is no group {number}", f"`memwall groups` lists {counted(len(found), 'group')}.")
    return found[number - 1].paths


def plan(
    catalog: Catalog,
    paths: Sequence[str],
    *,
    into: str = "",
    title: str = "",
    text: str | None = None,
    drafter: Drafter | None = None,
    when: When = "needed",
    cancelled: Callable[[], bool] = bool,
) -> Plan:
    """Draft whatever is not given: by the `drafter`, or failing that from the cases' own sentences."""
    rules.require_promoter(catalog)
    if into and title:
        raise UsageError("--title names a new rule, and --into an existing one", "Give only one of them.")
    cases = tuple(case.path for case in chosen_cases(catalog, paths))
    if into:
        addition = draft_addition(catalog, into, cases)
        planned = Plan(cases, into, addition.title, addition.text, addition, left_out=addition.left_out)
        return planned if text is None else planned._replace(text=text, left_out=())
    if text is not None:
        title, text = rules.titled(title, text)
        if not text:
            raise UsageError("The rule's text is empty", "Give one, or leave --text out to have it drafted.")
        return Plan(cases, "", title or draft(catalog, cases).title, text)
    drafted, failure = None, ""
    try:
        drafted = drafter and ask_drafter(catalog, cases, drafter, when, cancelled)
    except MemwallError as error:
        failure = f"{str(error).rstrip('.')}."
    drafted = drafted or draft(catalog, cases)
    return Plan(cases, "", title or drafted.title, drafted.text, drafted, failure, drafted.left_out)


def draft_ahead(catalog: Catalog, drafter: Drafter) -> None:
    """Have the first groups drafted into the cache. It stops at a failure, which the next one asked for will show."""
    with suppress(MemwallError):
        for group in groups(catalog)[:GROUPS_AHEAD]:
            ask_drafter(catalog, group.paths, drafter, "ahead", bool)


def carry_out(catalog: Catalog, planned: Plan) -> rules.Promotion:
    if not planned.archived:
        raise MemwallError("The draft holds the lesson of none of these cases", "Write the rule's text yourself.")
    if planned.into:
        done = rules.add_to_rule(catalog, planned.into, planned.archived, planned.text)
    else:
        done = rules.promote(catalog, planned.archived, planned.title, planned.text)
    return done._replace(left_out=planned.left_out)


def fill_after(gauge: Gauge, cases: Sequence[Note], text: str, rule: Note | None = None) -> float:
    """How full the procedural layer would be with `text` in place of these cases, in a new rule or in `rule`."""
    grown = recalled(estimate_tokens(text) + (rule.tokens if rule else 0))
    return (gauge.tokens - load([*cases, rule] if rule else cases) + grown) / gauge.capacity
