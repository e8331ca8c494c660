"""Running one hook. Each imports only what it needs: they stand between the user and the agent."""

import importlib
from functools import partial

from memwall.agents.hooks.protocol import CAP, EVENTS, envelope, read_call, size
from memwall.api.log import log
from memwall.api.memory import Memory
from memwall.system.errors import UsageError
from memwall.vault.root import PERSON


def agent_name(given: str | None) -> str:
    """Hooks and MCP always act as an agent, whatever they are told."""
    return given if given and given not in PERSON else "agent"


def run_hook(event: str, stdin: bytes, folder: str | None, now: str | None, agent: str | None) -> str:
    """What to print: one envelope, or nothing."""
    if event not in EVENTS:
        raise UsageError(f"There is no event `{event}`", f"Choose from {', '.join(EVENTS)}.")
    call = read_call(stdin)
    tell = partial(log, f"hook {event}")
    if call.stop_hook_active:
        tell("Nothing was done, since stop_hook_active says that a Stop hook has run in this turn already.")
        return ""
    with Memory(folder, now=now, agent=agent_name(agent), notify=tell) as memory:
        context: str = importlib.import_module(f"memwall.agents.hooks.{event.replace('-', '_')}").answer(memory, call)
    return envelope(event, context) if context and size(event, context) <= CAP else ""
