"""Show how many notes are hot, cooling and dormant, and how full each layer is.

examples:
  memwall status
  memwall status --now +90d      what will be left awake if nothing is used
  memwall status --line          one line, for tmux: set -g status-right '#(memwall status --line)'
"""

import argparse

from memwall.api import notes
from memwall.api.notes import WOKEN_WINDOW_DAYS, Gauge, Reason, Skipped, Status
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table

_BAR = 20
_MARKS = {"green": "", "amber": "△", "red": "▲"}
_MOST_NAMED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--line", action="store_true", help="one short line, for a status bar")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found, skipped = memory.status(), notes.skipped(memory)
    text = _line(found) if getattr(args, "line", False) else _page(str(memory.root), found, skipped)
    output.emit(args, {"vault": memory.root, **found._asdict(), "skipped": skipped}, text)


def _line(found: Status) -> str:
    name, fullest = max(found.layers.items(), key=lambda layer: layer[1].fill)
    states = " ".join(f"{output.GLYPHS[state]}{found.states[state]}" for state in ("hot", "cooling", "dormant"))
    return f"{states} {name} {fullest.fill:.0%}{_MARKS[fullest.level]}"


def _page(root: str, found: Status, skipped: list[Skipped]) -> str:
    library = ["library", "", "", f"{found.library.tokens:,} tokens", counted(found.library.notes, "note"), ""]
    lines = [
        f"{root}: {counted(found.notes, 'note')}",
        "   ".join(f"{output.GLYPHS[state]} {count:,} {state}" for state, count in found.states.items()),
        "",
        str(Table([*(_gauge(*layer) for layer in found.layers.items()), library], right=(2, 3, 4))),
    ]
    return "\n".join([*lines, *(["", *remarks] if (remarks := _remarks(found, skipped)) else [])])


def _gauge(name: str, gauge: Gauge) -> list[str]:
    filled = min(round(gauge.fill * _BAR), _BAR)
    tokens = f"{gauge.tokens:,} / {gauge.capacity:,} tokens"
    bar = "█" * filled + "░" * (_BAR - filled)
    return [name, bar, f"{gauge.fill:.0%}", tokens, f"{gauge.notes:,} awake", _MARKS[gauge.level]]


def _remarks(found: Status, skipped: list[Skipped]) -> list[str]:
    remarks = [
        f"▲ The {name} layer is {gauge.fill:.0%} full: `memwall audit` shows what would make room."
        for name, gauge in found.layers.items()
        if gauge.level == "red"
    ]
    if found.overflow:
        remarks.append(f"Overflowing, and so left out of the brief: {counted(len(found.overflow), 'note')}.")
    if found.woken:
        remarks.append(f"Woken again in the last {WOKEN_WINDOW_DAYS} days: {counted(found.woken, 'dormant note')}.")
    if found.left_out:
        remarks.append(
            "Left out: " + ", ".join(f"{reason} {count:,}" for reason, count in found.left_out.items()) + "."
        )
    surprising = [file for file in skipped if file.reason not in Reason.EXPECTED]
    remarks += [f"  {file.path}: {file.reason}" for file in surprising[:_MOST_NAMED]]
    return remarks + (["  … --json lists them all"] if len(surprising) > _MOST_NAMED else [])
