"""Running one hook: the host's call in, and what to print out."""

import os
from functools import partial

from memwall.agents.hooks.protocol import CAP, EVENTS, Call, envelope, read_call, size
from memwall.api import Memory, UsageError, conversations
from memwall.api.log import log, logged
from memwall.api.user import agent_name, is_drafting


def run_hook(event: str, stdin: bytes, folder: str | None, now: str | None, agent: str | None) -> str:
    """What to print: one envelope, or nothing."""
    if event not in EVENTS:
        raise UsageError(f"There is no event `{event}`", f"Choose from {', '.join(EVENTS)}.")
    if is_drafting():
        return ""
    call = read_call(stdin)

    def open_memory() -> Memory:
        return Memory(folder, now=now, agent=agent_name(agent), notify=partial(log, f"hook {event}"))

    def excess(text: str) -> float:
        return size(event, text, call.failed) / CAP

    if event == "before":
        from memwall.api import acts

        act = acts.Act(*_intended(call))
        if now is None and not acts.may_matter(folder, act):
            return ""
        with open_memory() as memory:
            context = acts.before(memory, call.context, call.folder, act, excess)
    else:
        with open_memory() as memory:
            context = _context(memory, event, call, excess)
    return envelope(event, context, call.failed) if context and excess(context) <= 1 else ""


def _context(memory: Memory, event: str, call: Call, excess: conversations.Excess) -> str:
    match event:
        case "session-start":
            forgot = call.source in ("clear", "compact")
            return conversations.start(memory, call.conversation, call.folder, forgot, excess)
        case "prompt" if not call.subagent:  # whose prompt the main agent wrote, and no person
            return conversations.prompt(memory, call.conversation, call.folder, call.prompt, excess)
        case "tool":
            return _after_tool(memory, call, excess)
        case "stop":  # after another hook has made the agent go on, it comes again, and that is the real end
            conversations.end_turn(memory, call.conversation)
    return ""


def _after_tool(memory: Memory, call: Call, excess: conversations.Excess) -> str:
    from memwall.agents.hooks.outcome import outcome_of
    from memwall.agents.hooks.touched import touched
    from memwall.api import acts

    with logged("hook tool"):
        conversations.files_touched(memory, call.conversation, touched(call))
    if not (ran := outcome_of(call)):
        return ""
    if ran.failed:
        return acts.failed(memory, call.context, call.folder, ran.work, ran.output, excess)
    return "" if call.subagent else acts.succeeded(memory, call.context, ran.work)


def _intended(call: Call) -> tuple[list[str], list[str]]:
    """The files that a call will change, and the commands that it will run, each also by its program's bare name."""
    from memwall.agents.hooks.shell import programs_run, script_of, simple_commands
    from memwall.agents.hooks.touched import touched

    script = "" if call.tool == "apply_patch" else script_of(call)
    programs = list(programs_run(script))
    bare = ([os.path.basename(program), *arguments] for program, *arguments in programs)
    commands = {" ".join(words) for words in (*simple_commands(script), *programs, *bare)}
    return list(dict.fromkeys(touch.file for touch in touched(call, "") if touch.wrote)), sorted(commands)
