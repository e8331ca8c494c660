"""Check the vault, its config, git, the model, the index, the resident and each host. It exits 1 if any fails.

examples:
  memwall doctor
  memwall doctor --fix      repair the catalog and the index; notes, config, git and hosts are never changed
"""

import argparse
from collections.abc import Iterator

from memwall.agents.hosts.checks import HOST_CHECKS
from memwall.api.doctor import FAILED, OK, WARNING, Report, doctor
from memwall.text.strings import one_line
from memwall_tui.cli import options, output

_MARKS = {OK: "✓", WARNING: "▲", FAILED: "✗"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fix", action="store_true", help="repair what memwall can make again")


def run(args: argparse.Namespace) -> int:
    report = doctor(lambda: options.open_memory(args), HOST_CHECKS, args.fix)
    output.emit(args, report, "\n".join(_lines(report)))
    return 0 if report.ok else 1


def _lines(report: Report) -> Iterator[str]:
    yield from (f"{done}." for done in report.fixed)
    for check in report.checks:
        yield f"{_MARKS[check.level]} {check.name:<9} {one_line(check.message)}"
        if check.cure:
            yield f"{'':<12}→ {one_line(check.cure)}"
