"""Let one memory take over from another. The old one is archived, links to the new one, and stays on disk.

An agent's request waits in the review queue (exit status 3). `memwall undo` takes it back.

examples:
  memwall supersede decisions/use-npm.md decisions/use-pnpm.md
  memwall supersede MEMORY.md#72c8b727 "rules/Ask before pushing.md"
"""

import argparse
import sys

from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the note or entry that no longer holds")
    parser.add_argument("new", metavar="NEW", help="the one that takes its place")
    parser.add_argument("--yes", action="store_true", help="confirm a change of identity")


def run(args: argparse.Namespace) -> int:
    memory = options.open_memory(args)
    done = memory.supersede(args.old, args.new, confirmed=args.yes)
    if done.action == "unconfirmed" and sys.stdin and sys.stdin.isatty():
        output.confirm(f"{done.message} Go on?")
        done = memory.supersede(args.old, args.new, confirmed=True)
    told = f"Not done. {done.message} Pass --yes to confirm it." if done.action == "unconfirmed" else done.message
    output.emit(args, done, told)
    if not done.path and args.json:
        output.notice(f"memwall: {told}")
    return 0 if done.path else 3
