"""The options that commands share, and opening the memory that they name."""

import argparse
import os
from typing import TYPE_CHECKING, NoReturn

from memwall.api import Memory, NoVault, UsageError
from memwall_tui.cli import output

if TYPE_CHECKING:
    from memwall.api.notes import Filter


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # With no width, argparse imports shutil and all its compressors on every run.
        super().__init__(prog, width=os.get_terminal_size().columns - 2 if os.isatty(1) else 100)


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None = None) -> None:
        super().__init__(prog, description=description, formatter_class=_Formatter, allow_abbrev=False)

    def read(self, arguments: list[str]) -> argparse.Namespace:
        """Options may stand between the other arguments; after `--` nothing is an option."""
        if "--" in arguments:
            return self.parse_args(arguments)
        # In Claude Code's folder every note's path starts with a dash, and has to work as it is printed.
        return self.parse_intermixed_args([f"./{each}" if _is_dashed_note(each) else each for each in arguments])

    def error(self, message: str) -> NoReturn:
        hint = " Put `--` before text that starts with a dash." if "arguments: -" in message else ""
        raise UsageError(message, f"See `{self.prog} --help`.{hint}")


def add_common(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("common options")
    group.add_argument("--vault", metavar="DIR", help="the vault (else MEMWALL_VAULT, the enclosing one, your default)")
    group.add_argument("--now", metavar="DATE", help="look as at this time (or +90d), and record nothing")
    group.add_argument("--json", action="store_true", help="print data as JSON")
    group.add_argument("--agent", metavar="NAME", help="act as this agent, not as the person (else MEMWALL_AGENT)")


def add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("filters (repeat one, or use commas, to allow several values)")
    for name, about in (
        ("kind", "identity, rule, decision, workflow, skill, case, project, loop, daily or note"),
        ("layer", "identity, procedural, episodic or library"),
        ("state", "hot, cooling, dormant, archived or awake"),
        ("project", "the note's project"),
        ("tag", "one of the note's tags"),
    ):
        group.add_argument(f"--{name}", action="append", default=[], help=about)
    group.add_argument("--since", metavar="DATE", help="written on or after this date (or --since=-30d)")
    group.add_argument("--until", metavar="DATE", help="written on or before this date")


def read_filter(args: argparse.Namespace) -> "Filter":
    from memwall.api.notes import Filter

    def values(given: list[str]) -> tuple[str, ...]:
        return tuple(value.strip().lower() for item in given for value in item.split(",") if value.strip())

    kinds, layers, states, projects, tags = map(values, (args.kind, args.layer, args.state, args.project, args.tag))
    return Filter(kinds, layers, states, projects, tags, _moment(args.since), _moment(args.until, end_of_day=True))


def positive(text: str) -> int:
    """An argparse type."""
    if not text.isdecimal() or not 0 < int(text) < 10**9:
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number above zero")
    return int(text)


def actor(args: argparse.Namespace) -> str:
    return str(args.agent or os.environ.get("MEMWALL_AGENT") or "cli")


def open_memory(args: argparse.Namespace) -> Memory:
    try:
        args.memory = memory = Memory(args.vault, now=args.now, agent=actor(args), notify=output.notice)
    except NoVault as error:
        if args.vault or os.environ.get("MEMWALL_VAULT") or actor(args) != "cli":
            raise
        from memwall_tui.cli.found_memory import with_found_memory

        raise with_found_memory(error) from None
    return memory


def close_memory(args: argparse.Namespace) -> None:
    if memory := getattr(args, "memory", None):
        memory.close()


def _is_dashed_note(argument: str) -> bool:
    folder, _, name = argument.partition("/")
    is_dashed = folder.startswith("-") and not folder.startswith("--") and " " not in folder
    return is_dashed and (name.endswith(".md") or ".md#" in name)


def _moment(text: str | None, end_of_day: bool = False) -> float | None:
    if text is None:
        return None
    from memwall.text.dates import DAY, parse_moment, timestamp

    moment = parse_moment(text)
    return moment + DAY - 0.001 if end_of_day and "T00:00:00" in timestamp(moment) else moment
