"""Keeping a vault level with the sources that it follows. Import is loaded only for a vault that follows one."""

from memwall.catalog import Catalog
from memwall.search.resident.client import Client
from memwall.system.errors import MemwallError
from memwall.vault.followed import followed


def follows_any(catalog: Catalog) -> bool:
    """A config that cannot be read counts, so that `keep_level` comes to say what is wrong with it."""
    try:
        return catalog.vault.recording and bool(followed(catalog.vault))
    except MemwallError:
        return catalog.vault.recording


def is_behind(catalog: Catalog) -> bool:
    if not follows_any(catalog):
        return False
    from memwall.writing.importing import following

    try:
        return following.is_behind(catalog)
    except MemwallError:
        return True


def keep_level(catalog: Catalog, client: Client) -> tuple[list[str], list[str]]:
    """What was done, and what could not be. Nothing here stands between a note and its commit."""
    if not follows_any(catalog):
        return [], []
    from memwall.writing.importing import following

    try:
        return following.keep_level(catalog, client)
    except MemwallError as error:
        return [], [catalog.censor(str(error))]
