"""Index the vault: keywords at once, then vectors. Searching does this by itself; this waits until all is embedded.

The first run downloads and converts the model. Interrupted, it goes on from where it was.

examples:
  memwall index
  memwall index --rebuild      make the index afresh; cached vectors are used again
  memwall index --pause        stop embedding until the next `memwall index`
"""

import argparse
import sys
import time
from collections.abc import Callable

from memwall.api import searching
from memwall.api.searching import NO_MODEL, Progress
from memwall.text.strings import counted
from memwall_tui.cli import options, output
from memwall_tui.cli.terminal import progress_bar

_STEPS = {
    "reading": "Reading the notes",
    "downloading": "Downloading the model (once)",
    "converting": "Converting the model for this processor (once)",
    "loading": "Loading the model",
}
_LOG_EVERY = 15.0  # seconds, where stderr is no terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rebuild", action="store_true", help="make the index afresh")
    parser.add_argument("--pause", action="store_true", help="stop embedding until the next `memwall index`")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    with progress_bar() as bar:
        done = searching.pause_embedding(memory) if args.pause else searching.index(memory, args.rebuild, _Meter(bar))
    if done.problem:
        output.notice(f"Indexed by keyword only. {done.problem}")
    elif done.model == NO_MODEL:
        output.notice("Indexed by keyword only, since the model is set to `none`.")
    elif args.pause or done.step == "paused":
        output.notice("Embedding is paused; `memwall index` resumes it.")
    if done.notice:
        output.notice(done.notice)
    memories = counted(done.notes, "memory", "memories")
    figures = f"{memories}, {counted(done.passages, 'passage')}, {done.embedded:,} embedded"
    data = {key: value for key, value in done._asdict().items() if key not in ("step", "seconds_left", "notice")}
    output.emit(args, data, f"{figures} ({done.computed:,} just now)")


class _Meter:
    """A bar on a terminal; elsewhere a line for each step, and one now and then."""

    def __init__(self, bar: Callable[[str, int, int], None]) -> None:
        self._bar, self._step, self._shown = bar, "", 0.0

    def __call__(self, progress: Progress) -> None:
        if not (line := _describe(progress)):
            return
        if output.is_terminal(sys.stderr):
            self._bar(line, progress.embedded, progress.passages if progress.step == "embedding" else 0)
        elif progress.step != self._step or time.monotonic() - self._shown > _LOG_EVERY:
            self._step, self._shown = progress.step, time.monotonic()
            output.notice(line)


def _describe(progress: Progress) -> str:
    if progress.step != "embedding":
        how_far = progress.notice.strip("()") if progress.step == "downloading" else ""
        return _STEPS.get(progress.step, "") + (how_far and f": {how_far}")
    line = f"Embedding {progress.embedded:,} of {progress.passages:,} passages"
    if (left := progress.seconds_left) is None:
        return line
    return f"{line}, {f'{left / 60:.0f} min' if left > 90 else f'{left:.0f} s'} left"
