"""What `memwall` says of itself: the list of commands, its version, and the parser that completion is made from."""

import argparse
import difflib

import memwall
from memwall.api import UsageError
from memwall_tui.cli import main, options, output

_INTRODUCTION = """\
usage: memwall [COMMAND] [--vault DIR] [--now DATE] [--json] ...

Long-term memory for coding agents, kept as Markdown. With no command, it opens the wall.
"""
_EXAMPLES = """
examples:
  memwall demo                          look around a sample vault
  memwall --vault ~/notes               open the wall on your own notes
  memwall init ~/memory                 make a vault, then: memwall connect claude
  memwall search "why did we drop npm"

`memwall COMMAND --help` says more. Exit status: 0 done, 1 failed, 2 wrong usage, 3 held for a person's decision."""


def answer(name: str | None, arguments: list[str]) -> int:
    if name == "help" and arguments:
        return main.main([arguments[0], "--help"])
    if name not in (None, "help"):
        close = difflib.get_close_matches(str(name), main.command_names(), 1)
        hint = f"Did you mean `{close[0]}`?" if close else "To open a folder, use --vault DIR."
        raise UsageError(f"There is no command `{name}`", f"{hint} `memwall --help` lists the commands.")
    if "--version" in arguments:
        output.write(f"memwall {memwall.__version__}")
    else:
        commands = [f"  {name:<13} {_summary(name)}" for name in main.command_names()]
        output.write("\n".join([_INTRODUCTION, "commands:", *commands, _EXAMPLES]))
    return 0


def whole_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("memwall")
    parser.add_argument("--version", action="store_true", help="print the version")
    options.add_common(parser)
    commands = parser.add_subparsers()
    for name in main.command_names():
        main.configure(commands.add_parser(name, help=_summary(name)), main.command(name))
    return parser


def _summary(name: str) -> str:
    return (main.command(name).__doc__ or "").strip().partition("\n")[0]
