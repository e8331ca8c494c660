"""Print the brief: what an agent is told at the start of a conversation. It warms nothing.

examples:
  memwall context
  memwall context "why does the deploy hang" --budget 800
  memwall context --explain            why each note is in or out
  memwall context --agent codex        with the notes that are scoped to that agent
"""

import argparse

from memwall.api.briefs import Brief, StartCost, cost_of
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Page, Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", nargs="*", help="the task at hand; what is relevant to it leads")
    parser.add_argument("--budget", metavar="TOKENS", type=options.positive, help="the most to spend (default 2000)")
    parser.add_argument("--explain", action="store_true", help="say why each note is in or out")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found = memory.brief(" ".join(args.query), budget=args.budget, explain=args.explain)
    if not found.text:
        output.notice(f"A budget of {found.budget} tokens has room for nothing. Raise --budget.")
    data = found._asdict()
    if args.explain:
        cost = cost_of(memory, found)
        output.emit(args, data | {"cost": cost._asdict() | {"saved": cost.saved}}, lambda: _explained(found, cost))
    else:
        del data["explanation"]
        output.emit(args, data, found.text)


def _explained(found: Brief, cost: StartCost) -> Page:
    total = f"The brief takes {found.tokens:,} of its {found.budget:,} tokens"
    if cost.host:
        total += f", on top of {cost.loaded:,} that {cost.host} loads by itself."
    else:
        total += ". No host loads any of these notes by itself."
    if cost.saved:
        total += f" Without your trims it would load {cost.without_memwall:,}, so {cost.saved:,} are saved."
    rows = [(placement.place, placement.path, placement.why) for placement in found.explanation]
    return [Table(rows), "", total] if rows else total
