"""After a tool: reading a note is a use of it, and writing one makes it this conversation's to close out."""

import os
from pathlib import Path

from memwall.agents.hooks.protocol import Call
from memwall.agents.hooks.touched import touched
from memwall.api.memory import Memory
from memwall.recall.conversation import Conversation
from memwall.text.strings import nfc


def answer(memory: Memory, call: Call) -> str:
    """Most calls are about the user's code, and end here without opening the catalog."""
    files = [(Path(os.path.realpath(file)), wrote) for file, wrote in touched(call) if file.lower().endswith(".md")]
    inside = [
        (file.relative_to(memory.root).as_posix(), wrote) for file, wrote in files if file.is_relative_to(memory.root)
    ]
    if not inside:
        return ""
    catalog, conversation = memory.catalog, Conversation.of(memory.vault, call.conversation)
    written = {path for path, wrote in inside if wrote}
    fresh = written - conversation.unclosed
    conversation.mark("written", sorted(written))
    catalog.add_events(
        [catalog.event("wrote", note.path, conversation=conversation.name) for note in catalog.notes(fresh)]
    )
    catalog.use({form for path, wrote in inside if not wrote for form in (path, nfc(path))} - written, "read")
    return ""
