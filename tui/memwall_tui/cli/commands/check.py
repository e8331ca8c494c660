"""Say whether the vault already knows a text: new, duplicate, update, conflict or secret. Nothing is written.

The nearest memories are shown whatever the verdict.

examples:
  memwall check --deep "The staging database is in Frankfurt"
  memwall check "Staging listens on 7002"
  memwall check - --json < facts.txt       one text a line, one answer a line
"""

import argparse

from memwall.api.writing import Verdict
from memwall_tui.cli import options, output
from memwall_tui.cli.verdicts import explained

_TO_REPLACE = "To replace one of these: memwall remember TEXT --supersede PATH"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="+", help="the text, or - to read one from each line of input")
    parser.add_argument("--project", default="", help="leave out the notes of other projects")
    parser.add_argument("--keyword", action="store_true", help="compare by words alone, without the model")
    parser.add_argument("--deep", action="store_true", help="ask an entailment model too (550 MB, fetched once)")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    batch = args.text == ["-"]
    for text in output.stdin_lines() if batch else [" ".join(args.text)]:
        if batch and not text.strip():
            found = Verdict("new")
        else:
            found = memory.check(text, project=args.project, keyword=args.keyword, deep=args.deep)
        advice = [_TO_REPLACE] if found.matches and found.verdict != "duplicate" and not batch else []
        output.emit(args, found, "\n".join([found.verdict, *explained(found.matches, found.secrets), *advice]))
