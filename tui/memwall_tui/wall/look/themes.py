"""Themes: TOML files that give each role a colour."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from memwall.api import MemwallError
from memwall.api.user import config_dir

FORMAT = 1
DEFAULT, LIGHT, TERMINAL = "control-room", "daylight", "terminal"
ROLES = (
    *("background", "selection", "text", "muted", "faint", "border", "accent"),
    *("hot", "cooling", "dormant", "archived"),
    *("ok", "warning", "alert"),
    *("core", "experience", "case", "daily"),
)
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
TERMINAL_COLORS = {"default", *_BASIC, *(f"bright_{name}" for name in _BASIC)}


class Theme(NamedTuple):
    name: str
    dark: bool
    colors: dict[str, str]

    @property
    def native(self) -> bool:
        """Whether it leaves any colour to the terminal, so that shades cannot be mixed."""
        return not all(color.startswith("#") for color in self.colors.values())


def stylesheet(module_file: str) -> str:
    """The .tcss file beside a module, for its widget's `DEFAULT_CSS`."""
    return Path(module_file).with_suffix(".tcss").read_text(encoding="utf-8")


def shipped_folder() -> Path:
    package = Path(__file__).resolve().parents[2]
    return package / "themes" if (package / "themes").is_dir() else package.parents[1] / "themes"


def theme_files() -> dict[str, Path]:
    """Every theme by name. The user's own replace shipped ones of the same name."""
    folders = (shipped_folder(), config_dir() / "themes")
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.toml"))}


def load_theme(name: str) -> Theme:
    """The theme called `name`. Roles that it leaves out come from the shipped dark or light theme."""
    files = theme_files()
    if name not in files:
        raise MemwallError(f"There is no theme called {name!r}.", f"Choose one of: {', '.join(files)}.")
    theme = _read(files[name])
    if len(theme.colors) < len(ROLES):
        theme = theme._replace(colors=shipped_theme(DEFAULT if theme.dark else LIGHT).colors | theme.colors)
    return theme


def shipped_theme(name: str) -> Theme:
    return _read(shipped_folder() / f"{name}.toml")


def _read(file: Path) -> Theme:
    try:
        fields = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise MemwallError(f"The theme {file} cannot be read: {error}.", "Mend the file.") from error
    version, dark, colors = fields.get("version", FORMAT), fields.get("dark", True), fields.get("colors")
    if version != FORMAT:
        raise MemwallError(f"The theme {file} has format {version!r}, not {FORMAT}.", "Upgrade memwall.")
    if not isinstance(dark, bool) or not isinstance(colors, dict):
        raise MemwallError(
            f"The theme {file} is incomplete.", "Give it `dark = true` or `false`, and a [colors] table."
        )
    return Theme(file.stem, dark, {role: _color(file, role, color) for role, color in colors.items()})


def _color(file: Path, role: str, color: object) -> str:
    if role not in ROLES:
        raise MemwallError(f"The theme {file} has an unknown role, {role!r}.", f"The roles are {', '.join(ROLES)}.")
    if isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{3}", color):
        return "#" + "".join(digit * 2 for digit in color[1:])
    if isinstance(color, str) and (color in TERMINAL_COLORS or re.fullmatch("#[0-9a-fA-F]{6}", color)):
        return color
    raise MemwallError(
        f"The theme {file} gives {role} the colour {color!r}.", 'Write it as "#rrggbb", or as "red" or "bright_red".'
    )
