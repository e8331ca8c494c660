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

from memwall.catalog import Catalog
from memwall.catalog.gauges import status
from memwall.promotion import rules as promotion
from memwall.promotion.drafts.draft import Draft, ask_drafter, chosen_cases, draft, draft_addition
from memwall.promotion.drafts.drafter import configured_drafter
from memwall.promotion.groups.find import groups
from memwall.system.errors import Held, MemwallError, UsageError
from memwall.text.strings import counted
from memwall.text.tokens import estimate_tokens
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="the cases")
    parser.add_argument("--group", metavar="N", type=options.positive, help="take the cases of this group too")
    parser.add_argument("--title", default="", help="the rule's title")
    parser.add_argument("--text", help="the rule's text, in place of a draft; - reads it from stdin")
    parser.add_argument("--into", metavar="RULE", help="add the cases to this rule")
    parser.add_argument("--no-drafter", action="store_true", help="do not ask your drafter")
    parser.add_argument("--dry-run", action="store_true", help="print the draft, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> None:
    catalog = options.open_memory(args).catalog
    promotion.require_person(catalog)
    if args.into and args.title:
        raise UsageError("--title names a new rule, and --into an existing one", "Give only one of them.")
    cases = chosen_cases(catalog, [*_group(catalog, args.group), *args.paths])
    paths = [case.path for case in cases]
    title, text = _wording(catalog, args, paths)
    before = status(catalog).layers["procedural"]
    effect = f"procedural memory {before.fill:.0%} → {promotion.fill_after(before, cases, text):.0%}"
    shown = text if args.into else f"# {title}\n\n{text}"
    if args.dry_run:
        output.emit(args, {"path": None, "archived": [], "title": title, "text": text, "cases": paths}, shown)
        output.notice(f"Nothing was changed. With {counted(len(paths), 'case')}: {effect}.")
        return
    catalog.vault.require_recording()
    if not args.yes:
        output.notice(f"{shown or 'The rule holds their lessons already.'}\n")
    what = f"Add this to “{title}”" if args.into else "Write this rule"
    try:
        output.confirm(f"{what} and archive {counted(len(paths), 'case')} ({effect})?", args.yes)
    except Held:
        output.emit(args, {"path": None, "archived": [], "title": title, "text": text, "cases": paths}, "")
        raise
    if args.into:
        done = promotion.add_to_rule(catalog, args.into, paths, text)
    else:
        done = promotion.promote(catalog, paths, title, text)
    output.emit(args, done, done.path)
    if not args.json:
        output.notice(f"Archived {counted(len(done.archived), 'case')}: {effect}. `memwall undo` takes it back.")


def _group(catalog: Catalog, number: int | None) -> tuple[str, ...]:
    if number is None:
        return ()
    found = groups(catalog)
    if number > len(found):
        raise UsageError(f"There is no group {number}", f"`memwall groups` lists {counted(len(found), 'group')}.")
    return found[number - 1].paths


def _wording(catalog: Catalog, args: argparse.Namespace, paths: list[str]) -> tuple[str, str]:
    given = output.read_stdin() if args.text == "-" else args.text
    if args.into:
        addition = draft_addition(catalog, args.into, paths)
        return addition.title, addition.text if given is None else given
    if given is None:
        drafted = _draft(catalog, paths, args.no_drafter)
        if drafted.left_out:
            output.notice(f"The draft leaves out {counted(drafted.left_out, 'case')}, which search will still find.")
        if not drafted.drafter and estimate_tokens(drafted.text) > drafted.budget:
            output.notice("These cases are so short that even one line of them is over 15% of their size.")
        return args.title or drafted.title, drafted.text
    title, text = promotion.titled(args.title, given)
    if not text:
        raise UsageError("The rule's text is empty", "Give one, or leave --text out to have it drafted.")
    return title or draft(catalog, paths).title, text


def _draft(catalog: Catalog, paths: list[str], no_drafter: bool) -> Draft:
    if not no_drafter and (drafter := configured_drafter()):
        output.notice(f"Asking {drafter.name} for a draft…")
        try:
            return ask_drafter(catalog, paths, drafter)
        except MemwallError as error:
            output.notice(f"{str(error).rstrip('.')}. This draft is made of the cases' own sentences instead.")
    return draft(catalog, paths)
