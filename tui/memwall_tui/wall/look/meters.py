"""Bars, sparklines, and figures short or tall."""

from collections.abc import Sequence

from memwall_tui.wall.look.glyphs import STATE_MARKS
from memwall_tui.wall.look.lines import Line, Span

LEVEL_ROLES = {"green": "ok", "amber": "warning", "red": "alert"}
LEVEL_FLAGS = {"green": " ", "amber": "▲", "red": "!"}
RISING = " ▁▂▃▄▅▆▇█"
_FACES = (
    "╭─╮╶╮ ╶─╮╶─╮╷ ╷╭─╴╭─╴╶─╮╭─╮╭─╮",
    "│ │ │ ╭─╯ ─┤╰─┤╰─╮├─╮  │├─┤╰─┤",
    "╰─╯╶┴╴╰─╴╶─╯  ╵╶─╯╰─╯  ╵╰─╯╶─╯",
)
_ASCII_FACES = (
    " _     _  _     _  _  _  _  _ ",
    "| | |  _| _||_||_ |_   ||_||_|",
    "|_| | |_  _|  | _||_|  ||_| _|",
)


def bar(fill: float, width: int, role: str) -> Line:
    """A gauge of `width` cells that brightens towards its tip. `fill` 1.0 is full; anything above zero shows."""
    lit = min(width, max(round(fill * width), fill > 0))
    cells = [("■", f"{role}/{55 + 5 * (9 * (cell + 1) // lit)}") for cell in range(lit)]
    return [*cells, ("·" * (width - lit), "faint")]


def percent(fill: float) -> str:
    return f"{fill:.0%}" if fill < 10 else f"×{fill:.0f}"


def columns(values: Sequence[float], height: int = 1) -> list[str]:
    """A column chart, one cell a value, top row first. Anything above zero shows."""
    top = max(values, default=0) or 1
    eighths = [max(round(value / top * height * 8), value > 0) for value in values]
    return ["".join(RISING[max(0, min(8, rise - row * 8))] for rise in eighths) for row in reversed(range(height))]


def state_mark(state: str) -> Span:
    """A note's state as a shape as well as a colour."""
    return STATE_MARKS[state], state


def compact(number: float) -> str:
    """460, 4.9k, 19k, 1.2M."""
    if number < 1000:
        return str(round(number))
    scaled, unit = (number / 1e3, "k") if number < 999_500 else (number / 1e6, "M")
    return f"{scaled:.1f}".removesuffix(".0") + unit if scaled < 10 else f"{scaled:.0f}{unit}"


def tall_digits(number: int, width: int, ascii_only: bool) -> list[str]:
    """Three rows that show `number`: in thousands, if its digits would not fit in `width`."""
    digits, unit = (str(number), "") if 3 * len(str(number)) <= width else (str(round(number / 1000)), "k")
    rows = ["".join(row[3 * int(digit) :][:3] for digit in digits) for row in (_ASCII_FACES if ascii_only else _FACES)]
    return [row + (unit if y == 2 else " " * len(unit)) for y, row in enumerate(rows)]
