"""The start of a conversation: the brief."""

from memwall.agents.hooks.protocol import CAP, Call, size
from memwall.api.log import logged
from memwall.api.memory import Memory
from memwall.recall.brief import brief
from memwall.recall.conversation import Conversation
from memwall.search.resident.client import Client


def answer(memory: Memory, call: Call) -> str:
    catalog = memory.catalog
    notes = catalog.notes()
    found = brief(catalog, folder=call.folder, notes=notes)
    while (length := size("session-start", found.text)) > CAP:
        found = brief(catalog, budget=int(found.tokens * CAP / length * 0.98), folder=call.folder, notes=notes)
    with logged("hook session-start"):  # the brief is worth having without any of this
        catalog.record("brief", tokens=found.tokens, notes=len(found.included))
        conversation = Conversation.of(memory.vault, call.conversation)
        if call.source in ("clear", "compact"):
            conversation.mark("forgotten", conversation.shown)
        conversation.clear_out_old_ones()
        Client(memory.vault).warm()
    return found.text
