"""Numbers three rows tall."""

_FACES = {
    "0": ("╭─╮", "│ │", "╰─╯"),
    "1": ("╶╮ ", " │ ", "╶┴╴"),
    "2": ("╶─╮", "╭─╯", "╰─╴"),
    "3": ("╶─╮", " ─┤", "╶─╯"),
    "4": ("╷ ╷", "╰─┤", "  ╵"),
    "5": ("╭─╴", "╰─╮", "╶─╯"),
    "6": ("╭─╴", "├─╮", "╰─╯"),
    "7": ("╶─╮", "  │", "  ╵"),
    "8": ("╭─╮", "├─┤", "╰─╯"),
    "9": ("╭─╮", "╰─┤", "╶─╯"),
}
_ASCII_FACES = {
    "0": (" _ ", "| |", "|_|"),
    "1": ("   ", " | ", " | "),
    "2": (" _ ", " _|", "|_ "),
    "3": (" _ ", " _|", " _|"),
    "4": ("   ", "|_|", "  |"),
    "5": (" _ ", "|_ ", " _|"),
    "6": (" _ ", "|_ ", "|_|"),
    "7": (" _ ", "  |", "  |"),
    "8": (" _ ", "|_|", "|_|"),
    "9": (" _ ", "|_|", " _|"),
}


def tall(number: int, width: int, ascii_only: bool) -> list[str]:
    """Three rows that show `number`: in thousands, if its digits would not fit in `width`."""
    digits, unit = (str(number), "") if 3 * len(str(number)) <= width else (str(round(number / 1000)), "k")
    faces = [(_ASCII_FACES if ascii_only else _FACES)[digit] for digit in digits]
    return ["".join(face[row] for face in faces) + (unit if row == 2 else " " * len(unit)) for row in range(3)]
