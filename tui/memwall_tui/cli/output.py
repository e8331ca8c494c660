"""The one owner of stdout (data) and stderr (notices). No control character of a user's text gets past it."""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from memwall.system.errors import Held
from memwall.text.decode import decode
from memwall.text.strings import one_line, printable

GLYPHS = {"hot": "●", "cooling": "◐", "dormant": "○", "archived": "▫"}


def speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")


def emit(args: argparse.Namespace, data: object, text: str | Callable[[], str]) -> None:
    """Print `data` as one line of JSON if that was asked for, and otherwise `text`."""
    if args.json:
        line = json.dumps(plain(data), ensure_ascii=False)
        print(re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line), flush=True)
    else:
        write(text() if callable(text) else text)


def write(text: str) -> None:
    if text:
        print(printable(text), flush=True)


def notice(text: str) -> None:
    if sys.stderr:  # if it is closed, print would fall back to stdout
        print(printable(text), file=sys.stderr, flush=True)


def read_stdin() -> str:
    """All of standard input, in whatever encoding it comes."""
    return decode(sys.stdin.buffer.read()).lines if sys.stdin else ""


def stdin_lines() -> Iterator[str]:
    """Each line as it arrives, so that a script can hold a conversation."""
    for line in sys.stdin.buffer if sys.stdin else ():
        yield line.decode("utf-8-sig", "replace").rstrip("\r\n")


def confirm(question: str, yes: bool = False) -> None:
    """Go on only with `--yes` or the person's consent; with nobody to ask, the command is held."""
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Held(f"Not done, since nobody could be asked: {question} Pass --yes to go ahead.")
    print(printable(f"{question} [y/N] "), end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Held("Nothing was changed.")


def plain(value: Any) -> Any:
    """Records as JSON holds them."""
    if isinstance(value, float):
        return round(value, 6)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def table(rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> str:
    """Aligned columns; those in `right` are flush right. The last is not padded."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(place: int, cell: str) -> str:
        gap = " " * (widths[place] - _width(cell))
        return gap + cell if place in right else cell + gap

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(2 if east_asian_width(c) in "WF" else 0 if combining(c) else 1 for c in text)
