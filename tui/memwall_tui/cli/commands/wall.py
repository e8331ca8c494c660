"""Open the live wall (the default command).

examples:
  memwall --vault ~/notes
  memwall --read-only --theme phosphor
  memwall --ascii --no-animation

Press ? on the wall for its keys. Where stdout is no terminal, this prints `status` once.
"""

import argparse
import os
import sys

from memwall.api import NoVault
from memwall.api.user import require_person
from memwall_tui.cli import main as cli
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--read-only", action="store_true", help="change nothing and record nothing")
    parser.add_argument("--theme", metavar="NAME", help="for this run; ctrl+t on the wall chooses one for good")
    parser.add_argument("--lang", dest="language", choices=("en", "zh", "vi"), help="the wall's own words")
    parser.add_argument("--ascii", dest="glyphs", action="store_const", const="ascii", help="draw nothing but ASCII")
    parser.add_argument("--glyphs", choices=("braille", "blocks", "ascii"), help="blocks suit a font without braille")
    parser.add_argument("--animation", action=argparse.BooleanOptionalAction, help="default: on, but off over ssh")


def run(args: argparse.Namespace) -> int:
    folder = args.vault
    while True:
        try:
            return show(args, folder)
        except NoVault as error:
            from memwall_tui.wall.launch import welcome

            named = folder or os.environ.get("MEMWALL_VAULT")
            way, folder = welcome(f"{error.cause}." if named else "", **_choices(args)) or ("", "")
        if way == "demo":
            from memwall_tui.demo.build import throwaway

            with throwaway(output.notice) as root:
                return show(args, str(root), name="demo")
        if not way:
            return 0
        if way == "init" and (code := cli.main(["init", "--", os.path.expanduser(folder)])):
            return code


def show(args: argparse.Namespace, folder: str | None, name: str = "") -> int:
    """The wall on `folder`, for any command whose parser has been through `configure`."""
    if args.json or not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        given = {"--vault": folder, "--now": args.now, "--agent": args.agent}
        common = [f"{flag}={value}" for flag, value in given.items() if value]
        return cli.main(["status", *common, *(["--json"] if args.json else [])])
    require_person(options.actor(args), "opens the wall", "An agent can use `memwall status` and `memwall list`.")
    from memwall.api.sandbox import make_loops_wakeable
    from memwall_tui.wall.launch import open_wall

    make_loops_wakeable()
    return open_wall(folder, args.now, args.read_only, name, **_choices(args))


def _choices(args: argparse.Namespace) -> dict[str, str]:
    animation = {True: "on", False: "off"}.get(args.animation)
    choices = {"theme": args.theme, "language": args.language, "glyphs": args.glyphs, "animation": animation}
    return {name: value for name, value in choices.items() if value}
