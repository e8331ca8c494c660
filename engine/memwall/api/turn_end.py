"""The end of a turn: closeout, in a process of its own so that the agent is not held up."""

import sys
from contextlib import suppress

from memwall.api.following import is_behind, keep_level
from memwall.api.log import log, logged
from memwall.api.memory import Memory
from memwall.catalog import Catalog
from memwall.recall.conversation import Conversation
from memwall.system.errors import MemwallError
from memwall.system.files import write_atomically
from memwall.text.addresses import file_in
from memwall.text.dates import DAY
from memwall.text.strings import counted

_SOURCE = "hook stop"
_SAVED_UNTIL = "closed-until-1"  # the time up to which notes saved through memwall have been closed out


def start_closeout(memory: Memory, conversation: Conversation) -> None:
    """Does nothing if there is nothing to commit."""
    if memory.vault.recording and (
        conversation.unclosed or _saved(memory.catalog) or _a_day_has_passed(memory.catalog) or is_behind(memory)
    ):
        from subprocess import DEVNULL, Popen

        # -P: the working directory is someone's repository, and nothing in it may be imported.
        command = [sys.executable, "-P", "-m", __name__, str(memory.root), memory.vault.actor, conversation.name]
        Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, cwd=memory.root, start_new_session=True)


def close_out(memory: Memory, conversation: Conversation) -> None:
    """Whatever a failure leaves uncommitted is tried again at the end of the next turn."""
    from memwall.api import closing

    notices, problems = keep_level(memory)  # first, so that its notes count as saved
    catalog, started = memory.catalog, memory.vault.now()
    written = conversation.unclosed
    conversation.mark("closed", written)  # before, so that a note written again meanwhile is closed out again
    failed = True
    try:
        report = closing.close_out(memory, _known(catalog.whole, written | _saved(catalog)))
        failed = bool(report.problem)
    finally:
        conversation.mark("written", written if failed else ())
    if not failed:
        write_atomically(memory.vault.state / _SAVED_UNTIL, str(started).encode())
    for message in (
        *notices,
        *problems,
        *report.notices,
        *(f"held {note.path}: {note.reason}" for note in report.held),
    ):
        log(_SOURCE, message)
    done = f"closed out {counted(len(report.changed), 'note')} in {memory.root}"
    log(_SOURCE, f"failed: {report.problem}" if failed else done)


def _saved(catalog: Catalog) -> set[str]:
    """The notes that memwall itself has changed. Each is a finished write, so whoever stops first may commit it."""
    since = catalog.vault.now() - DAY
    with suppress(OSError, ValueError):
        since = min(float((catalog.vault.state / _SAVED_UNTIL).read_bytes()), catalog.vault.now())
    listed = (event.data.get("paths") for event in catalog.whole.events("action", since=since))
    return {file_in(str(path)) for paths in listed if isinstance(paths, list) for path in paths}


def _a_day_has_passed(catalog: Catalog) -> bool:
    """Then closeout has the ledger to commit and INDEX.md to refresh, even if agents have only been reading."""
    recent = catalog.vault.now() - DAY
    return bool(catalog.events("brief", limit=1)) and not catalog.events("closeout", since=recent, limit=1)


def _known(catalog: Catalog, paths: set[str]) -> list[str]:
    """Without what is no note and never was one, such as a template."""
    from memwall.changes.history import known_path

    known = []
    for path in sorted(paths):
        with suppress(MemwallError):
            known.append(known_path(catalog, path))
    return known


if __name__ == "__main__":
    root, agent, name = sys.argv[1:]
    with logged(_SOURCE), Memory(root, agent=agent) as opened:
        close_out(opened, Conversation(opened.vault, name))
