"""Glyph sets, and the last filter before the terminal. Views write Unicode; in ASCII it is folded here."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

GLYPH_SETS = ("braille", "blocks", "ascii")
STATE_MARKS = {"hot": "●", "cooling": "◐", "dormant": "○", "archived": "▫"}
LEVEL_MARKS = {"ok": "●", "warning": "▲", "alert": "■", "off": "○"}

_LOOKALIKES = {
    "-": "─━┄┈╌╴╶═–—▫▬",
    "|": "│┃┆┊╎╵╷║▏▎▕▐",
    "#": "█▉▊▋▌▓▆▇■▀",
    "=": "▄▅▒≡▤",
    "_": "▁▂▃",
    ".": "░·○∙⋅。",
    "*": "●•✦✶★✧⋆",
    "o": "◐◦◌°◎",
    "@": "◆◇◉",
    "!": "▲",
    "v": "✓▼↓▾",
    "^": "↑▴",
    "x": "✗✕×",
    ">": "→▶▸►›»❯",
    "<": "←◀◂◄‹«",
    "~": "…≈",
    "/": "╱↗",
    "\\": "╲↘",
    '"': "“”「」",
    "'": "‘’",
    "d": "đ",
    "D": "Đ",
}
_ASCII = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def without_controls(text: str) -> str:
    """One line of `text` that a terminal will only draw."""
    return text if text.isprintable() else _CONTROLS.sub(lambda found: " " if found[0].isspace() else "", text)


def to_ascii(text: str) -> str:
    """`text` in ASCII, taking the same cells."""
    return text if text.isascii() else "".join(map(_fold, text))


@lru_cache(4096)
def _fold(glyph: str) -> str:
    if glyph.isascii() or glyph in _ASCII:
        return _ASCII.get(glyph, glyph)
    if "─" <= glyph <= "╿":
        return "+"
    if "⠀" <= glyph <= "⣿":
        return " " if glyph == "⠀" else "."
    cells = cell_len(glyph)
    plain = unicodedata.normalize("NFKD", glyph).encode("ascii", "ignore").decode()
    return plain[:cells].ljust(cells) if plain else "?" * cells


class TerminalFilter(LineFilter):
    """Whatever widget drew it, no control character gets through; nor anything but ASCII, if that is asked for."""

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self.ascii_only = ascii_only

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        cleaned = [s if s.text.isprintable() else Segment(_strip(s.text), s.style) for s in segments]
        return [Segment(to_ascii(s.text), s.style) for s in cleaned] if self.ascii_only else cleaned


def _strip(text: str) -> str:
    return _CONTROLS.sub(lambda found: " " * cell_len(found[0]), text)
