"""The one owner of stdout (data) and stderr (notices). No control character of a user's text gets past it."""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from memwall.api import Held
from memwall.text.addresses import with_entry
from memwall.text.decode import decode
from memwall.text.strings import printable
from memwall_tui.cli.pages import Page

GLYPHS = {"hot": "●", "cooling": "◐", "dormant": "○", "archived": "▫"}


def emit(args: argparse.Namespace, data: object, page: Page | Callable[[], Page]) -> None:
    """Print `data` as one line of JSON if that was asked for, and otherwise `page`."""
    if args.json:
        line = json.dumps(plain(data), ensure_ascii=False)
        print(re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line), flush=True)
    else:
        write(page() if callable(page) else page)


def write(page: Page) -> None:
    _show(page, sys.stdout)


def notice(page: Page) -> None:
    _show(page, sys.stderr)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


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
    if answer_to(f"{question} [y/N]") not in ("y", "yes"):
        raise Held("Nothing was changed.")


def answer_to(question: str) -> str | None:
    """What the person types, in lower case; None if the input ends first."""
    print(printable(f"{question} "), end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip().lower() if line else None


def plain(value: Any) -> Any:
    """Records as JSON holds them."""
    if isinstance(value, float):
        return round(value, 6)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in with_entry(value).items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _show(page: Page, stream: TextIO | None) -> None:
    parts = page if isinstance(page, list) else [page]
    if not all(isinstance(part, str) for part in parts) and is_terminal(stream):
        from memwall_tui.cli.terminal import draw

        draw(parts, stderr=stream is sys.stderr)
    elif stream and (text := "\n".join(map(str, parts))):
        print(printable(text), file=stream, flush=True)
