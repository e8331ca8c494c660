"""Export a rule or a workflow as an agent skill. With no PATH, list those that keep being used.

The SKILL.md is written to .memwall/skills/ in the vault. An agent sees it only once it is installed.

examples:
  memwall skill                                        the candidates
  memwall skill workflows/release.md --dry-run         print the SKILL.md
  memwall skill workflows/release.md --install claude  export it, and put it in ~/.claude/skills
  memwall skill workflows/release.md --uninstall claude
"""

import argparse
import os
from pathlib import Path

from memwall.agents.hosts.hosts import host
from memwall.api import Memory, UsageError, skills
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", nargs="?", help="a rule, a workflow or a skill note")
    parser.add_argument("--name", default="", help="the skill's name (default: from the note's title)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--install", metavar="HOST", help="claude, codex, openclaw, or a skills folder such as ./skills")
    where.add_argument("--uninstall", metavar="HOST", help="take it out of there again")
    parser.add_argument("--dry-run", action="store_true", help="print the SKILL.md, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    if args.uninstall:
        _uninstall(memory, args)
    elif args.path:
        _export(memory, args)
    elif args.install or args.name:
        raise UsageError("No note was named", "`memwall skill` lists the candidates.")
    else:
        _list(memory, args)


def _list(memory: Memory, args: argparse.Namespace) -> None:
    found = skills.candidates(memory)
    if not (found or args.json):
        output.notice("No rule or workflow has been used often enough yet; any can be exported by its path.")
    rows = [(str(c.days_used), c.name, c.path + (" (changed since its export)" if c.stale else "")) for c in found]
    output.emit(args, {"candidates": found}, Table(rows, ("days used", "skill", "note"), [0]))


def _export(memory: Memory, args: argparse.Namespace) -> None:
    folder = _folder(args.install) if args.install else None
    made = skills.draft(memory, args.path, args.name, None if args.dry_run else folder)
    data = {"name": made.name, "source": made.source, "text": made.text, "path": None, "installed": None}
    if args.dry_run:
        output.emit(args, data, made.text.rstrip())
        return
    if not args.yes:
        output.notice(made.text)
    output.confirm(f"Export this skill{f' and install it in {folder}' if folder else ''}?", args.yes)
    path, installed = skills.export(memory, made, folder)
    output.emit(args, {**data, "path": path, "installed": installed}, str(installed or path))
    if not (installed or args.json):
        output.notice("No agent sees it yet: add --install claude, codex or openclaw.")


def _uninstall(memory: Memory, args: argparse.Namespace) -> None:
    if not (args.name or args.path) or args.dry_run:
        raise UsageError("--uninstall takes a note's PATH or a --name, and no --dry-run")
    name, removed = skills.uninstall(memory, _folder(args.uninstall), args.name, args.path)
    output.emit(args, {"name": name, "removed": removed}, f"Removed {removed}")


def _folder(given: str) -> Path:
    return Path(given).expanduser().absolute() if os.sep in given else host(given).skills
