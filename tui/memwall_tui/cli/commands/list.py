"""List notes with their heat. Listing warms nothing.

examples:
  memwall list --kind case --state awake
  memwall list --sort sleep --limit 10      the next to go dormant
  memwall list --entries --kind case        each lesson in MEMORY.md by itself
"""

import argparse

from memwall.api.notes import ORDERS, Note, ordered
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sort", choices=ORDERS, default="heat", help="the order (default: hottest first)")
    parser.add_argument("--reverse", action="store_true", help="start at the other end")
    parser.add_argument("--limit", type=options.positive, metavar="N", help="show only the first N")
    parser.add_argument("--entries", action="store_true", help="put each collection's entries in its place")
    options.add_filters(parser)


def run(args: argparse.Namespace) -> None:
    memory, wanted = options.open_memory(args), options.read_filter(args)
    notes = ordered(memory.notes(wanted, entries=args.entries), args.sort, args.reverse)[: args.limit]
    if not notes and not args.json:
        has_entries = not args.entries and memory.notes(wanted, entries=True)
        output.notice("No whole file matches, but entries do: add --entries." if has_entries else "No notes match.")
    output.emit(args, {"notes": notes}, lambda: _table(notes))


def _table(notes: list[Note]) -> Table:
    rows = [
        (
            f"{output.GLYPHS[n.state]} {n.state}",
            f"{n.heat:.2f}",
            f"{n.idle_days:.0f} d",
            f"{n.tokens:,}",
            n.kind,
            f"{n.path}  {n.title}" if n.entry else f"{n.path}  ({n.entries:,} entries)" if n.entries > 1 else n.path,
        )
        for n in notes
    ]
    return Table(rows, ("state", "heat", "idle", "tokens", "kind", "path"), right=(1, 2, 3))
