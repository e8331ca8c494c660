"""Save a memory, after comparing it with what the vault already says.

A duplicate warms the note that has it. An update or a conflict is held (exit status 3) until you choose.
The nearest memories are shown too: `memwall supersede` replaces one that the text has made untrue.

examples:
  memwall remember "Staging listens on 7001" --kind decision --project billing
  memwall remember "Staging listens on 7002" --supersede "decisions/Staging listens on 7001.md"
  memwall remember "Rotated the staging logs" --kind daily
  memwall remember "Take a snapshot first" --when "terraform apply*" --when "migrations/*.sql"
  git log -1 --format=%B | memwall remember --tag release
"""

import argparse
import shlex
import sys
from functools import partial

from memwall.api.notes import KINDS
from memwall.api.writing import Outcome
from memwall_tui.cli import options, output
from memwall_tui.cli.verdicts import explained


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="*", help="the text; without it, or with -, all of the input")
    parser.add_argument("--kind", metavar="K", help=f"{', '.join(KINDS)} (default: case)")
    parser.add_argument("--title", metavar="T", help="default: how the text begins")
    parser.add_argument("--importance", metavar="N", type=int, help="1 to 5; an important note fades more slowly")
    parser.add_argument("--project", metavar="P")
    parser.add_argument("--tag", metavar="T", action="append", default=[], help="may be repeated")
    about = "give it to an agent before such a command, or an edit of such a path; may be repeated"
    parser.add_argument("--when", metavar="GLOB", action="append", default=[], help=about)
    choice = parser.add_argument_group("when it is held, choose one")
    choice.add_argument("--new", action="store_true", help="keep both: save it as a note of its own")
    choice.add_argument("--update", metavar="PATH", help="add it to this note")
    choice.add_argument("--supersede", metavar="PATH", help="replace this note, which is archived and stays on disk")
    parser.add_argument("--yes", action="store_true", help="confirm a change of identity")
    parser.add_argument("--keyword", action="store_true", help="compare by words alone, without the model")


def run(args: argparse.Namespace) -> int:
    memory = options.open_memory(args)
    chosen = {name: getattr(args, name) for name in ("kind", "title", "importance", "project", "when", "keyword")}
    chosen |= {"tags": args.tag, "new": args.new, "update": args.update, "supersede": args.supersede}
    save = partial(memory.remember, _text(args.text), **chosen)
    outcome = save(confirmed=args.yes)
    if outcome.action == "unconfirmed" and sys.stdin and sys.stdin.isatty():
        output.confirm(f"{outcome.message} Save it?")
        outcome = save(confirmed=True)
    output.emit(args, outcome, lambda: _told(outcome))
    if outcome.waiting and args.json:
        output.notice(f"memwall: {outcome.message}")
    return 3 if outcome.waiting else 0


def _text(words: list[str]) -> str:
    if words and words != ["-"]:
        return " ".join(words)
    if sys.stdin and sys.stdin.isatty():
        output.notice("Type the memory, then press ctrl+d.")
    return output.read_stdin()


def _told(outcome: Outcome) -> str:
    if outcome.action == "unconfirmed":
        return f"Not saved. {outcome.message} Pass --yes to confirm it."
    if outcome.action == "created":
        saved, *advice = outcome.message.split("\n")
        return "\n".join([saved, *explained(outcome.matches), *advice])
    if outcome.action != "held" or not outcome.matches:
        return outcome.message
    path = shlex.quote(outcome.matches[0].address)
    flags = (
        ["--new"] if outcome.matches[0].reason == "superseded" else [f"--update {path}", f"--supersede {path}", "--new"]
    )
    return "\n".join([outcome.message, *explained(outcome.matches), "Run it again with:", *(f"  {f}" for f in flags)])
