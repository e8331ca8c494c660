"""What an agent would be handed for a text, found by the hooks' own code. Nothing is recorded, and nothing warms."""

from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.recall.conversation import Conversation
from memwall.recall.failure import recall_failure
from memwall.recall.handover import Handover
from memwall.recall.prompt import recall
from memwall.recall.saving import ask_for_the_statement
from memwall.recall.settings import recall_settings
from memwall.search.resident.client import Client


class Trial(NamedTuple):
    prompt: Handover  # if the user wrote it
    failure: Handover  # if a command failed with it
    asks_to_save: bool
    turned_off: tuple[str, ...]  # those of the two moments that the config silences
    by_keyword: bool


def try_out(catalog: Catalog, text: str, agent: str, folder: str, keyword: bool) -> Trial:
    """As at the start of a conversation of `agent`, at work in `folder`."""
    catalog = catalog.tried_by(agent)
    vault = catalog.vault
    conversation, settings = Conversation(vault, "", folder), recall_settings(vault.config)
    return Trial(
        recall(catalog, Client(vault), conversation, text, _fits, keyword),
        recall_failure(catalog, conversation, text, _fits),
        bool(ask_for_the_statement(vault.config, conversation, text)),
        tuple(moment for moment in ("prompt", "failure") if not getattr(settings, moment)),
        keyword,
    )


def _fits(_: str) -> bool:
    """Three lessons are far from what any host accepts."""
    return True
