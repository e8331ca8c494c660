"""Turn cases into one rule, and archive them; search and hooks still find them. `undo` takes it back.

It shows the draft and asks first. The draft is made of the cases' own sentences, unless you let a language model
write it: if claude, codex or ollama is installed you are asked once, and the answer is `drafter` in your own config.

examples:
  memwall promote --group 1                          the first group that `memwall groups` lists
  memwall promote cases/a.md cases/b.md cases/c.md --title "Retry with care"
  memwall promote --group 1 --dry-run > rule.md      edit the draft, then
  memwall promote --group 1 --text - --yes < rule.md
  memwall promote --into rules/retries.md cases/d.md a later case joins its rule
"""

import argparse
from functools import partial

from memwall.api import Held, Memory, promoting
from memwall.api.drafters import configured_drafter
from memwall.api.promoting import Plan
from memwall.api.user import require_recording
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.drafter_question import ask_once


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="the cases")
    parser.add_argument("--group", metavar="N", type=options.positive, help="take the cases of this group too")
    parser.add_argument("--title", default="", help="the rule's title")
    parser.add_argument("--text", help="the rule's text, in place of a draft; - reads it from stdin")
    parser.add_argument("--into", metavar="RULE", help="add the cases to this rule")
    parser.add_argument("--no-drafter", action="store_true", help="do not ask your drafter")
    parser.add_argument("--redraft", action="store_true", help="ask your drafter again, though it has answered")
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
    make = partial(promoting.plan, memory, paths, into=args.into or "", title=args.title, text=text)
    may_draft = text is None and not args.into and memory.by_person and not args.no_drafter
    drafter = configured_drafter() if may_draft else None
    plan = make(drafter=drafter, when="never")  # refuses what cannot be promoted, before anyone is asked
    if may_draft and not (drafter or args.yes or args.json):
        drafter = ask_once(memory)
    if drafter and (args.redraft or not (plan.draft and plan.draft.drafter)):
        output.notice(f"Asking {drafter.name} for a draft…")
        plan = make(drafter=drafter, when="again" if args.redraft else "needed")
    elif drafter:
        output.notice(f"{drafter.name} drafted this earlier; --redraft asks it again.")
    if plan.drafter_failed:
        output.notice(f"{plan.drafter_failed} This draft is made of the cases' own sentences instead.")
    if plan.left_out:
        fate = (
            "They are archived all the same" if args.archive_all else "They stay awake, unless you pass --archive-all"
        )
        output.notice(f"The draft does not hold the lesson of {counted(len(plan.left_out), 'case')}. {fate}:")
        output.notice("\n".join(f"  {path}" for path in plan.left_out))
    return plan._replace(archives_all=args.archive_all)
