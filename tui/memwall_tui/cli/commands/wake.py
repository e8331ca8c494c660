"""Warm notes to full heat, waking the dormant. An archived note stays archived.

examples:
  memwall wake cases/retry-storm.md
"""

import argparse

from memwall.api import Memory
from memwall_tui.cli import note_edits

configure = note_edits.configure


def run(args: argparse.Namespace) -> None:
    note_edits.apply(args, Memory.wake, "woke")
