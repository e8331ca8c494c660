"""Promotion in steps, for a front end that shows the plan before it is carried out."""

from collections.abc import Callable, Sequence

from memwall.api.memory import Memory
from memwall.catalog.filters import Filter
from memwall.catalog.gauges import status
from memwall.promotion import plans
from memwall.promotion.drafts.draft import Draft, is_promotable
from memwall.promotion.drafts.drafter.asking import When
from memwall.promotion.drafts.drafter.choice import Drafter
from memwall.promotion.drafts.drafter.conversation import task_for_agent
from memwall.promotion.groups import fits
from memwall.promotion.groups.find import Group, cases_to_group
from memwall.promotion.groups.fits import Fit
from memwall.promotion.groups.sizes import tokens_freed
from memwall.promotion.plans import GROUPS_AHEAD, Offer, Plan, fill_after
from memwall.promotion.rules import Promotion, titled
from memwall.writing import proposals

__all__ = [
    "GROUPS_AHEAD", "Draft", "Fit", "Group", "Offer", "Plan", "When", "fill_after",
    "is_promotable", "titled", "tokens_freed",
]  # fmt: skip
OPEN_CASES = Filter(kinds=("case",), states=("awake", "dormant"))
"""Where to search for a case to add to a group."""


def offers(memory: Memory) -> list[Offer]:
    return plans.offers(memory.catalog)


def count_cases(memory: Memory) -> int:
    """The cases that a group could take."""
    return cases_to_group(memory.catalog)


def later_cases(memory: Memory) -> list[Fit]:
    return fits.fits(memory.catalog)


def numbered_group(memory: Memory, number: int) -> tuple[str, ...]:
    return plans.numbered_group(memory.catalog, number)


def plan(
    memory: Memory,
    paths: Sequence[str],
    *,
    into: str = "",
    title: str = "",
    text: str | None = None,
    drafter: Drafter | None = None,
    when: When = "needed",
    cancelled: Callable[[], bool] = bool,
) -> Plan:
    """It writes nothing. A `drafter` that fails, or is `cancelled`, gives way to the cases' own sentences."""
    return plans.plan(
        memory.catalog, paths, into=into, title=title, text=text, drafter=drafter, when=when, cancelled=cancelled
    )


def draft_ahead(memory: Memory, drafter: Drafter) -> None:
    plans.draft_ahead(memory.catalog, drafter)


def drafting_task(memory: Memory, group: str = "") -> str:
    """What to ask a connected agent, so that it drafts rules and proposes them."""
    return task_for_agent(memory.catalog, group)


def fills(memory: Memory, planned: Plan) -> tuple[float, float]:
    """How full the procedural layer is now, and how full it would be."""
    gauge = status(memory.catalog).layers["procedural"]
    rule = memory.catalog.note(planned.into) if planned.into else None
    return gauge.fill, fill_after(gauge, memory.catalog.notes(planned.archived), planned.text, rule)


def carry_out(memory: Memory, planned: Plan) -> Promotion:
    return plans.carry_out(memory.catalog, planned)


def propose_rule(memory: Memory, title: str, text: str, paths: Sequence[str]) -> str:
    """An agent's way to promote: it returns the id of the finding that a person then answers."""
    return proposals.propose_rule(memory.catalog, title, text, paths)
