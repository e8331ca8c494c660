"""How a memory fades: pure functions of a note's facts and of time."""

import math

from memwall.vault.config import HeatSettings

STATES = ("hot", "cooling", "dormant", "archived")
AWAKE = ("hot", "cooling")
DEFAULTS = HeatSettings()


def half_life(tier_days: float, importance: int, days_used: int, settings: HeatSettings = DEFAULTS) -> float:
    """The half-life in days. Each two steps of importance double it, and so does four times the use."""
    return tier_days * math.pow(2, (importance - 3) / 2) * min(math.sqrt(1 + days_used), settings.max_stretch)


def heat(idle_days: float, half_life_days: float) -> float:
    return math.pow(2, -max(idle_days, 0) / half_life_days)


def days_until(level: float, half_life_days: float) -> float:
    """The idle days after which heat has fallen to `level`."""
    return -math.log2(level) * half_life_days


def can_sleep(kind: str, pinned: bool) -> bool:
    return not pinned and kind != "identity"


def state(level: float, sleeps: bool = True, archived: bool = False, settings: HeatSettings = DEFAULTS) -> str:
    if archived:
        return "archived"
    if level >= settings.hot:
        return "hot"
    return "dormant" if sleeps and level < settings.dormant else "cooling"
