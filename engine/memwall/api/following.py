"""Keeping a vault level with the sources that it follows. Import is loaded only for a vault that follows one."""

from memwall.api.memory import Memory
from memwall.system.errors import MemwallError
from memwall.vault.followed import followed


def follows_any(memory: Memory) -> bool:
    """A config that cannot be read counts, so that `keep_level` comes to say what is wrong with it."""
    try:
        return memory.vault.recording and bool(followed(memory.vault))
    except MemwallError:
        return memory.vault.recording


def is_behind(memory: Memory) -> bool:
    if not follows_any(memory):
        return False
    from memwall.writing.importing import following

    try:
        return following.is_behind(memory.catalog)
    except MemwallError:
        return True


def keep_level(memory: Memory) -> tuple[list[str], list[str]]:
    """What was done, and what could not be. Nothing here stands between a note and its commit."""
    if not follows_any(memory):
        return [], []
    from memwall.writing.importing import following

    try:
        return following.keep_level(memory.catalog, memory.client)
    except MemwallError as error:
        return [], [memory.catalog.censor(str(error))]
