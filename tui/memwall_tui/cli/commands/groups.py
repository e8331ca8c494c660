"""List the groups of cases that could each become one rule: the tight ones first, each by the tokens it frees.

examples:
  memwall groups
  memwall groups --paths        with the cases of each
  memwall promote --group 1     turn the first into a rule
"""

import argparse
import shlex

from memwall.api.promoting import Fit, Group, count_cases, later_cases
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Part, Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paths", action="store_true", help="list the cases of each group")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found, offered = memory.groups(), later_cases(memory)
    if not (found or offered or args.json):
        output.notice(_why_none(count_cases(memory)))
    parts: list[Part] = [*([_table(found, args.paths)] if found else []), *map(_offer, offered)]
    output.emit(args, {"groups": found, "fits": offered}, [each for part in parts for each in ("", part)][1:])


def _why_none(cases: int) -> str:
    return (
        f"No three awake cases share a subject. This vault has {counted(cases, 'case')} that a group could take.\n"
        "A case is one pitfall with its fix, in a note or an entry. A lesson inside a daily log is not one:"
        " `memwall remember` makes it one."
    )


def _table(found: list[Group], with_paths: bool) -> Table:
    rows = [(str(n), str(len(g.paths)), f"{g.tokens:,}", f"{g.frees:,}", g.label) for n, g in enumerate(found, 1)]
    return Table(rows, ("#", "cases", "tokens", "frees", "subject"), range(4), [g.paths for g in found if with_paths])


def _offer(fit: Fit) -> str:
    command = shlex.join(["memwall", "promote", "--into", fit.rule, *fit.cases])
    return f"{counted(len(fit.cases), 'later case')} would fit {fit.rule}:\n  {command}"
