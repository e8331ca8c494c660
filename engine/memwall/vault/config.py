"""A vault's config, `.memwall/config.toml`, and every default that it can change."""

import os
from pathlib import Path
from typing import NamedTuple

from memwall.vault.kinds import KINDS
from memwall.vault.settings import Settings, save_setting, user_config

__all__ = ["CONFIG_PATH", "DEFAULT_MODEL", "Config", "GaugeLevels", "HeatSettings", "save_setting", "user_config"]

CONFIG_PATH = ".memwall/config.toml"
DEFAULT_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2"
HALF_LIVES = {"core": 365.0, "experience": 120.0, "case": 45.0, "daily": 7.0}
CAPACITY = {"identity": 1_200, "procedural": 20_000, "episodic": 12_000}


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


class Config(Settings):
    def __init__(self, file: Path) -> None:
        super().__init__(file)
        top = self.section("", _Top)
        self._model = top.model
        self.language = self._choice("language", top.language, ("en", "zh", "vi"))
        self.date_order = top.date_order and self._choice("date_order", top.date_order, ("dmy", "mdy"))
        self.ignore, self.private, self.allow_secrets = top.ignore, top.private, top.allow_secrets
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
