"""The files that a host loads whole at each start, each against the limit at which that host cuts it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.catalog.weights import gauge_level
from memwall.vault.layouts.projects import project_of
from memwall.vault.layouts.tables import CLAUDE_CODE
from memwall.vault.records import Reason
from memwall.vault.root import Vault

UNITS: dict[str, Callable[[str], int]] = {
    "characters": lambda text: len(text.encode("utf-16-le")) // 2,  # as JavaScript counts them: an emoji is two
    "lines": lambda text: text.count("\n") + (text[-1:] not in ("", "\n")),
    "bytes": lambda text: len(text.encode()),
}


class LoadedFile(NamedTuple):
    path: str
    host: str
    size: int
    limit: int
    fill: float  # above 1.0, the host does not read it all
    unit: str  # of whichever of the host's limits is nearest: characters, lines or bytes
    level: str
    name: str  # for people: its path, but for Claude Code with the project in place of the folders


def loaded_files(catalog: Catalog, notes: Iterable[str]) -> tuple[LoadedFile, ...]:
    """Those among these notes' files, and among the files that are no notes; the fullest first."""
    vault, names, found = catalog.vault, catalog.names(), []
    others = [
        path
        for path, reason in catalog.whole.skipped
        if vault.config.layout.loaded(path)
        and (names.knows(path) or (reason == Reason.INSTRUCTIONS and not vault.config.is_private(path)))
    ]
    for path in filter(vault.config.layout.loaded, {*notes, *others}):
        with suppress(OSError):  # the host cannot read it either
            if (file := vault.root / path).is_file():
                found.append(measured(vault, path, file.read_bytes()))
    return tuple(sorted(filter(None, found), key=lambda each: (-each.fill, each.path)))


def as_host_reads(data: bytes) -> str:
    """Hosts take every file for UTF-8."""
    return data.decode("utf-8", "replace")


def measured(vault: Vault, path: str, data: bytes) -> LoadedFile | None:
    """The gauge that this file has when it holds `data`; None if no host loads it."""
    if (loaded := vault.config.layout.loaded(path)) is None:
        return None
    file = vault.root / path
    text, limits = as_host_reads(data), loaded.limits
    sizes = {unit: UNITS[unit](text) for unit in limits}
    unit = max(limits, key=lambda unit: sizes[unit] / limits[unit])
    fill = sizes[unit] / limits[unit]
    project = project_of(file.parent) if loaded.host == CLAUDE_CODE.name else ""
    name = f"{project}/{file.name}" if project else path
    return LoadedFile(path, loaded.host, sizes[unit], limits[unit], fill, unit, gauge_level(fill, vault.config), name)
