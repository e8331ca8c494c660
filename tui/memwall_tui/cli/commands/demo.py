"""Open the wall on a sample vault, which is thrown away afterwards.

examples:
  memwall demo
  memwall demo --into ~/sample      keep it, to try the other commands with --vault ~/sample
"""

import argparse
import shlex
from pathlib import Path

from memwall.api.user import real_path
from memwall.text.strings import counted
from memwall_tui.cli import output
from memwall_tui.cli.commands import wall
from memwall_tui.demo.build import build, throwaway


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--into", metavar="DIR", help="write the sample vault into a new or empty folder, and exit")
    wall.configure(parser)


def run(args: argparse.Namespace) -> int | None:
    if args.into is not None:
        root = real_path(Path(args.into).expanduser())
        notes = build(root, output.notice)
        text = f"Wrote {counted(notes, 'note')} to {root}. Open them with `memwall --vault {shlex.quote(str(root))}`."
        output.emit(args, {"vault": root, "notes": notes}, text)
        return None
    with throwaway(output.notice) as root:
        return wall.show(args, str(root), name="demo")
