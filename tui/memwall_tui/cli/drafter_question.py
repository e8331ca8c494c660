"""Asking, once, whether cases may be sent to a language model that is on the machine."""

import sys

from memwall.api import Memory, MemwallError, drafters
from memwall.api.drafters import Drafter
from memwall.api.user import user_config
from memwall_tui.cli import output


def ask_once(memory: Memory) -> Drafter | None:
    """The one that the person agrees to. Nothing is asked without a terminal, or once they have answered."""
    has_person = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if not has_person or drafters.has_answered() or not (found := drafters.installed_drafters()):
        return None
    first, others = found[0], [each.name for each in found[1:]]
    output.notice(_terms(found))
    instead = f", or {' or '.join(others)}" if others else ""
    said = output.answer_to(f"Send cases to {first.name}? [y/N{instead}]")
    chosen = {"y": first, "yes": first, **{each.name: each for each in found}}.get(said or "")
    if not chosen and said not in ("", "n", "no"):
        output.notice("Nothing is sent. You will be asked again.")
        return None
    try:
        drafters.save_answer(memory, chosen)
    except MemwallError as error:
        output.notice(f"Your answer holds only for now. {error}")
    return chosen


def _terms(found: list[Drafter]) -> str:
    lines = ["A language model can sum cases up in one sentence and a short checklist. On this machine:"]
    lines += [f"  {each.name:<7} {_destination(each)}" for each in found]
    lines.append(f"It gets a group's cases, up to {drafters.ROOM:,} tokens of them. Private cases are never sent.")
    if found[0].ahead:
        lines.append(f"So that you need not wait, the wall may also ask it for up to {found[0].ahead} drafts a day.")
    return "\n".join([*lines, f"Your answer is kept as `drafter` in {user_config().file}."])


def _destination(drafter: Drafter) -> str:
    if drafter.maker:
        return f"sends them to {drafter.maker}, or the provider that you set it up with, on your quota"
    return f"sends them to the Ollama server at {drafter.server}" if drafter.server else "keeps them on this machine"
