"""Turns roles, such as `hot bold` or `accent/40 on selection`, into the styles of one theme."""

import math

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style
from textual.theme import Theme as TextualTheme

from memwall_tui.wall.look.themes import Theme

CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
ATTRIBUTES = {"bold", "italic", "underline", "reverse", "strike", "dim"}
COLORLESS = {"alert": "bold", "accent": "bold", "hot": "bold", "faint": "dim", "border": "dim", "archived": "dim"}


class Palette:
    """A role is words: a theme's colour, `colour/N` for N% of the way from the background to it, `on colour`,
    and attributes. Later words win. Where shades cannot be mixed, faint ones are dim and a selection is reversed.
    """

    def __init__(self, theme: Theme, colorless: bool = False, rounded: bool = False) -> None:
        self.theme = theme
        self.colorless = colorless
        self._rounded = rounded  # to the 256-colour palette
        self._styles: dict[str, Style] = {}

    def style(self, role: str) -> Style:
        if role not in self._styles:
            words = f" {role}".replace(" on ", " on:").split()
            self._styles[role] = Style.combine(map(self._word, ["text", "on:background", *words]))
        return self._styles[role]

    def _word(self, word: str) -> Style:
        if word in ATTRIBUTES:
            return Style.parse(word)
        name, _, percent = word.removeprefix("on:").partition("/")
        strength = int(percent or 100) / 100
        if word.startswith("on:"):
            if self.theme.native and name != "background":
                return Style(color="default", reverse=True, dim=False)
            return Style(bgcolor=self._color(name, strength))
        style = Style(color=self._color(name, strength), dim=(self.theme.native and strength < 0.5) or None)
        return style + Style.parse(COLORLESS[name]) if self.colorless and name in COLORLESS else style

    def _color(self, name: str, strength: float) -> Color:
        color = Color.parse(self.theme.colors[name])
        if self.theme.native:
            return color
        mixed = blend_rgb(Color.parse(self.theme.colors["background"]).get_truecolor(), color.get_truecolor(), strength)
        return Color.from_triplet(_nearest_of_256(mixed) if self._rounded else mixed)

    def for_textual(self) -> TextualTheme:
        """The same colours for stylesheets, where each role is a variable such as `$alert`."""
        colors = {
            role: self._color(role, 1).name if value[0] == "#" else f"ansi_{value}"
            for role, value in self.theme.colors.items()
        }
        background, native = colors["background"], self.theme.native
        scrollbar = {
            "scrollbar": colors["border"],
            "scrollbar-hover": colors["faint"],
            "scrollbar-active": colors["accent"],
        }
        track = {f"scrollbar-background{state}": background for state in ("", "-hover", "-active")}
        cursor = {"input-cursor-background": background, "input-cursor-foreground": colors["accent"]}
        return TextualTheme(
            name=f"memwall-{self.theme.name}",
            primary=colors["accent"],
            accent=colors["accent"],
            warning=colors["warning"],
            error=colors["alert"],
            success=colors["ok"],
            foreground=colors["text"],
            background=background,
            surface=background,
            panel=background,
            dark=self.theme.dark,
            ansi=native,
            variables={
                **colors,
                **scrollbar,
                **track,
                **cursor,
                "input-cursor-text-style": "reverse",
                "ansi-background": "ansi_black" if native else background,
                "ansi-foreground": "ansi_white" if native else colors["text"],
            },
        )


def _nearest_of_256(color: ColorTriplet) -> ColorTriplet:
    """Rich rounds each channel by itself, which turns dark blue into teal or black. A grey is often nearer."""
    in_cube = ColorTriplet(*(min(CUBE_LEVELS, key=lambda level: abs(level - channel)) for channel in color))
    greys = (ColorTriplet(level, level, level) for level in range(8, 239, 10))
    return min(in_cube, *greys, key=lambda other: math.dist(color, other))
