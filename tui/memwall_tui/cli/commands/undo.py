"""Take back your latest action, whole. It never overwrites a later edit.

examples:
  memwall undo
  memwall undo 3fa81c02      one step from `memwall history`, such as an agent's
  memwall undo --skip        leave the latest step standing, so that the next undo goes past it
"""

import argparse

from memwall.api.history import undo_step
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("step", nargs="?", metavar="STEP", help="a step's id in `memwall history`")
    parser.add_argument("--skip", action="store_true", help="pass over the step without undoing it")


def run(args: argparse.Namespace) -> None:
    step = undo_step(options.open_memory(args), args.step, args.skip)
    data = {"step": step.id, "label": step.label, "paths": step.paths, "undone": not args.skip}
    output.emit(args, data, f"{'Left standing' if args.skip else 'Undid'}: {step.label}")
