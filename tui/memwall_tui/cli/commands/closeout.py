"""End a task: check what changed, refresh the index and INDEX.md, and commit the notes and the ledger.

A note that holds a secret, is unmerged or lies in another repository is held back (exit 3), and the rest are
committed. It never pushes.

examples:
  memwall closeout --message "Billing retries"
  memwall closeout cases/retry-storm.md      only this note
  memwall closeout --dry-run
"""

import argparse

from memwall.api.closing import Closeout
from memwall.text.strings import counted
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="commit only these notes or folders")
    parser.add_argument("--message", "-m", metavar="TEXT", help="what the task was: the commit's message")
    parser.add_argument("--dry-run", action="store_true", help="say what would be committed, and write nothing")


def run(args: argparse.Namespace) -> int:
    done = options.open_memory(args).closeout(*args.paths, message=args.message, dry_run=args.dry_run)
    output.emit(args, done, _report(done))
    for notice in [*done.notices, *(f"Held back: {note.reason}." for note in done.held)]:
        output.notice(notice)
    if done.problem:
        output.notice(f"memwall: Nothing was committed. {done.problem}")
    return 1 if done.problem else 3 if done.held else 0


def _report(done: Closeout) -> str:
    what = counted(len(done.committed), "note") if done.committed else "memwall's own files"
    if done.commit:
        lines = [f"Committed {what} as {done.commit[:7]}."]
    elif done.committed:
        lines = [f"Would commit {what}."]
    else:
        since = f"; {counted(len(done.changed), 'note')} changed since the last closeout" if done.changed else ""
        nothing = "Nothing was committed" if done.held or done.ignored else "Nothing to commit"
        lines = [] if done.problem else [f"{nothing}{since}."]
    lines += [f"  {path}" for path in done.committed]
    lines += [f"Ignored by git, so not committed: {path}" for path in done.ignored]
    return "\n".join(lines + [f"To review ({finding.id}): {finding.message}" for finding in done.findings])
