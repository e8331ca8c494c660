"""What `wake`, `pin`, `archive` and their opposites have in common."""

import argparse
from collections.abc import Callable

from memwall.api import Memory
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH")


def apply(args: argparse.Namespace, edit: Callable[..., list[str]], done: str) -> None:
    memory: Memory = options.open_memory(args)
    changed = edit(memory, *args.paths)
    if not changed:
        output.notice("Nothing had to change." if memory.recording else "Nothing is recorded with --now.")
    output.emit(args, {"changed": changed}, "\n".join(f"{done} {path}" for path in changed))
