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
from memwall.catalog import Catalog
from memwall.promotion import skill_folders, skills
from memwall.system.errors import Held, UsageError
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", nargs="?", help="a rule, a workflow or a skill note")
    parser.add_argument("--name", default="", help="the skill's name (default: from the note's title)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--install", metavar="HOST", help="claude, codex, openclaw, or a skills folder such as ./skills")
    where.add_argument("--uninstall", metavar="HOST", help="take it out of there again")
    parser.add_argument("--dry-run", action="store_true", help="print the SKILL.md, and change nothing")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def run(args: argparse.Namespace) -> None:
    catalog = options.open_memory(args).catalog
    if not catalog.vault.by_person:
        raise Held("Only a person can export a skill", "It is offered to them in the audit once it keeps being used.")
    if args.uninstall:
        _uninstall(catalog, args)
    elif args.path:
        _export(catalog, args)
    elif args.install or args.name:
        raise UsageError("No note was named", "`memwall skill` lists the candidates.")
    else:
        _list(catalog, args)


def _list(catalog: Catalog, args: argparse.Namespace) -> None:
    found = skills.candidates(catalog)
    if not (found or args.json):
        output.notice("No rule or workflow has been used often enough yet; any can be exported by its path.")
    rows = [(str(c.days_used), c.name, c.path + (" (changed since its export)" if c.stale else "")) for c in found]
    output.emit(args, {"candidates": found}, output.table([("days used", "skill", "note"), *rows], [0]) if rows else "")


def _export(catalog: Catalog, args: argparse.Namespace) -> None:
    made = skills.skill(catalog, args.path, args.name)
    folder = _folder(args.install) if args.install else None
    data = {"name": made.name, "source": made.source, "text": made.text, "path": None, "installed": None}
    if args.dry_run:
        output.emit(args, data, made.text.rstrip())
        return
    if folder:
        skill_folders.require_free(made.name, folder)
    if not args.yes:
        output.notice(made.text)
    output.confirm(f"Export this skill{f' and install it in {folder}' if folder else ''}?", args.yes)
    path = skills.export(catalog, made.source, made.name)
    installed = skill_folders.install(made, folder) if folder else None
    output.emit(args, {**data, "path": path, "installed": installed}, str(installed or path))
    if not (installed or args.json):
        output.notice("No agent sees it yet: add --install claude, codex or openclaw.")


def _uninstall(catalog: Catalog, args: argparse.Namespace) -> None:
    if not (args.name or args.path) or args.dry_run:
        raise UsageError("--uninstall takes a note's PATH or a --name, and no --dry-run")
    catalog.vault.require_recording()
    name = args.name or skills.name_of(catalog, catalog.note(args.path))
    removed = skill_folders.uninstall(name, _folder(args.uninstall))
    output.emit(args, {"name": name, "removed": removed}, f"Removed {removed}")


def _folder(given: str) -> Path:
    return Path(given).expanduser().absolute() if os.sep in given else host(given).skills
