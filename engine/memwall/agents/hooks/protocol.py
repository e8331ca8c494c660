"""What hosts send to a hook, and what they accept from it."""

import json
from typing import Any, NamedTuple

from memwall.api import MemwallError

EVENTS = {"session-start": "SessionStart", "prompt": "UserPromptSubmit", "tool": "PostToolUse", "stop": "Stop"}
FAILED_TOOL = "PostToolUseFailure"  # what Claude Code sends, in place of the `tool` event, for a call that failed
CAP = 10_000  # Codex counts bytes and Claude Code characters, so bytes suit both


class Call(NamedTuple):
    conversation: str
    folder: str
    source: str  # why a conversation starts: startup, resume, clear or compact
    prompt: str
    tool: str
    tool_input: dict[str, Any]
    failed: bool


def read_call(data: bytes) -> Call:
    """A key that is missing, or holds something else than it should, counts as empty."""
    if not data.strip():
        raise MemwallError("Standard input is empty", "A host sends a hook one JSON object.")
    try:
        sent = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise MemwallError(f"Standard input is not JSON: {error}") from error
    if not isinstance(sent, dict):
        raise MemwallError("Standard input is not a JSON object")

    def given(key: str, shape: type) -> Any:
        return sent[key] if isinstance(sent.get(key), shape) else shape()

    texts = (
        given(key, str).encode(errors="replace").decode()
        for key in ("session_id", "cwd", "source", "prompt", "tool_name")
    )
    return Call._make((*texts, given("tool_input", dict), sent.get("hook_event_name") == FAILED_TOOL))


def envelope(event: str, context: str) -> str:
    output = {"hookEventName": EVENTS[event], "additionalContext": context}
    return json.dumps({"hookSpecificOutput": output}, ensure_ascii=False)


def size(event: str, context: str) -> int:
    """The bytes that a hook prints, with the line end."""
    return len(envelope(event, context).encode(errors="replace")) + 1
