"""Keep notes from ever going dormant. They still cool.

examples:
  memwall pin decisions/use-pnpm.md
"""

import argparse

from memwall.api import Memory
from memwall_tui.cli import note_edits

configure = note_edits.configure


def run(args: argparse.Namespace) -> None:
    note_edits.apply(args, Memory.pin, "pinned")
