"""Put notes aside: out of every gauge and brief, still on disk and in search.

examples:
  memwall archive projects/old-site.md loops/domain-move.md
"""

import argparse

from memwall.api import Memory
from memwall_tui.cli import note_edits

configure = note_edits.configure


def run(args: argparse.Namespace) -> None:
    note_edits.apply(args, Memory.archive, "archived")
