"""Telling cheaply which files may have changed since the catalog last read them."""

import hashlib
import os
import time
from typing import NamedTuple

import memwall
from memwall.catalog.database import Database
from memwall.vault.config import Config
from memwall.vault.records import Reason
from memwall.vault.walk import Listing


class Difference(NamedTuple):
    stale: dict[str, os.stat_result]
    removed: list[str]
    first: bool  # the catalog is new
    afresh: bool  # it is new, or was read under another config or version


def difference(database: Database, listing: Listing, config: Config) -> Difference:
    known = dict(database.rows("SELECT path, stamp FROM files"))
    stored = database.get("recipe")
    afresh = stored != recipe(config) or database.get("layouts") != layouts(listing)
    stale = {path: found for path, found in listing.files.items() if afresh or known.get(path) != _stamp(found)}
    # Unreadable is not deleted.
    kept = tuple(skipped.path for skipped in listing.skipped if skipped.reason == Reason.UNREADABLE)
    removed = [path for path in known.keys() - listing.files.keys() if not path.startswith(kept)]
    return Difference(stale, removed, stored is None, afresh)


def recipe(config: Config) -> str:
    """All that a reading depends on besides the file. It is hashed, because the allow-list may hold real secrets."""
    globs = (config.folders, config.ignore, config.private, config.collections)
    settings = (*globs, config.allow_secrets, config.date_order)
    editors = (config.editors.journals, config.editors.excluded)
    return hashlib.blake2b(ascii((memwall.__version__, settings, editors)).encode(), digest_size=8).hexdigest()


def layouts(listing: Listing) -> str:
    """The rest of the recipe, which only a walk can tell: a new SOUL.md changes how the notes beside it are read."""
    return ascii(sorted(listing.layouts))


def settled_stamp(found: os.stat_result) -> int:
    """A file written within the last tick of its clock could change again under the same stamp, so it gets none."""
    tick = 0.02 if found.st_ctime_ns % 1_000_000_000 else 2.0
    return 0 if 0 <= time.time() - found.st_ctime < tick else _stamp(found)


def _stamp(found: os.stat_result) -> int:
    return hash((found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino))
