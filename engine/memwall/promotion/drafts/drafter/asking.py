"""A draft by the drafter: from the cache if it is there, and else by asking."""

from collections.abc import Callable, Sequence
from typing import Literal

from memwall.catalog import Catalog
from memwall.catalog.access import CHOSEN_AGENT
from memwall.promotion.drafts.draft import Draft, by_importance, chosen_cases, draft
from memwall.promotion.drafts.drafter import store
from memwall.promotion.drafts.drafter.answer import Answer, read_answer
from memwall.promotion.drafts.drafter.choice import Drafter
from memwall.promotion.drafts.drafter.process import CURE
from memwall.promotion.drafts.drafter.programs import answer_of
from memwall.promotion.drafts.drafter.request import ROOM, RULE_TOKENS, SMALL_ROOM, request_for, shown
from memwall.promotion.groups.sizes import rule_budget
from memwall.system.errors import MemwallError, from_os_error
from memwall.text.tokens import estimate_tokens
from memwall.vault import secrets

When = Literal["needed", "again", "ahead", "never"]
"""Ask if no answer is kept; even if one is; only within the day's allowance; or not at all."""


def ask_drafter(
    catalog: Catalog, paths: Sequence[str], drafter: Drafter, when: When, cancelled: Callable[[], bool]
) -> Draft | None:
    """None if it was not to be asked. It raises if the drafter fails, or prints a secret or too much."""
    cases = chosen_cases(catalog, paths)
    open_to_it = catalog.seen_by(CHOSEN_AGENT)
    room = SMALL_ROOM if drafter.name == "ollama" else ROOM
    sent = shown(open_to_it, by_importance(open_to_it.notes(case.path for case in cases)), room)
    if not sent and when in ("ahead", "never"):
        return None
    if not sent:
        raise MemwallError(f"Private cases, and those that hold a secret, are not sent to {drafter.name}")

    request = request_for(sent)
    kept = store.KeptAnswer(catalog.vault, drafter, request)
    answer = None if when == "again" else kept.read()
    if not answer and when != "never":
        with kept.claimed(cancelled):
            answer = None if when == "again" else kept.read()
            if not answer and (when != "ahead" or store.spend(drafter.ahead)):
                answer = _asked(drafter, request, cancelled)
                _check(catalog, drafter, answer, sum(case.tokens for case in cases))
                kept.write(answer)
    if not answer:
        return None

    held = {case.path for number, case in enumerate(sent, 1) if number not in answer.left_out}
    if not held and when in ("needed", "again"):
        raise MemwallError(f"{drafter.name} found no rule that these cases share")
    if not held:
        return None
    left_out = tuple(case.path for case in cases if case.path not in held)
    return Draft(answer.title or draft(catalog, paths).title, answer.text, rule_budget(cases), left_out, drafter.name)


def _asked(drafter: Drafter, request: str, cancelled: Callable[[], bool]) -> Answer:
    try:
        return read_answer(answer_of(drafter, request, cancelled))
    except OSError as error:
        raise from_os_error(error, f"run {drafter.name}") from error


def _check(catalog: Catalog, drafter: Drafter, answer: Answer, tokens: int) -> None:
    if not answer.text:
        raise MemwallError(f"{drafter.name} printed no rule", CURE)
    if secrets.scan(f"# {answer.title}\n{answer.text}", catalog.vault.config.allow_secrets):
        raise MemwallError(f"{drafter.name} printed something that looks like a secret")
    if estimate_tokens(answer.text) > max(tokens, 2 * RULE_TOKENS):
        raise MemwallError(f"{drafter.name} wrote more than the cases themselves hold")
