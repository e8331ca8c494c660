"""Answer one of a host's hooks; `memwall connect` sets them up. It reads the host's JSON on standard input.

It always exits 0, and prints one JSON envelope or nothing. What goes wrong is in the log that `memwall doctor` names.

examples:
  echo '{"session_id": "1"}' | memwall hook session-start --agent claude
  echo '{"session_id": "1", "prompt": "why does the deploy hang"}' | memwall hook prompt
"""

import argparse
import os
import sys

from memwall.agents.hooks.protocol import EVENTS
from memwall.agents.hooks.run import run_hook
from memwall.api import UsageError
from memwall.api.log import logged
from memwall_tui.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("event", metavar="EVENT", choices=list(EVENTS), help=", ".join(EVENTS))


def main(arguments: list[str]) -> int:
    """In place of `run`: to a host, the status 2 of a usage error means that the user's prompt is to be erased."""
    with logged(" ".join(["hook", *(word for word in arguments if word in EVENTS)])):
        parser = options.Parser("memwall hook", __doc__)
        configure(parser)
        options.add_common(parser)
        args = parser.parse_args(arguments)
        if not sys.stdin or sys.stdin.isatty():
            parser.print_help(sys.stderr)
            raise UsageError("Standard input is a terminal", "A host sends a hook one JSON object.")
        agent = args.agent or os.environ.get("MEMWALL_AGENT")
        if answer := run_hook(args.event, sys.stdin.buffer.read(), args.vault, args.now, agent):
            _send(answer)
    return 0


def _send(answer: str) -> None:
    try:
        print(answer, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the next flush fails too, with status 1
        raise
