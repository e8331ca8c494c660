"""Numbers three rows tall."""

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


def tall(number: int, width: int, ascii_only: bool) -> list[str]:
    """Three rows that show `number`: in thousands, if its digits would not fit in `width`."""
    digits, unit = (str(number), "") if 3 * len(str(number)) <= width else (str(round(number / 1000)), "k")
    rows = ["".join(row[3 * int(digit) :][:3] for digit in digits) for row in (_ASCII_FACES if ascii_only else _FACES)]
    return [row + (unit if y == 2 else " " * len(unit)) for y, row in enumerate(rows)]
