"""Search by keyword and by meaning. A strong hit (✓) warms its note, and wakes a dormant one.

examples:
  memwall search how do we roll back a migration
  memwall search --kind case --since=-30d timeout
  memwall search --peek --explain 缓存           warm nothing, and show each score's parts
  memwall search -- --dry-run                    a query that starts with a dash
  memwall search - --json < queries.txt          one query a line, one JSON line each
"""

import argparse
import os
import sys
from collections.abc import Callable, Iterator

from memwall.api import UsageError
from memwall.api.searching import Answer, Hit
from memwall.text.strings import one_line, printable
from memwall_tui.cli import options, output

_FILTERS = ("kind", "layer", "state", "project", "tag", "since", "until")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help="words in any language, or - to read queries")
    parser.add_argument("--limit", type=options.positive, default=10, metavar="N", help="at most N hits (default: 10)")
    parser.add_argument("--peek", action="store_true", help="warm nothing")
    parser.add_argument("--keyword", action="store_true", help="use no model, and never wait for it")
    parser.add_argument("--deep", action="store_true", help="rerank with a cross-encoder: slower, and often better")
    parser.add_argument("--explain", action="store_true", help="show the parts of each score")
    parser.add_argument(
        "--entries", action="store_true", help="a hit for each entry of a collection, not only its best"
    )
    options.add_filters(parser)


def run(args: argparse.Namespace) -> int:
    memory = options.open_memory(args)
    # Most searches have no filter, and are spared the import of the catalog.
    only = options.read_filter(args) if any(getattr(args, name) for name in _FILTERS) else None
    tell = _once(output.notice)

    def search(text: str) -> Answer:
        flags = {name: getattr(args, name) for name in ("limit", "peek", "keyword", "deep", "explain", "entries")}
        return memory.search(text, only=only, **flags)

    if args.query == ["-"]:
        return max((_answer_line(args, search, line, tell) for line in output.stdin_lines()), default=0)
    if not (text := " ".join(args.query)).strip():
        raise UsageError("The query is empty", "Give some words to search for.")
    _show(args, search(text), tell)
    return 0


def _answer_line(
    args: argparse.Namespace, search: Callable[[str], Answer], line: str, tell: Callable[[str], None]
) -> int:
    """Even a line that is refused gets its answer, so that the others stay in step."""
    if not args.json:
        output.write(f"? {one_line(line, 200)}")
    try:
        _show(args, search(line), tell)
    except UsageError as error:
        tell(f"memwall: {error}")
        output.emit(args, Answer("keyword", [], (str(error),)), "")
        return 2
    return 0


def _show(args: argparse.Namespace, answer: Answer, tell: Callable[[str], None]) -> None:
    for notice in answer.notices:
        tell(notice)
    if args.json:
        output.emit(args, answer, "")
    elif not answer.hits:
        output.notice("Nothing found.")
    else:
        styled = output.is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
        print("\n".join(line for hit in answer.hits for line in _hit_lines(hit, styled)), flush=True)


def _hit_lines(hit: Hit, styled: bool) -> Iterator[str]:
    bold, faint, mark, unmark = ("\x1b[1m", "\x1b[2m", "\x1b[1;4m", "\x1b[0m") if styled else ("", "", "«", "»")
    plain = unmark if styled else ""
    about = f"{output.GLYPHS[hit.state]} {hit.state} · {hit.kind} · {hit.score:.2f}"
    yield f"{'✓' if hit.strong else ' '} {bold}{one_line(hit.title)}{plain}  {faint}{about}{plain}"
    yield f"  {faint}{one_line(hit.path)}:{hit.line}{f'  {one_line(hit.address)}' * bool(hit.entry)}{plain}"
    text = printable(hit.snippet)
    for start, end in reversed(hit.marks):
        text = f"{text[:start]}{mark}{text[start:end]}{unmark}{text[end:]}"
    yield f"  {text}"
    for relation, path in (("superseded by", hit.superseded_by), ("promoted to", hit.promoted_to)):
        if path:
            yield f"  → {relation} {one_line(path)}"
    if hit.parts:
        parts = " + ".join(f"{name} {value:.3f}" for name, value in hit.parts.items() if abs(value) >= 0.0005)
        evidence = ", ".join(f"{name} {value:.2f}" for name, value in hit.evidence.items())
        yield f"  {faint}= {parts or '0'}  ({evidence}){plain}"


def _once(notice: Callable[[str], None]) -> Callable[[str], None]:
    said = set()

    def tell(text: str) -> None:
        if (gist := text.lstrip("0123456789,")) not in said:  # a running count is no news
            said.add(gist)
            notice(text)

    return tell
