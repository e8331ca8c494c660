"""Watching recall: what recent conversations were given, and saying that some of it was wrong."""

from contextlib import suppress
from pathlib import Path

from memwall.api.memory import Memory
from memwall.recall import wrong
from memwall.recall.conversation import BRIEF, Given, Missed, conversations_folder
from memwall.recall.recent import RECENT, Handed, Summary, recent
from memwall.system.errors import MemwallError

__all__ = ["BRIEF", "RECENT", "Given", "Handed", "Missed", "Summary"]


def recent_conversations(memory: Memory, limit: int = RECENT) -> list[Summary]:
    return recent(memory.catalog, limit)


def folder_to_watch(memory: Memory) -> Path | None:
    """Where conversations are recorded; None if that folder cannot be made."""
    with suppress(OSError, MemwallError):
        (folder := conversations_folder(memory.vault)).mkdir(exist_ok=True)
        return folder.resolve()
    return None


def latest_recall(memory: Memory, path: str, conversation: str = "") -> Handed:
    """The last recall of a memory that is not marked as wrong. `conversation` is an id, or the start of one."""
    note = memory.catalog.note(path)
    among = (each for each in recent(memory.catalog, None) if each.id.startswith(conversation))
    recalls = [each for summary in among for each in summary.recalled if each.path == note.path and not each.wrong]
    if not recalls:
        where = f" in the conversation {conversation}" if conversation else ""
        raise MemwallError(
            f"There is no recall of {note.path}{where} to take back",
            "`memwall conversations` lists the recalls. The brief is none, and warms nothing.",
        )
    return max(recalls, key=lambda each: each.time)


def mark_wrong(memory: Memory, recall: Handed) -> None:
    wrong.mark_wrong(memory.catalog, recall.path, recall.use, recall.time)
