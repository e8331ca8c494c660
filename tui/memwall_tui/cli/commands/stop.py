"""Stop the vault's resident, the process that keeps the index and the model warm. The next search starts another.

examples:
  memwall stop
"""

import argparse

from memwall.api.searching import stop_resident
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes only the common options."""


def run(args: argparse.Namespace) -> None:
    stopped = stop_resident(options.open_memory(args))
    output.emit(args, {"stopped": stopped}, "The resident has stopped." if stopped else "No resident was running.")
