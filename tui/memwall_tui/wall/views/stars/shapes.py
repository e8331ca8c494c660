"""How one star looks: a shape for its state, so that colour is never the only sign, and a brightness for its heat."""

from memwall.api.notes import Note
from memwall_tui.wall.look.lines import Span

_BRIGHTEST = 0.9
SHAPES = {"braille": ("✶", "✦", "•", "·"), "blocks": ("*", "+", "•", "·"), "ascii": ("#", "*", "o", ".")}


def star_look(note: Note, glyphs: str) -> Span:
    blazing, hot, cooling, dark = SHAPES[glyphs]
    if note.state == "hot":
        return (blazing, "hot bold") if note.heat >= _BRIGHTEST else (hot, f"hot/{10 * round(1 + 10 * note.heat)}")
    if note.state == "cooling":
        return cooling, f"cooling/{min(10 * round(4 + 10 * note.heat), 100)}"
    return dark, note.state
