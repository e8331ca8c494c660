"""Show who changed a note (or the vault), when and how.

An action's id works with `memwall undo`, and a commit's with `memwall restore`.

examples:
  memwall history
  memwall history cases/retry-storm.md
"""

import argparse

from memwall.text.dates import minute_of
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="a note, even a deleted one")
    parser.add_argument("--limit", type=options.positive, default=30, metavar="N", help="how many (default: 30)")


def run(args: argparse.Namespace) -> None:
    changes = options.open_memory(args).history(args.path, limit=args.limit)
    rows = [
        (
            minute_of(change.time),
            change.source,
            change.id if change.undoable or change.source == "commit" else "",
            change.who,
            change.what,
        )
        for change in changes
    ]
    if not changes:
        output.notice("No changes are on record.")
    output.emit(args, {"history": changes}, Table(rows))
