"""The `[wall]` table of the user's config. A vault's own config has no say here: it may be someone else's."""

import os
from typing import NamedTuple

from memwall.api.user import save_setting, user_config
from memwall_tui.wall.language import LANGUAGES, locale_language
from memwall_tui.wall.look.glyphs import GLYPH_SETS
from memwall_tui.wall.look.themes import DEFAULT


class WallSettings(NamedTuple):
    theme: str = DEFAULT
    language: str = "auto"
    glyphs: str = "auto"
    animation: str = "auto"
    closeout_after_quiet_minutes: float = 0.0
    keys: dict[str, str] = {}


CHOICES = {"language": tuple(LANGUAGES), "glyphs": GLYPH_SETS, "animation": ("on", "off")}


def read_settings() -> WallSettings:
    config = user_config()
    settings = config.section("wall", WallSettings)
    for name, choices in CHOICES.items():
        if getattr(settings, name) not in ("auto", *choices):
            raise config.wrong(f"wall.{name}", getattr(settings, name), f"one of auto, {', '.join(choices)}")
    for name, keys in settings.keys.items():
        if not isinstance(keys, str) or not all(map(str.strip, keys.split(","))):
            raise config.wrong(f"wall.keys.{name}", keys, 'keys in quotes, such as "W" or "ctrl+w,f5"')
    return settings


def remember_setting(name: str, value: str) -> None:
    save_setting(user_config().file, ("wall", name), value)


def resolved(settings: WallSettings, vault_language: str) -> WallSettings:
    """`settings` with each `auto` decided from the surroundings."""
    glyphs = _terminal_glyphs() if settings.glyphs == "auto" else settings.glyphs
    language = settings.language
    if language == "auto":
        language = next((name for name in (locale_language(), vault_language) if name in ("zh", "vi")), "en")
    animation = settings.animation
    if animation == "auto":
        animation = "off" if os.environ.get("SSH_CONNECTION") else "on"
    return settings._replace(glyphs=glyphs, language="en" if glyphs == "ascii" else language, animation=animation)


def _terminal_glyphs() -> str:
    # Python replaces a C locale by setting LC_CTYPE to C.UTF-8, so that value says nothing about the terminal.
    names = (os.environ.get(name, "") for name in ("PYTHONIOENCODING", "LC_ALL", "LC_CTYPE", "LANG"))
    coerced = os.environ.get("LC_CTYPE") == "C.UTF-8" and os.environ.get("LANG") in ("C", "POSIX")
    asked = next(filter(None, names), "UTF-8")
    if (coerced and not os.environ.get("LC_ALL")) or "utf8" not in asked.lower().replace("-", ""):
        return "ascii"
    return "blocks" if os.environ.get("TERM") == "linux" else "braille"
