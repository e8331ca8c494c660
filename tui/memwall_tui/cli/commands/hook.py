"""Answer one of a host's hooks; `memwall connect` sets them up. It reads the host's JSON on standard input.

It always exits 0, and prints one JSON envelope or nothing. What goes wrong is in the log that `memwall doctor` names.

examples:
  echo '{"session_id": "1"}' | memwall hook session-start --agent claude
  echo '{"session_id": "1", "prompt": "why does the deploy hang"}' | memwall hook prompt
"""

import os
import sys
from typing import TYPE_CHECKING

from memwall.agents.hooks.protocol import EVENTS, MOST_INPUT
from memwall.agents.hooks.run import run_hook
from memwall.api import UsageError
from memwall.api.log import logged

if TYPE_CHECKING:
    import argparse


def configure(parser: "argparse.ArgumentParser") -> None:
    parser.add_argument("event", metavar="EVENT", choices=list(EVENTS), help=", ".join(EVENTS))


def main(arguments: list[str]) -> int:
    """In place of `run`: to a host, the status 2 of a usage error means that the user's prompt is to be erased."""
    with logged(" ".join(["hook", *(word for word in arguments if word in EVENTS)])):
        given = _as_connect_writes(arguments) or _parsed(arguments)
        agent = given.get("agent") or os.environ.get("MEMWALL_AGENT")
        if answer := run_hook(given["event"], _read_input(), given.get("vault"), given.get("now"), agent):
            _send(answer)
    return 0


def _as_connect_writes(arguments: list[str]) -> dict[str, str]:
    """A hook runs at every tool call, so its usual arguments are read without the cost of argparse."""
    names, values = arguments[1::2], arguments[2::2]
    is_usual = len(arguments) % 2 and arguments[0] in EVENTS and set(names) <= {"--vault", "--agent"}
    if not is_usual or any(value.startswith("-") for value in values) or not sys.stdin or sys.stdin.isatty():
        return {}
    return {"event": arguments[0]} | {name[2:]: value for name, value in zip(names, values, strict=True)}


def _parsed(arguments: list[str]) -> dict[str, str]:
    from memwall_tui.cli import options

    parser = options.Parser("memwall hook", __doc__)
    configure(parser)
    options.add_common(parser)
    args = parser.parse_args(arguments)
    if not sys.stdin or sys.stdin.isatty():
        parser.print_help(sys.stderr)
        raise UsageError("Standard input is a terminal", "A host sends a hook one JSON object.")
    return vars(args)


def _read_input() -> bytes:
    """What is over the limit is read and dropped, or the host would meet a broken pipe."""
    data = sys.stdin.buffer.read(MOST_INPUT + 1)
    while sys.stdin.buffer.read(1 << 20):
        pass
    return data


def _send(answer: str) -> None:
    try:
        print(answer, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the next flush fails too, with status 1
        raise
