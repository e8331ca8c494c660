"""Check the vault, its config, git, the model, the index, the resident and each host. It exits 1 if any fails.

examples:
  memwall doctor
  memwall doctor --fix      repair the catalog and the index; notes, config, git and hosts are never changed
"""

import argparse

from memwall.text.strings import one_line
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fix", action="store_true", help="repair what memwall can make again")


def run(args: argparse.Namespace) -> int:
    from memwall.agents.hosts.checks import HOST_CHECKS  # slow, and shell completion loads every command
    from memwall.api.doctor import FAILED, OK, WARNING, doctor

    report = doctor(lambda: options.open_memory(args), HOST_CHECKS, args.fix)
    marks, lines = {OK: "✓", WARNING: "▲", FAILED: "✗"}, [f"{done}." for done in report.fixed]
    for check in report.checks:
        lines.append(f"{marks[check.level]} {check.name:<9} {one_line(check.message)}")
        if check.cure:
            lines.append(f"{'':<12}→ {one_line(check.cure)}")
    output.emit(args, report, "\n".join(lines))
    return 0 if report.ok else 1
