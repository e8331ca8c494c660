"""Turns roles, such as `hot bold` or `accent/40 on selection`, into the styles of one theme."""

from rich.color import Color, blend_rgb
from rich.style import Style
from textual.theme import Theme as TextualTheme

from memwall_tui.wall.look.themes import Theme

ATTRIBUTES = {"bold", "italic", "underline", "reverse", "strike", "dim"}
COLORLESS = {"alert": "bold", "accent": "bold", "hot": "bold", "faint": "dim", "border": "dim", "archived": "dim"}


class Palette:
    """A role is words: a theme's colour, `colour/N` for N% of the way from the background to it, `on colour`,
    and attributes. Later words win. Where shades cannot be mixed, faint ones are dim and a selection is reversed.
    """

    def __init__(self, theme: Theme, colorless: bool = False) -> None:
        self.theme = theme
        self.colorless = colorless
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
        if strength >= 1 or self.theme.native:
            return color
        background = Color.parse(self.theme.colors["background"])
        return Color.from_triplet(blend_rgb(background.get_truecolor(), color.get_truecolor(), strength))

    def for_textual(self) -> TextualTheme:
        """The same colours for stylesheets, where each role is a variable such as `$alert`."""
        colors = {role: value if value[0] == "#" else f"ansi_{value}" for role, value in self.theme.colors.items()}
        background, native = colors["background"], self.theme.native
        scrollbar = {f"scrollbar{state}": colors["faint"] for state in ("", "-hover", "-active")}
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
