"""Make a vault, or adopt a folder of Markdown as one. It adds only what is missing, and touches no note.

examples:
  memwall init ~/memory
  memwall init ~/记忆 --lang zh
  memwall init ~/obsidian --no-git --default
"""

import argparse
import os
import shlex
from pathlib import Path

from memwall.api import UsageError
from memwall.api.setup import LANGUAGES, InitReport, init
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Page, Table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", help="the vault (default: the working directory)")
    parser.add_argument("--lang", choices=LANGUAGES, help="the language of its folders and pages (default en)")
    parser.add_argument("--no-git", action="store_true", help="do not start a git repository")
    parser.add_argument("--default", action="store_true", help="make it your default vault, even if you have one")


def run(args: argparse.Namespace) -> None:
    if args.now:
        raise UsageError("Nothing can be changed while looking at another time", "Drop --now.")
    folder = args.folder or args.vault or os.environ.get("MEMWALL_VAULT")
    if not folder and Path.cwd() in (Path.home().resolve(), Path("/")):
        raise UsageError(f"All of {Path.cwd()} would become the vault", "Name a folder, as in `memwall init ~/memory`.")
    done = init(folder or ".", args.lang, git=not args.no_git, default=args.default, actor=options.actor(args))
    for notice in done.notices:
        output.notice(notice)
    output.emit(args, done, _report(done))


def _report(done: InitReport) -> Page:
    rows = [*(("made", path) for path in done.created), *(("added to", path) for path in done.extended)]
    rows += [("started", "a git repository")] if done.repository else []
    rows += [("committed", f"memwall's own {counted(len(done.committed), 'file')}")] if done.committed else []
    which = "your default vault" if done.default else "a vault"
    head = f"{done.vault} is {which}" + (f", with {counted(done.notes, 'note')}." if done.notes else ".")
    if not rows:
        return f"{head} Nothing was missing."
    where = "" if done.default else f" --vault {shlex.quote(str(done.vault))}"
    after = f"Next: `memwall connect claude{where}` (or codex, openclaw), then `memwall{where}` for the wall."
    return [Table(rows), "", head, after]
