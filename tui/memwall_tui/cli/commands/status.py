"""Show how many notes are hot, cooling and dormant, and how full each layer and each loaded file is.

examples:
  memwall status
  memwall status --trend         each gauge's last 30 days, and when it will be full
  memwall status --now +90d      what will be left awake if nothing is used
  memwall status --line          one line, for tmux: set -g status-right '#(memwall status --line)'
"""

import argparse

from memwall.api import notes
from memwall.api.notes import WOKEN_WINDOW_DAYS, Gauge, LoadedFile, Reason, Skipped, Status
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Table

_BAR = 20
_MARKS = {"green": "", "amber": "△", "red": "▲"}
_MOST_NAMED = 10
_MOST_LOADED = 6


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--line", action="store_true", help="one short line, for a status bar")
    parser.add_argument("--trend", action="store_true", help="add each gauge's history and outlook")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found, skipped = memory.status(), notes.skipped(memory)
    if getattr(args, "line", False):
        text = _line(found)
    else:
        text = _page(str(memory.root), found, skipped) + "".join(f"\n▲ {each}." for each in notes.crowded(memory))
    data = {"vault": memory.root, **found._asdict(), "skipped": skipped}
    if getattr(args, "trend", False):
        from memwall.api.trends import trends
        from memwall_tui.cli.trend_page import trend_page

        data["trends"] = found_trends = trends(memory)
        text += f"\n\n{trend_page(found_trends)}"
    output.emit(args, data, text)


def _line(found: Status) -> str:
    name, fullest = found.fullest.rpartition("/")[2], found.gauges[found.fullest]
    states = " ".join(f"{output.GLYPHS[state]}{found.states[state]}" for state in ("hot", "cooling", "dormant"))
    return f"{states} {name} {fullest.fill:.0%}{_MARKS[fullest.level]}"


def _page(root: str, found: Status, skipped: list[Skipped]) -> str:
    library = ["library", "", "", f"{found.library.tokens:,} tokens", counted(found.library.notes, "note"), ""]
    lines = [
        f"{root}: {_holds(found)}",
        "   ".join(f"{output.GLYPHS[state]} {count:,} {state}" for state, count in found.states.items()),
        "",
        str(Table([*(_gauge(*layer) for layer in found.layers.items()), library], right=(2, 3, 4))),
    ]
    if shown := [file for place, file in enumerate(found.loaded) if place < _MOST_LOADED or file.level != "green"]:
        lines += ["", "Loaded whole at each start:", str(Table(list(map(_loaded, shown)), right=(2, 3)))]
        lines += [f"… and {more} more with room to spare"] if (more := len(found.loaded) - len(shown)) else []
    return "\n".join([*lines, *(["", *remarks] if (remarks := _remarks(found, skipped)) else [])])


def _holds(found: Status) -> str:
    """What the counts of the states add up to."""
    indexes = sum(found.states.values()) - found.memories
    if not indexes and found.memories == found.notes:
        return counted(found.notes, "note")
    memories = f"{found.memories:,} {'memory' if found.memories == 1 else 'memories'}"
    others = f" and {indexes:,} {'index' if indexes == 1 else 'indexes'}" if indexes else ""
    return f"{counted(found.notes, 'note')}, holding {memories}{others}"


def _gauge(name: str, gauge: Gauge) -> list[str]:
    tokens = f"{gauge.tokens:,} / {gauge.capacity:,} tokens"
    return [name, _bar(gauge.fill), f"{gauge.fill:.0%}", tokens, f"{gauge.notes:,} awake", _MARKS[gauge.level]]


def _loaded(file: LoadedFile) -> list[str]:
    size = f"{file.size:,} / {file.limit:,} {file.unit}"
    return [file.path, _bar(file.fill), f"{file.fill:.0%}", size, file.host, _MARKS[file.level]]


def _bar(fill: float) -> str:
    return ("█" * min(round(fill * _BAR), _BAR)).ljust(_BAR, "░")


def _cut(file: LoadedFile) -> str:
    if file.fill > 1:
        return f"{file.host} reads only {file.limit:,} of the {file.size:,} {file.unit} of {file.path}"
    return f"{file.path} is at {file.fill:.0%} of what {file.host} reads"


def _remarks(found: Status, skipped: list[Skipped]) -> list[str]:
    red = [_cut(file) for file in found.loaded if file.level == "red"]
    red += [f"The {name} layer is {each.fill:.0%} full" for name, each in found.layers.items() if each.level == "red"]
    remarks = [f"▲ {cause}." for cause in red]
    if red:
        trim = ", or run `memwall trim PATH`" if any(file.level == "red" for file in found.loaded) else ""
        remarks.append(f"  For the steps that would make room, run `memwall` and press M{trim}.")
    if found.overflow:
        remarks.append(
            f"Memories that overflow their layer, and so are left out of the brief: {len(found.overflow):,}."
        )
    if found.woken:
        remarks.append(f"Dormant memories that were woken again in the last {WOKEN_WINDOW_DAYS} days: {found.woken:,}.")
    if found.left_out:
        remarks.append(
            "Files left out: " + ", ".join(f"{reason} {count:,}" for reason, count in found.left_out.items()) + "."
        )
    surprising = [file for file in skipped if file.reason not in Reason.EXPECTED]
    remarks += [f"  {file.path}: {file.reason}" for file in surprising[:_MOST_NAMED]]
    return remarks + (["  … --json lists them all"] if len(surprising) > _MOST_NAMED else [])
