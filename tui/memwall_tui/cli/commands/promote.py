"""Turn cases into one rule, and send them to the cold store, where search still finds them. `undo` takes it back.

It shows the draft and asks first. The draft comes from the `drafter` in your own config, or else is made of the
cases' own sentences.

examples:
  memwall promote --group 1                          the first group that `memwall groups` lists
  memwall promote cases/a.md cases/b.md cases/c.md --title "Retry with care"
  memwall promote --group 1 --dry-run > rule.md      edit the draft, then
  memwall promote --group 1 --text - --yes < rule.md
  memwall promote --into rules/retries.md cases/d.md a later case joins its rule
"""

import argparse

from memwall.api import Held, Memory, promoting
from memwall.api.promoting import Plan, configured_drafter
from memwall.api.user import require_recording
from memwall.text.strings import counted
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="the cases")
    parser.add_argument("--group", metavar="N", type=options.positive, help="take the cases of this group too")
    parser.add_argument("--title", default="", help="the rule's title")
    parser.add_argument("--text", help="the rule's text, in place of a draft; - reads it from stdin")
    parser.add_argument("--into", metavar="RULE", help="add the cases to this rule")
    parser.add_argument("--no-drafter", action="store_true", help="do not ask your drafter")
    parser.add_argument("--archive-all", action="store_true", help="archive even the cases that the draft leaves out")
    parser.add_argument("--dry-run", action="store_true", help="print the draft, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    plan = _plan(memory, args)
    effect = "procedural memory {:.0%} → {:.0%}".format(*promoting.fills(memory, plan))
    cases = counted(len(plan.archived), "case")
    unwritten: dict[str, object] = {
        "path": None,
        "archived": [],
        "title": plan.title,
        "text": plan.text,
        "cases": plan.cases,
    }
    unwritten |= {"left_out": plan.left_out}
    if args.dry_run:
        output.emit(args, unwritten, plan.markdown)
        output.notice(f"Nothing was changed. With {cases}: {effect}.")
        return
    require_recording(memory)
    if not args.yes:
        output.notice(f"{plan.markdown or 'The rule holds their lessons already.'}\n")
    what = f"Add this to “{plan.title}”" if plan.into else "Write this rule"
    try:
        output.confirm(f"{what} and archive {cases} ({effect})?", args.yes)
    except Held:
        output.emit(args, unwritten, "")
        raise
    done = promoting.carry_out(memory, plan)
    output.emit(args, done, done.path)
    if not args.json:
        output.notice(f"Archived {counted(len(done.archived), 'case')}: {effect}. `memwall undo` takes it back.")


def _plan(memory: Memory, args: argparse.Namespace) -> Plan:
    paths = [*(promoting.numbered_group(memory, args.group) if args.group else ()), *args.paths]
    text = output.read_stdin() if args.text == "-" else args.text
    drafting = text is None and not args.into
    if drafter := configured_drafter() if drafting and memory.by_person and not args.no_drafter else None:
        output.notice(f"Asking {drafter.name} for a draft…")
    plan = promoting.plan(memory, paths, into=args.into or "", title=args.title, text=text, drafter=drafter)
    if plan.drafter_failed:
        output.notice(f"{plan.drafter_failed} This draft is made of the cases' own sentences instead.")
    if plan.left_out:
        fate = (
            "They are archived all the same" if args.archive_all else "They stay awake, unless you pass --archive-all"
        )
        output.notice(f"The draft does not hold the lesson of {counted(len(plan.left_out), 'case')}. {fate}:")
        output.notice("\n".join(f"  {path}" for path in plan.left_out))
    return plan._replace(archives_all=args.archive_all)
