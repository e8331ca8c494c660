"""Show what recent conversations were given, and what they nearly got.

examples:
  memwall conversations
  memwall conversations --wrong cases/retry-storm.md     take back the warmth of its last recall
  memwall conversations --try "add an index to invoices"
  make 2>&1 | memwall conversations --try -
"""

import argparse
from collections.abc import Iterable, Iterator

from memwall.api import Memory, UsageError, recalls
from memwall.api.recalls import BRIEF, Given, Handed, Missed, Summary
from memwall.api.trials import trial
from memwall.text.dates import minute_of
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Page, Table

_WHY_NOT = {
    "weak": "too weak a match",
    "outranked": "others matched better",
    "project": "of another project",
    "had": "already given",
    "loaded": "its host loads it",
    "budget": "over the conversation's budget",
    "room": "no room in the hook's answer",
}
_TRIED_AS = {"prompt": "As a prompt", "failure": "As a failed command's output"}


def configure(parser: argparse.ArgumentParser) -> None:
    limit = recalls.RECENT
    parser.add_argument("--limit", type=options.positive, default=limit, metavar="N", help=f"default: {limit}")
    doing = parser.add_mutually_exclusive_group()
    doing.add_argument("--wrong", metavar="PATH", help="say that this memory's last recall was wrong")
    doing.add_argument("--try", dest="tried", metavar="TEXT", help="what a prompt or an error would get; - reads stdin")
    parser.add_argument("--in", dest="within", default="", metavar="ID", help="with --wrong: in this conversation")


def run(args: argparse.Namespace) -> None:
    if args.within and args.wrong is None:
        raise UsageError("--in goes with --wrong", "See `memwall conversations --help`.")
    memory = options.open_memory(args)
    if args.wrong is not None:
        recalls.mark_wrong(memory, recall := recalls.latest_recall(memory, args.wrong, args.within))
        done = f"Took back the recall of {recall.path} at {minute_of(recall.time)}. `memwall undo` restores it."
        output.emit(args, {"wrong": _records([recall._replace(wrong=True)])[0]}, done)
    elif args.tried is not None:
        _try(args, memory, output.read_stdin() if args.tried == "-" else args.tried)
    else:
        found = recalls.recent_conversations(memory, args.limit)
        if not found:
            output.notice("No conversation is on record. `memwall connect claude` (or codex, openclaw) adds the hooks.")
        output.emit(args, {"conversations": list(map(_as_data, found))}, lambda: _as_page(found))


def _try(args: argparse.Namespace, memory: Memory, text: str) -> None:
    found, data, page = trial(memory, text), {}, []
    for moment, handover in (("prompt", found.prompt), ("failure", found.failure)):
        data[moment] = {"text": handover.text, "given": _records(handover.given), "missed": _records(handover.missed)}
        outcome = counted(sum(each.tokens for each in handover.given), "token") if handover.given else "nothing"
        page.append(f"{_TRIED_AS[moment]}: {'turned off in the config' if moment in found.turned_off else outcome}")
        page += [*handover.text.splitlines(), *_nearly(handover.missed), ""]
    page += ["The agent would be asked to save it."] * found.asks_to_save
    output.emit(args, data | {"asks_to_save": found.asks_to_save}, "\n".join(page).strip())


def _records(memories: Iterable[Given | Handed | Missed]) -> list[dict[str, object]]:
    records = ({"path": each.path, "entry": None} | each._asdict() for each in memories)
    return [{key: value for key, value in record.items() if key != "use"} for record in records]


def _as_data(summary: Summary) -> dict[str, object]:
    head = {key: getattr(summary, key) for key in ("id", "agent", "project", "began", "time", "tokens")}
    return head | {"given": _records(summary.given), "missed": _records(summary.missed)}


def _as_page(found: list[Summary]) -> Page:
    rows = [(minute_of(s.time), s.agent, s.project, counted(s.tokens, "token"), s.id) for s in found]
    return Table(rows, right=[3], under=[list(_lines(summary)) for summary in found], indent=2)


def _lines(summary: Summary) -> Iterator[str]:
    if summary.briefed:
        briefed = counted(len(summary.briefed), "memory", "memories")
        yield f"{BRIEF}: the brief, {briefed} ({counted(summary.brief_tokens, 'token')})"
    for each in summary.recalled:
        yield f"{each.moment}: {each.path} ({counted(each.tokens, 'token')}{', marked as wrong' * each.wrong})"
    yield from _nearly(summary.missed)


def _nearly(missed: Iterable[Missed]) -> Iterator[str]:
    return (f"nearly, at {each.moment}: {each.path} ({_WHY_NOT.get(each.why, each.why)})" for each in missed)
