"""What memory costs at the start of a conversation, beside what it would cost without memwall.

A host loads its own files with memwall or without, so the brief comes on top of them. Only a trim makes them smaller.
"""

import posixpath
from collections import defaultdict
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.catalog.host_cuts import host_text, lines_read
from memwall.catalog.loaded import loaded_files
from memwall.text.tokens import estimate_tokens


class StartCost(NamedTuple):
    """In tokens."""

    brief: int
    host: str = ""  # empty where no host loads a file of the vault
    loaded: int = 0  # by the host itself, up to its limits
    without_memwall: int = 0  # what the host would load if nothing had been trimmed

    @property
    def saved(self) -> int:
        return max(self.without_memwall - self.loaded - self.brief, 0)


def start_cost(catalog: Catalog, brief: int) -> StartCost:
    """A conversation loads the files of one workspace or project. Where there are several, this is of the largest."""
    vault, places = catalog.vault, defaultdict[tuple[str, str], list[tuple[int, int]]](list)

    def tokens(path: str, text: str) -> int:
        return estimate_tokens("\n".join(compress(text.split("\n"), lines_read(vault, path, text))))

    for file in loaded_files(catalog, catalog.digests()):
        with suppress(OSError):  # it has just gone
            text, loaded = host_text(vault.root / file.path), vault.config.layout.loaded(file.path)
            trimmed = [cold.body for cold in catalog.texts([loaded.cold] if loaded else []).values()]
            sizes = tokens(file.path, text), tokens(file.path, "\n".join([text, *trimmed]))
            places[file.host, posixpath.dirname(file.path)].append(sizes)
    costs = (StartCost(brief, host, *map(sum, zip(*sizes, strict=True))) for (host, _), sizes in places.items())
    return max(costs, key=lambda cost: cost.loaded, default=StartCost(brief))
