"""Sources that a vault is kept level with. They are named in the user's own config, which no clone can change."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.search.resident.client import Client
from memwall.system.errors import MemwallError
from memwall.system.files import write_atomically
from memwall.text.strings import counted, digest
from memwall.vault.followed import followed
from memwall.writing.importing.planning import HELD, WRITTEN
from memwall.writing.importing.run import carry_out, outside_files, plan_import

_STAMPS = "followed-1.json"  # how each source looked when the vault was last level with it


class Levelled(NamedTuple):
    notices: list[str]  # they give counts only, so an agent may hear them
    problems: list[str]


def is_behind(catalog: Catalog) -> bool:
    """Whether a followed source has changed. It reads no file of the source."""
    return any(_changed(catalog))


def keep_level(catalog: Catalog, client: Client) -> Levelled:
    """Import from each followed source that has changed. A person chose that, so it is done whoever asks."""
    told = Levelled([], [])
    for source, split, stamp in _changed(catalog):
        name = source if catalog.vault.by_person else "a followed source"
        try:
            items = plan_import(catalog.whole, client, _place(source), split)
            if any(item.is_work for item in items):
                items = carry_out(catalog.whole, client, source, items)
        except MemwallError as error:
            cause = f": {error.cause}" * catalog.vault.by_person
            told.problems.append(f"Could not import from {name}{cause}. Try `memwall import`, or `--unfollow` it.")
            continue
        mark_level(catalog, source, stamp)
        if changed := sum(item.verdict in (*WRITTEN, "archived") for item in items):
            told.notices.append(f"Brought {counted(changed, 'note')} level with {name}.")
        if held := sum(item.verdict in HELD for item in items):
            told.problems.append(f"Left {held:,} out of {name}, for a secret or as unreadable; see `memwall import`.")
    return told


def mark_level(catalog: Catalog, source: str, stamp: str) -> None:
    """Until its stamp changes the source is not imported again, so what a person undoes stays undone."""
    write_atomically(catalog.vault.state / _STAMPS, json.dumps({**_stamps(catalog), source: stamp}).encode())


def _changed(catalog: Catalog) -> Iterator[tuple[str, bool, str]]:
    stamps = _stamps(catalog)
    for source, split in followed(catalog.vault).items():
        if (stamp := stamp_of(catalog, _place(source))) != stamps.get(source):
            yield source, split, stamp


def _place(source: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(source.replace("\0", ""))))


def stamp_of(catalog: Catalog, place: Path) -> str:
    """A value that changes whenever one of the source's files does."""
    looks: list[object] = []
    with suppress(MemwallError):
        for found in outside_files(catalog, place):
            with suppress(OSError):
                status = found.file.stat()
                looks.append((found.file, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return digest(*looks)


def _stamps(catalog: Catalog) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((catalog.vault.state / _STAMPS).read_bytes()))
    return {}
