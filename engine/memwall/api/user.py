"""What belongs to the user rather than to a vault: who is asking, their settings and folders, and safe writes there."""

import os

from memwall.api.memory import Memory
from memwall.system.disk_names import real_path
from memwall.system.files import read_if_there, write_atomically
from memwall.system.home import DRAFTING, config_dir, state_dir
from memwall.vault.root import PERSON, require_person
from memwall.vault.settings import save_setting, user_config

__all__ = [
    "PERSON", "config_dir", "read_if_there", "real_path", "require_person", "save_setting", "state_dir",
    "user_config", "write_atomically",
]  # fmt: skip


def default_vault() -> str:
    """The folder that the user's config names; empty if it names none."""
    return os.path.expanduser(str(user_config().value("vault", "")))


def agent_name(given: str | None) -> str:
    """Hooks and MCP always act as an agent, whatever they are told."""
    return given if given and given not in PERSON else "agent"


def is_drafting() -> bool:
    """Whether this process was started by the user's drafter."""
    return bool(os.environ.get(DRAFTING))


def is_new(memory: Memory) -> bool:
    """Whether memwall has never used this folder."""
    return memory.vault.is_new


def require_recording(memory: Memory) -> None:
    """Refuse now, before a person is asked to confirm something that could not be done."""
    memory.vault.require_recording()
