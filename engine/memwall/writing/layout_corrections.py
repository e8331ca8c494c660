"""A person's corrections to what the parts of a vault are taken for. They change the config, and no note."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.vault.config import CONFIG_PATH
from memwall.vault.root import require_person
from memwall.vault.settings import with_setting


class Correction(NamedTuple):
    """None leaves a thing as it is."""

    kind: str | None = None
    left_out: bool | None = None
    private: bool | None = None


def correct(catalog: Catalog, corrections: Mapping[tuple[str, ...], Correction]) -> bool:
    """Each correction holds for its globs. All are one step to undo; with none, nothing is written."""
    wanted = {globs: correction for globs, correction in corrections.items() if correction != Correction()}
    if not wanted:
        return False
    require_person(catalog.vault.actor, "changes what a vault's folders are taken for")
    with Action(catalog, "correct the vault's layout") as action:
        config = catalog.vault.config
        settings: dict[tuple[str, ...], object] = {}
        for key, field in (("ignore", "left_out"), ("private", "private")):
            before = list(config.value(key, ()))
            switches = ((glob, getattr(each, field)) for globs, each in wanted.items() for glob in globs)
            if (after := _switched(before, switches)) != before:
                settings[key,] = after
        settings |= {("folders", glob): each.kind for globs, each in wanted.items() if each.kind for glob in globs}

        def change(text: str) -> str:
            for keys, value in settings.items():
                text = with_setting(text, keys, value)
            return text

        if settings and action.read(CONFIG_PATH) is None:
            action.create(CONFIG_PATH, "")
        if settings:
            action.rewrite(CONFIG_PATH, change)
    return bool(settings)


def _switched(listed: list[str], switches: Iterable[tuple[str, bool | None]]) -> list[str]:
    on = dict.fromkeys(listed, True) | {glob: switch for glob, switch in switches if switch is not None}
    return [glob for glob, switch in on.items() if switch]
