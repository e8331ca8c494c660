"""Doctor's check of the drafter. It never runs one, since that could spend the user's quota."""

from collections.abc import Iterator
from shutil import which

from memwall.api.doctor.check import OK, WARNING, Check
from memwall.promotion.drafts.drafter.choice import configured_drafter, has_answered, installed_drafters
from memwall.promotion.drafts.drafter.store import spent_today
from memwall.vault.config import user_config


def drafter() -> Iterator[Check]:
    chosen, file = configured_drafter(), user_config().file
    found = " or ".join(each.name for each in installed_drafters())
    if chosen and not which(chosen.command[0]):
        message = f"{chosen.name} is not found, so rules are drafted without a language model"
        yield Check("drafter", WARNING, message, f"Install it, or change `drafter` in {file}.")
    elif chosen:
        ahead = f"{spent_today()} of {chosen.ahead} drafts made ahead today" if chosen.ahead else "never ahead of time"
        yield Check("drafter", OK, f"{chosen.name} drafts rules; {ahead}")
    elif has_answered():
        yield Check("drafter", OK, f"none, as `drafter` in {file} says")
    elif found:
        yield Check("drafter", OK, f"none yet; `memwall promote` and view 6 will ask whether {found} may draft rules")
    else:
        yield Check("drafter", OK, "none; with claude, codex or ollama installed, a language model could draft rules")
