"""List what needs your attention, or answer it. Listing changes nothing, and each answer can be undone.

An ID is a finding's id, or a kind to mean all of that kind.

examples:
  memwall audit
  memwall audit show 3f9a01c2              its evidence, and what each answer would do
  memwall audit accept 3f9a01c2            carry out its fix (--fix chooses another)
  memwall audit snooze open_loop --days 30
  memwall audit dismiss 3f9a01c2           until its evidence changes
"""

import argparse
from collections.abc import Iterator

from memwall.api import UsageError
from memwall.api.auditing import ANSWERS, FIXES, KINDS, Finding, by_hand, chosen, effect
from memwall.api.writing import diff, marked
from memwall.text.addresses import file_in
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Page, Part, Table

_MARKS = {"high": "■", "medium": "▲", "low": "○"}
_DONE = {"accept": "Accepted", "snooze": "Snoozed", "dismiss": "Dismissed"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("verb", nargs="?", choices=("show", *ANSWERS))
    parser.add_argument("ids", metavar="ID", nargs="*", help=f"an id, or a kind: {', '.join(KINDS)}")
    parser.add_argument("--all", action="store_true", help="list every finding, with no flood rolled up")
    parser.add_argument("--deep", action="store_true", help="ask an entailment model too (550 MB, fetched once)")
    parser.add_argument("--fix", choices=FIXES, metavar="FIX", help="with accept: another of the finding's fixes")
    parser.add_argument("--days", type=options.positive, metavar="N", help="with snooze: for how long (default: 7)")


def run(args: argparse.Namespace) -> None:
    if args.verb and not args.ids:
        raise UsageError(f"`audit {args.verb}` needs an id or a kind", "`memwall audit` lists them.")
    if (args.fix and args.verb != "accept") or (args.days and args.verb != "snooze"):
        raise UsageError("--fix goes with accept, and --days with snooze", "See `memwall audit --help`.")
    memory = options.open_memory(args)
    findings = memory.audit(roll_up=not args.all, deep=args.deep)
    if not args.verb:
        output.emit(args, {"findings": [_data(found) for found in findings]}, lambda: _listed(findings))
        return
    named = [found for name in args.ids for found in chosen(findings, name)]
    if args.verb == "show":
        shown: Page = [part for found in named for part in ("", *_shown(found))][1:]
        output.emit(args, {"findings": [_data(found) for found in named]}, shown)
        return
    answered = memory.answer(named, args.verb, fix=args.fix, days=args.days)
    left = len({single.id for found in named for single in found.singles}) - len(answered)
    data = {"answer": args.verb, "findings": [_data(found) for found in answered]}
    output.emit(args, data, lambda: _told(args, answered, left))


def _data(found: Finding) -> dict[str, object]:
    shown = {name: getattr(found, name) for name in ("id", "kind", "severity", "message", "evidence", "fixes")}
    shown |= {"paths": found.files, "addresses": found.paths}
    return {**shown, "facts": dict(found.facts), "members": [_data(member) for member in found.members]}


def _listed(findings: list[Finding]) -> Page:
    if not findings:
        return "Nothing needs your attention."
    return [_table(findings), f"\n{len(findings):,} open. `memwall audit show ID` gives the evidence and the answers."]


def _table(findings: list[Finding] | tuple[Finding, ...]) -> Table:
    return Table([(f.id, f"{_MARKS[f.severity]} {f.severity}", f.kind, f.message) for f in findings])


def _shown(found: Finding) -> Iterator[Part]:
    yield f"{found.id}  {_MARKS[found.severity]} {found.severity}  {found.kind}\n{found.message}\n"
    if found.members:
        yield _table(found.members)
    for item in found.evidence:
        yield f"  {file_in(item.path)}{f':{item.line}' * bool(item.line)}  {item.text}"
    if after := found.facts.get("after"):
        before = found.facts.get("before")
        yield "\n" + "\n".join(f"  | {line}" for line in (marked(diff(before, after)) if before else after).split("\n"))
    if prints := found.facts.get("fingerprints"):
        yield f"\nIf it is no secret, add to allow_secrets in .memwall/config.toml: {', '.join(map(repr, prints))}"
    ways = [(f"accept{f' --fix {fix}' * bool(place)}", effect(found, fix)) for place, fix in enumerate(found.fixes)]
    ways = ways or [("by hand", by_hand(found))]
    yield from [""] * bool(found.members or found.evidence or after)
    yield Table([*ways, ("snooze", "hide it for a while"), ("dismiss", "hide it until its evidence changes")])


def _told(args: argparse.Namespace, answered: list[Finding], left: int) -> str:
    told = f"{_DONE[args.verb]} {counted(len(answered), 'finding')}"
    if args.verb == "accept" and len(answered) == 1:
        told += f": {effect(answered[0], args.fix or answered[0].fixes[0])}"
    return f"{told}.{f' {left:,} left open.' * bool(left)} `memwall undo` takes it back."
