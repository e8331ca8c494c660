"""Print a note. This is a use: it warms the note, and wakes it if it is dormant.

examples:
  memwall show cases/retry-storm.md
  memwall show retry-storm --peek      by its name alone, and without warming it
"""

import argparse

from memwall.api.browsing import about
from memwall.api.notes import Note
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Markdown
from memwall_tui.wall.reasons import reason


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    parser.add_argument("--peek", action="store_true", help="look without warming it")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    note, body = memory.show(args.path, peek=args.peek)
    code, evidence = why = about(memory, note.path).why
    if not args.json:
        output.notice(f"{_facts(note)}\n  Its kind is {note.kind} because {reason(why)}.")
    told = {"code": code, "evidence": evidence, "text": reason(why)}
    output.emit(args, {**note._asdict(), "why": told, "body": body}, Markdown(body.strip("\n")))


def _facts(note: Note) -> str:
    facts = [note.kind, f"{note.state} {note.heat:.2f}", f"idle {note.idle_days:.0f} d"]
    facts += [f"half-life {note.half_life:.0f} d", *(["pinned"] * note.pinned), *(["private"] * note.private)]
    return f"{output.GLYPHS[note.state]} {note.path}: {', '.join(facts)}"
