"""Copy in another tool's memory, with its dates and origin. A collection such as MEMORY.md becomes a note per entry.

It shows the plan, and at a terminal asks first. The source is left alone, and `memwall undo` takes it all back. A
second run brings what is new, refreshes the copies of what has changed and archives those of what is gone; a copy that
you have edited is left to `memwall audit`. What holds a secret is left out, and the exit status is then 3.

examples:
  memwall import claude --dry-run      the memory folders of all of Claude Code's projects
  memwall import openclaw --follow     its workspace, now and whenever it changes
  memwall import ~/old/notes.md --split
"""

import argparse
import sys
from collections import Counter
from functools import partial

from memwall.api import Memory, importing
from memwall.api.importing import HELD, WRITTEN, Item
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table
from memwall_tui.cli.terminal import progress_bar

_TALLIES = {
    "known": "imported before",
    "duplicate": "in the vault already",
    "secret": "held for a secret",
    "edited": "edited here",
}
_INTERNAL = ("memory", "copy", "revision")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="claude, openclaw, or the path of a Markdown file or folder")
    parser.add_argument(
        "--split", action="store_true", help="make a note per entry of every file, not only collections"
    )
    following = parser.add_mutually_exclusive_group()
    following.add_argument(
        "--follow", action="store_true", help="let closeout and the wall keep the vault level with it"
    )
    following.add_argument("--unfollow", action="store_true", help="stop following it; its copies stay")
    parser.add_argument("--dry-run", action="store_true", help="show the plan, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> int:
    memory = options.open_memory(args)
    if args.unfollow:
        importing.unfollow(memory, args.source, args.dry_run)
        said = f"{'Would stop' if args.dry_run else 'Stopped'} following {args.source}. Its copies stay."
        output.emit(args, _data(memory, args, []), said)
        return 0
    stamp = importing.stamp_of(memory, args.source) if args.follow else ""
    with progress_bar() as show:
        items = importing.plan(memory, args.source, args.split, partial(show, "Comparing with the vault"))
    changes = sum(item.verdict in (*WRITTEN, "archived") for item in items)
    asks = bool(changes and not args.dry_run and not args.yes and sys.stdin and sys.stdin.isatty())
    if asks:
        output.notice(_table(items))
        archived = sum(item.verdict == "archived" for item in items)
        more = f", and archive {archived:,}" * bool(archived)
        output.confirm(f"Import {counted(changes - archived, 'note')} into {memory.root}{more}?")
    if not args.dry_run and any(item.is_work for item in items):
        items = importing.carry_out(memory, args.source, items)
    table, summary = _table(items), _summary(items, args.dry_run)
    if args.follow and not args.dry_run:
        importing.follow(memory, args.source, args.split, stamp)
        summary += " From now on, closeout and the wall keep the vault level with it."
    output.emit(args, _data(memory, args, items), [table, summary] if table.rows and not asks else summary)
    return 3 if any(item.verdict in HELD for item in items) else 0


def _data(memory: Memory, args: argparse.Namespace, items: list[Item]) -> dict[str, object]:
    done = [] if args.dry_run else items
    return {
        "imported": [item.path for item in done if item.verdict in WRITTEN],
        "archived": [item.path for item in done if item.verdict == "archived"],
        "items": [{key: value for key, value in item._asdict().items() if key not in _INTERNAL} for item in items],
        "dry_run": args.dry_run,
        "following": importing.is_followed(memory, args.source),
    }


def _table(items: list[Item]) -> Table:
    def about(item: Item) -> str:
        name = (item.path if item.verdict in (*WRITTEN, "archived", "edited") else "") or item.title or item.origin
        why = item.why or (f"in {item.path}" if item.verdict == "duplicate" else "")
        return f"{name} ({why})" if why else name

    return Table([(item.verdict, item.kind, about(item)) for item in items if item.verdict != "known"])


def _summary(items: list[Item], dry_run: bool) -> str:
    wanted = sum(item.verdict in WRITTEN for item in items)
    others = Counter(item.verdict for item in items if item.verdict not in WRITTEN)
    tallies = [f"{count:,} {_TALLIES.get(verdict, verdict)}" for verdict, count in others.items()]
    said = "; ".join([f"{'Would import' if dry_run else 'Imported'} {counted(wanted, 'note')}", *tallies]) + "."
    return (
        f"{said} `memwall closeout` commits the import; `memwall undo` takes it back."
        if (wanted or others["archived"]) and not dry_run
        else said
    )
