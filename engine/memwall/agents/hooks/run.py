"""Running one hook: the host's call in, and what to print out."""

from functools import partial

from memwall.agents.hooks.protocol import CAP, EVENTS, Call, envelope, read_call, size
from memwall.api import Memory, UsageError, conversations
from memwall.api.log import log
from memwall.api.user import agent_name, is_drafting


def run_hook(event: str, stdin: bytes, folder: str | None, now: str | None, agent: str | None) -> str:
    """What to print: one envelope, or nothing."""
    if event not in EVENTS:
        raise UsageError(f"There is no event `{event}`", f"Choose from {', '.join(EVENTS)}.")
    if is_drafting():
        return ""
    call = read_call(stdin)
    tell = partial(log, f"hook {event}")
    with Memory(folder, now=now, agent=agent_name(agent), notify=tell) as memory:
        context = _context(memory, event, call)
    return envelope(event, context) if context and size(event, context) <= CAP else ""


def _context(memory: Memory, event: str, call: Call) -> str:
    def excess(text: str) -> float:
        return size(event, text) / CAP

    match event:
        case "session-start":
            forgot = call.source in ("clear", "compact")
            return conversations.start(memory, call.conversation, call.folder, forgot, excess)
        case "prompt":
            return conversations.prompt(memory, call.conversation, call.folder, call.prompt, excess)
        case "tool":
            from memwall.agents.hooks.touched import touched

            conversations.files_touched(memory, call.conversation, touched(call))
        case "stop":  # after another hook has made the agent go on, it comes again, and that is the real end
            conversations.end_turn(memory, call.conversation)
    return ""
