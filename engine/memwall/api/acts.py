"""The moments around an agent's tool call. They come at every call, so each imports only what it needs."""

from collections.abc import Callable

from memwall.api.memory import Memory
from memwall.text.strings import digest
from memwall.vault.root import cache_of, find_root
from memwall.vault.trigger_file import Act, triggered

__all__ = ["Act", "before", "failed", "may_matter", "succeeded"]


def may_matter(vault: str | None, act: Act) -> bool:
    """Whether any memory might bear on an act. It opens neither the vault's config nor its catalog."""
    return triggered(cache_of(find_root(vault)), act) != []


def before(memory: Memory, session: str, folder: str, act: Act, excess: Callable[[str], float]) -> str:
    """The memories that bear on what the agent is about to do. The same triggers are weighed once a conversation."""
    from memwall.recall.conversation import Conversation
    from memwall.recall.settings import recall_settings

    conversation, found = Conversation.of(memory.vault, session, folder), triggered(memory.vault.cache, act)
    if not recall_settings(memory.config).before or (mark := digest(folder, found)) in conversation.weighed:
        return ""
    from memwall.recall.before import recall_before

    handover = recall_before(memory.catalog, conversation, act, lambda context: excess(context) <= 1)
    if found and all(missed.why not in ("outranked", "room") for missed in handover.missed):  # else more is to come
        conversation.mark("weighed", [mark])
    return handover.text


def failed(memory: Memory, session: str, folder: str, work: str, output: str, excess: Callable[[str], float]) -> str:
    """The memories that have met the error in a command's `output`. `work` names the command from try to try."""
    from memwall.recall.conversation import Conversation
    from memwall.recall.failure import recall_failure
    from memwall.recall.struggles import note_failure

    conversation = Conversation.of(memory.vault, session, folder)
    handover = recall_failure(memory.catalog, conversation, output, lambda context: excess(context) <= 1)
    is_known = bool(handover.given) or any(missed.why != "weak" for missed in handover.missed)
    note_failure(conversation, work, is_known)
    return handover.text


def succeeded(memory: Memory, session: str, work: str) -> str:
    """A request to save the lesson, if this command kept failing and no memory knew why."""
    from memwall.recall.conversation import Conversation
    from memwall.recall.struggles import ends_a_struggle

    if not ends_a_struggle(conversation := Conversation.of(memory.vault, session), work):
        return ""
    from memwall.recall.saving import ask_for_the_fix

    return ask_for_the_fix(memory.config, conversation)
