"""Move a collection's sleeping entries to a cold file, which its host does not load. `undo` takes it back.

Dormant, archived and promoted entries go, under their headings. They keep their heat, and search still finds them.

examples:
  memwall trim MEMORY.md --dry-run
  memwall trim MEMORY.md
  memwall trim MEMORY.md --fit                     awake entries too, history and the coldest first
  memwall trim memory/MEMORY-cold.md#3fa81c02 --back
"""

import argparse

from memwall.api import Held, UsageError, trimming
from memwall.api.trimming import Trim
from memwall.api.user import require_recording
from memwall.text.strings import counted
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="the collection, or with --back an entry")
    parser.add_argument("--fit", action="store_true", help="if that is not enough, move the coldest awake entries too")
    parser.add_argument("--back", action="store_true", help="move this entry back from its cold file")
    parser.add_argument("--dry-run", action="store_true", help="list what would move, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    if args.back:
        if args.fit or args.dry_run:
            raise UsageError("--back moves one entry at once", "Leave out --fit and --dry-run.")
        address, source = trimming.bring_back(memory, args.path)
        output.emit(args, {"moved": [address], "to": source}, f"Moved it back to {source}.")
        return
    plan = trimming.plan(memory, args.path, args.fit)
    data = {"moved": [note.path for note in plan.moved], "to": plan.to}
    listing = "\n".join(f"{output.GLYPHS[note.state]} {note.path}  {note.title}" for note in plan.moved)
    if args.dry_run or not plan.moved:
        output.emit(args, data, listing)
        said = f"It would move {_what(plan)}." if plan.moved else f"No entry of {plan.path} is asleep and free to go."
        output.notice(" ".join(["Nothing was changed.", said, *_remarks(plan, args.fit)]))
        return
    require_recording(memory)
    if not args.yes:
        output.notice(f"{listing}\n")
    try:
        output.confirm(f"Move {_what(plan)}?", args.yes)
    except Held:
        output.emit(args, {**data, "moved": []}, "")
        raise
    trimming.carry_out(memory, plan)
    output.emit(
        args, data, " ".join([f"Moved {_what(plan)}. `memwall undo` takes it back.", *_remarks(plan, args.fit)])
    )


def _what(plan: Trim) -> str:
    awake = sum(note.awake for note in plan.moved)
    what = counted(len(plan.moved), "entry", "entries") + f" ({awake:,} awake)" * bool(awake)
    gauge = (
        f", taking {plan.path} from {plan.before.fill:.0%} to {plan.after.fill:.0%}"
        if plan.before and plan.after
        else ""
    )
    return f"{what} to {plan.to}{gauge}"


def _remarks(plan: Trim, fit: bool) -> list[str]:
    remarks = [f"{plan.held:,} more must stay, or they or their neighbours would read differently."] * bool(plan.held)
    if plan.after and plan.after.level != "green":
        is_stuck = plan.before is not None and plan.after.level == plan.before.level
        cure = "shorten the rest in an editor" if is_stuck else "another --fit goes on towards green"
        cure = cure if fit else "--fit moves the coldest awake entries too"
        remarks.append(f"It is still at {plan.after.fill:.0%} of {plan.after.host}'s limit: {cure}.")
    return remarks
