"""The moments of an agent's conversation. Each is a hot path, and imports only what it needs."""

from collections.abc import Callable, Iterable

from memwall.api.log import logged
from memwall.api.memory import Memory
from memwall.recall.conversation import Briefed, Conversation
from memwall.system.disk_names import real_path
from memwall.text.strings import nfc

Excess = Callable[[str], float]
"""The size of a text, as a share of the most that the host accepts."""


def hand_over_brief(memory: Memory, query: str, budget: int | None) -> str:
    """The brief, for an agent that asks for it."""
    found = memory.brief(query, budget=budget)
    memory.catalog.record("brief", tokens=found.tokens, notes=len(found.memories))
    return found.text


def start(memory: Memory, session: str, folder: str, forgot: bool, excess: Excess) -> str:
    """The brief. `forgot` says that the agent has lost what it was handed before."""
    from memwall.recall.brief import brief
    from memwall.recall.settings import recall_settings

    if not recall_settings(memory.config).session_start:
        _begin(memory, session, folder, forgot)
        return ""
    catalog = memory.catalog
    notes = catalog.notes()
    found = brief(catalog, folder=folder, notes=notes)
    while (size := excess(found.text)) > 1:
        found = brief(catalog, budget=int(found.tokens / size * 0.98), folder=folder, notes=notes)
    with logged("hook session-start"):  # the brief is worth having without any of this
        catalog.record("brief", tokens=found.tokens, notes=len(found.memories))
        costs = dict(zip(found.memories, found.costs, strict=True))
        Conversation.of(memory.vault, session, folder).record_brief(
            Briefed(memory.now, found.tokens, found.project, costs)
        )
    _begin(memory, session, folder, forgot)
    return found.text


def _begin(memory: Memory, session: str, folder: str, forgot: bool) -> None:
    from memwall.recall.host_context import begin_afresh

    with logged("hook session-start"):
        conversation = Conversation.of(memory.vault, session, folder)
        conversation.appear()
        conversation.mark("forgotten", conversation.shown if forgot else ())
        conversation.mark("unweighed", conversation.weighed if forgot else ())
        if forgot:
            begin_afresh(memory.vault, conversation)
        conversation.clear_out_old_ones()
        memory.catalog.revision()  # which catches up, and so brings the triggers up to date
        memory.client.warm()


def prompt(memory: Memory, session: str, folder: str, text: str, excess: Excess) -> str:
    """The few memories that clearly bear on what the user wrote, and a request to save it if it is meant to last."""
    from memwall.recall.host_context import begin_turn
    from memwall.recall.prompt import recall
    from memwall.recall.saving import ask_for_the_statement

    conversation = Conversation.of(memory.vault, session, folder)
    request, found = ask_for_the_statement(memory.config, conversation, text), ""

    def fits(context: str) -> bool:
        return excess(f"{context}\n\n{request}") <= 1

    with logged("hook prompt"):  # the request needs no search
        conversation.appear()
        begin_turn(memory.vault, conversation)
        found = recall(memory.catalog, memory.client, conversation, text, fits).text
    return f"{found}\n\n{request}".strip()


def files_touched(memory: Memory, session: str, touches: Iterable[tuple[str, bool]]) -> None:
    """Reading a note is a use of it, and writing one makes it this conversation's to close out.

    `touches` are files, each with whether it was written. Most are the user's code, and open no catalog.
    """
    files = [(real_path(file), wrote) for file, wrote in touches if file.lower().endswith(".md")]
    inside = [(f.relative_to(memory.root).as_posix(), wrote) for f, wrote in files if f.is_relative_to(memory.root)]
    if not inside:
        return
    conversation, written = Conversation.of(memory.vault, session), {path for path, wrote in inside if wrote}
    fresh = written - conversation.unclosed
    conversation.mark("written", sorted(written))
    if fresh:
        _record_writer(memory, fresh, conversation.name)
    if read := {form for path, wrote in inside if not wrote for form in (path, nfc(path))} - written:
        memory.catalog.whole.use(read, "read")


def _record_writer(memory: Memory, paths: set[str], conversation: str) -> None:
    """A known note is not read again now, since the agent would wait for that: the next catch-up finds the edit."""
    from memwall.catalog import Catalog

    catalog = Catalog(memory.vault).whole  # of its own, so that whatever else this hook asks is caught up first
    catalog.trust()
    if len(notes := catalog.notes(paths)) < len(paths):
        catalog.catch_up()
        notes = catalog.notes(paths)
    catalog.add_events([catalog.event("wrote", note.path, conversation=conversation) for note in notes])
    catalog.close()


def end_turn(memory: Memory, session: str) -> None:
    from memwall.api.turn_end import start_closeout

    start_closeout(memory, Conversation.of(memory.vault, session))
