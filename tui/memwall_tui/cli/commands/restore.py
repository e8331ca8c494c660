"""Bring back an earlier version of a note, or a deleted one. `memwall undo` takes it back.

examples:
  memwall restore cases/retry-storm.md --to a1b2c3d      a revision from `memwall history`
  memwall restore cases/deleted.md                       the last version that there was
"""

import argparse

from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    parser.add_argument("--to", metavar="REV", help="a commit, or a step's id (default: the last committed version)")


def run(args: argparse.Namespace) -> None:
    done = options.open_memory(args).restore(args.path, args.to)
    text = "Restored {} to {}." if done.changed else "{} is already as it was at {}."
    output.emit(args, done, text.format(done.path, done.revision))
