"""What hosts send to a hook, and what they accept from it."""

import json
from typing import Any, NamedTuple

from memwall.api import MemwallError

EVENTS = {
    "session-start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "before": "PreToolUse",
    "tool": "PostToolUse",
    "stop": "Stop",
}
FAILED_TOOL = "PostToolUseFailure"  # what Claude Code sends, in place of the `tool` event, for a call that failed
CAP = 10_000  # Codex counts bytes and Claude Code characters, so bytes suit both
MOST_INPUT = 16_000_000  # bytes


class Call(NamedTuple):
    conversation: str
    folder: str
    source: str  # why a conversation starts: startup, resume, clear or compact
    prompt: str
    tool: str
    subagent: str  # its id, where the call is not the main agent's
    tool_input: dict[str, Any]
    failed: bool
    sent: dict[str, Any]  # all of it

    @property
    def context(self) -> str:
        """Whose context an answer goes into. What a subagent is given, the main agent has not seen."""
        return f"{self.conversation}/{self.subagent}" if self.subagent else self.conversation


def read_call(data: bytes) -> Call:
    """A key that is missing, or holds something else than it should, counts as empty."""
    if len(data) > MOST_INPUT:
        cause = f"The host sent over {MOST_INPUT // 10**6} MB, so this call was passed over and nothing was recalled"
        raise MemwallError(cause, "Have the command print less, as with `| tail -n 2000`, or paste less.")
    if not data.strip():
        raise MemwallError("Standard input is empty", "A host sends a hook one JSON object.")
    try:
        sent = json.loads(data, strict=False)  # a script may leave a line end in a text
    except (ValueError, RecursionError) as error:
        raise MemwallError(f"Standard input is not JSON: {error}") from error
    if not isinstance(sent, dict):
        raise MemwallError("Standard input is not a JSON object")
    texts = (text_in(sent, key) for key in ("session_id", "cwd", "source", "prompt", "tool_name", "agent_id"))
    tool_input = sent["tool_input"] if isinstance(sent.get("tool_input"), dict) else {}
    return Call._make((*texts, tool_input, sent.get("hook_event_name") == FAILED_TOOL, sent))


def text_in(sent: dict[str, Any], key: str) -> str:
    value = sent.get(key)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def envelope(event: str, context: str, failed: bool = False) -> str:
    """A host refuses an answer that names another event than the one it sent."""
    name = FAILED_TOOL if failed and event == "tool" else EVENTS[event]
    return json.dumps({"hookSpecificOutput": {"hookEventName": name, "additionalContext": context}}, ensure_ascii=False)


def size(event: str, context: str, failed: bool = False) -> int:
    """The bytes that a hook prints, with the line end."""
    return len(envelope(event, context, failed).encode(errors="replace")) + 1
