"""Copy in another tool's memory, with its dates and origin. A long MEMORY.md becomes a note per entry.

It shows the plan, and at a terminal asks first. The source is left alone, a second run brings only what is new, and
`memwall undo` takes it all back. What holds a secret is left out, and the exit status is then 3.

examples:
  memwall import claude --dry-run      the memory folders of all of Claude Code's projects
  memwall import openclaw              its workspace
  memwall import ~/old/notes.md --split
"""

import argparse
import sys
from collections import Counter
from functools import partial

from memwall.agents.sources import source_files
from memwall.api import importing
from memwall.api.importing import HELD, WRITTEN, Item
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table
from memwall_tui.cli.terminal import progress_bar

_TALLIES = {"known": "imported before", "duplicate": "in the vault already", "secret": "held for a secret"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="claude, openclaw, or the path of a Markdown file or folder")
    parser.add_argument("--split", action="store_true", help="make a note per entry of every file, not only MEMORY.md")
    parser.add_argument("--dry-run", action="store_true", help="show the plan, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> int:
    memory = options.open_memory(args)
    with progress_bar() as show:
        files = source_files(args.source)
        items = importing.plan(memory, args.source, files, args.split, partial(show, "Comparing with the vault"))
    wanted = sum(item.verdict in WRITTEN for item in items)
    asks = bool(wanted and not args.dry_run and not args.yes and sys.stdin and sys.stdin.isatty())
    if asks:
        output.notice(_table(items))
        output.confirm(f"Import {counted(wanted, 'note')} into {memory.root}?")
    if wanted and not args.dry_run:
        items = importing.carry_out(memory, args.source, items)
    data = {
        "imported": [item.path for item in items if item.verdict in WRITTEN and not args.dry_run],
        "items": [
            {key: value for key, value in item._asdict().items() if key not in ("memory", "revision")} for item in items
        ],
        "dry_run": args.dry_run,
    }
    table, summary = _table(items), _summary(items, wanted, args.dry_run)
    output.emit(args, data, [table, summary] if table.rows and not asks else summary)
    return 3 if any(item.verdict in HELD for item in items) else 0


def _table(items: list[Item]) -> Table:
    def about(item: Item) -> str:
        name = (item.path if item.verdict in WRITTEN else "") or item.title or item.origin
        why = item.why or (f"in {item.path}" if item.verdict == "duplicate" else "")
        return f"{name} ({why})" if why else name

    return Table([(item.verdict, item.kind, about(item)) for item in items if item.verdict != "known"])


def _summary(items: list[Item], wanted: int, dry_run: bool) -> str:
    others = Counter(item.verdict for item in items if item.verdict not in WRITTEN)
    tallies = [f"{count:,} {_TALLIES.get(verdict, verdict)}" for verdict, count in others.items()]
    said = "; ".join([f"{'Would import' if dry_run else 'Imported'} {counted(wanted, 'note')}", *tallies]) + "."
    return (
        f"{said} `memwall closeout` commits the import; `memwall undo` takes it back."
        if wanted and not dry_run
        else said
    )
