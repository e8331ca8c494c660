"""A vault's config, `.memwall/config.toml`, and every default that it can change."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from memwall.system.errors import MemwallError
from memwall.vault.conflicts import conflict_original
from memwall.vault.globs import matches, with_all_meanings
from memwall.vault.kinds import KINDS
from memwall.vault.settings import Settings, save_setting, user_config

if TYPE_CHECKING:
    from memwall.vault.editors import Editors
    from memwall.vault.layouts import Layouts

__all__ = ["CONFIG_PATH", "DEFAULT_MODEL", "Config", "GaugeLevels", "HeatSettings", "save_setting", "user_config"]

CONFIG_PATH = ".memwall/config.toml"
DEFAULT_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2"
HALF_LIVES = {"core": 365.0, "experience": 120.0, "case": 45.0, "daily": 7.0}
CAPACITY = {"identity": 1_200, "procedural": 20_000, "episodic": 12_000}
_ABOUT_PRIVACY = r"pr[iv]{2}a|pirva|^(?:hid(?:e|den)|secrets?|sensitive|exclude|ignored?)(?:[-_]|$)|私密|隐私|riêng"


class HeatSettings(NamedTuple):
    hot: float = 0.6
    dormant: float = 0.25
    max_stretch: float = 4.0  # how far repeated use can lengthen a half-life
    bulk: int = 25  # changing more notes than this at once is no use of them


class GaugeLevels(NamedTuple):
    amber: float = 0.70
    red: float = 0.85


class _Top(NamedTuple):
    model: str = ""
    language: str = "en"
    date_order: str = ""
    ignore: tuple[str, ...] = ()
    private: tuple[str, ...] = ()
    allow_secrets: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()


class Config(Settings):
    def __init__(self, file: Path) -> None:
        super().__init__(file)
        _refuse_stand_ins(file)
        top = self.section("", _Top)
        self._refuse_stray_privacy(self.table)
        self._model = top.model
        self.language = self._choice("language", top.language, ("en", "zh", "vi"))
        self.date_order = top.date_order and self._choice("date_order", top.date_order, ("dmy", "mdy"))
        self.ignore, self.allow_secrets = top.ignore, top.allow_secrets
        self.collections = top.collections
        self.private = with_all_meanings((*top.private, *_private_elsewhere(file)), file.parents[1])
        self.folders = {
            glob: self._choice(f"folders.{glob}", kind, tuple(KINDS))
            for glob, kind in self.value("folders", {}).items()
        }
        self.half_lives: dict[str, float] = self.over("half_lives", HALF_LIVES)
        self.capacity: dict[str, int] = self.over("capacity", CAPACITY)
        reviews = {name: kind.review_after_days or 0 for name, kind in KINDS.items()}
        self.review_after_days: dict[str, int] = self.over("review_after_days", reviews)  # 0 is never
        self.heat = self.section("heat", HeatSettings)
        self.gauge = self.section("gauge", GaugeLevels)
        self._check_ranges()

    @property
    def model(self) -> str:
        """A model's name or folder, or `none` for keywords only."""
        return os.environ.get("MEMWALL_MODEL") or self._model or user_config().value("model", "") or DEFAULT_MODEL

    @cached_property
    def editors(self) -> "Editors":
        """What has been set at the vault's own top."""
        from memwall.vault.editors import read_editors

        return read_editors(self.file.parents[1])

    @cached_property
    def layout(self) -> "Layouts":
        from memwall.vault.layouts import Layouts

        return Layouts(self.file.parents[1])

    def for_folder(self, root: Path) -> "Config":
        """The same settings over the layouts of another folder, such as one that is imported."""
        other = object.__new__(Config)
        other.__dict__.update(self.__dict__, layout=type(self.layout)(root))
        return other

    def is_private(self, path: str) -> bool:
        """Whether the place of a file makes it private: by this config, or by what its editor excludes."""
        editors = self.layout.editors_over(path)
        return matches(path, self.private) or any(told.excludes(site.inside(path)) for site, told in editors)

    def _refuse_stray_privacy(self, table: dict[str, Any], prefix: str = "") -> None:
        """Other unknown keys pass, but one that may be meant to hide notes must not be passed over."""
        for key, value in table.items():
            name = prefix + key
            if name == "folders" or name in ("private", "ignore"):
                continue
            if re.search(_ABOUT_PRIVACY, key.lower()):
                cure = 'To hide notes, write `private = ["folder"]` at the top of the file, above every [table].'
                raise MemwallError(f"{self.file}: there is no setting `{name}`", cure)
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    self._refuse_stray_privacy(inner, f"{name}.")

    def _choice(self, key: str, value: object, choices: tuple[str, ...]) -> str:
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise self.wrong(key, value, "one of " + ", ".join(choices))
        return value.strip().lower()

    def _check_ranges(self) -> None:
        for name, table in (("half_lives", self.half_lives), ("capacity", self.capacity)):
            for key, value in table.items():
                if value <= 0:
                    raise self.wrong(f"{name}.{key}", value, "above zero")
        if not 0 < self.heat.hot <= 1:
            raise self.wrong("heat.hot", self.heat.hot, "above 0 and at most 1")
        if not 0 < self.heat.dormant <= self.heat.hot:
            raise self.wrong("heat.dormant", self.heat.dormant, "above 0 and at most `heat.hot`")
        if self.heat.max_stretch < 1:
            raise self.wrong("heat.max_stretch", self.heat.max_stretch, "1 or more")


def _refuse_stand_ins(file: Path) -> None:
    """A config that cannot be read is not an empty one: it may be all that makes some notes private."""
    if not file.is_file() and (os.path.lexists(file) or os.path.lexists(file.with_name(f".{file.name}.icloud"))):
        raise MemwallError(f"{file} is there, but is no file that can be read", "Download it, or mend its link.")


def _private_elsewhere(file: Path) -> Iterator[str]:
    """What a sync tool's conflict copy of the config hides, and what the user's own config does."""
    copies = (name for name in os.listdir(file.parent) if conflict_original(name)) if file.parent.is_dir() else ()
    for name in sorted(copies):
        yield from Settings(file.with_name(name)).value("private", ())
    with suppress(MemwallError):  # the commands that need that file say what is wrong with it
        yield from user_config().value("private", ())
