"""List the groups of cases that could each become one rule, the one that frees the most tokens first.

examples:
  memwall groups
  memwall groups --paths        with the cases of each
  memwall promote --group 1     turn the first into a rule
"""

import argparse
import shlex

from memwall.promotion.groups.find import Group, groups
from memwall.promotion.groups.fits import Fit, fits
from memwall.text.strings import counted, one_line
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paths", action="store_true", help="list the cases of each group")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found = groups(memory.catalog, shareable=not memory.vault.by_person)
    offered = fits(memory.catalog) if memory.vault.by_person else []
    if not (found or offered or args.json):
        output.notice("No three awake cases share a subject.")
    parts = [_table(found, args.paths), *map(_offer, offered)]
    output.emit(args, {"groups": found, "fits": offered}, "\n\n".join(filter(None, parts)))


def _table(found: list[Group], with_paths: bool) -> str:
    rows = [(str(n), str(len(g.paths)), f"{g.tokens:,}", f"{g.frees:,}", g.label) for n, g in enumerate(found, 1)]
    header, *lines = output.table([("#", "cases", "tokens", "frees", "subject"), *rows], right=range(4)).split("\n")
    if with_paths:
        lines = [
            "\n".join([line, *(f"     {one_line(path)}" for path in group.paths)])
            for line, group in zip(lines, found, strict=True)
        ]
    return "\n".join([header, *lines]) if found else ""


def _offer(fit: Fit) -> str:
    command = shlex.join(["memwall", "promote", "--into", fit.rule, *fit.cases])
    return f"{counted(len(fit.cases), 'later case')} would fit {fit.rule}:\n  {command}"
