"""Show who changed a note (or the vault), when and how.

An action's id works with `memwall undo`, and a commit's with `memwall restore`.

examples:
  memwall history
  memwall history cases/retry-storm.md
"""

import argparse
import time

from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="a note, even a deleted one")
    parser.add_argument("--limit", type=options.positive, default=30, metavar="N", help="how many (default: 30)")


def run(args: argparse.Namespace) -> None:
    from memwall.changes.history import history

    entries = history(options.open_memory(args).catalog, args.path, args.limit)
    rows = [
        (
            time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time)),
            entry.source,
            entry.id if entry.undoable or entry.source == "commit" else "",
            entry.who,
            entry.what,
        )
        for entry in entries
    ]
    if not entries:
        output.notice("No changes are on record.")
    output.emit(args, {"history": entries}, output.table(rows))
