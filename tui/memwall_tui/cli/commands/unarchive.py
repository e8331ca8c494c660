"""Bring archived notes back.

examples:
  memwall unarchive projects/old-site.md
"""

import argparse

from memwall.api import Memory
from memwall_tui.cli import note_edits

configure = note_edits.configure


def run(args: argparse.Namespace) -> None:
    note_edits.apply(args, Memory.unarchive, "unarchived")
