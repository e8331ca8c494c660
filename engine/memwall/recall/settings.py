"""The `[recall]` table of the config."""

from typing import NamedTuple

from memwall.vault.config import Config


class RecallSettings(NamedTuple):
    """Whether each moment hands anything over, and the most that one conversation is handed after its brief."""

    session_start: bool = True
    prompt: bool = True
    failure: bool = True
    before: bool = True
    ask_to_save: bool = True
    budget: int = 6_000  # tokens


def recall_settings(config: Config) -> RecallSettings:
    return config.section("recall", RecallSettings)
