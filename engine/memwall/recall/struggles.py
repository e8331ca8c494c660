"""Which commands of a conversation keep failing. A command is kept only as a hash."""

from memwall.recall.conversation import Conversation
from memwall.text.strings import digest

_TRIES = 2


def note_failure(conversation: Conversation, work: str, is_known: bool) -> None:
    """`is_known` says that a memory has met its error."""
    conversation.mark("helped" if is_known else "failed", [digest(conversation.name, work)] if work else [])


def ends_a_struggle(conversation: Conversation, work: str) -> bool:
    """Note that a command has succeeded. True if it had failed again and again, with no help from a memory."""
    key = digest(conversation.name, work)
    tries: list[str] = []
    for what, command, *_ in conversation.lines("failed", "helped", "passed") if work else ():
        if command == key:
            tries = [] if what == "passed" else [*tries, what]
    conversation.mark("passed", [key] if tries else [])
    return len(tries) >= _TRIES and "helped" not in tries
