"""Open the live wall (the default command).

examples:
  memwall --vault ~/notes
  memwall --read-only --theme phosphor
  memwall --ascii --no-animation

Press ? on the wall for its keys. Where stdout is no terminal, this prints `status` once.
"""

import argparse
import sys

from memwall_tui.cli import main as cli


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--read-only", action="store_true", help="change nothing and record nothing")
    parser.add_argument("--theme", metavar="NAME", help="for this run; ctrl+t on the wall chooses one for good")
    parser.add_argument("--lang", dest="language", choices=("en", "zh", "vi"), help="the wall's own words")
    parser.add_argument("--ascii", dest="glyphs", action="store_const", const="ascii", help="draw nothing but ASCII")
    parser.add_argument("--glyphs", choices=("braille", "blocks", "ascii"), help="blocks suit a font without braille")
    parser.add_argument("--animation", action=argparse.BooleanOptionalAction, help="default: on, but off over ssh")


def run(args: argparse.Namespace) -> int:
    return show(args, args.vault)


def show(args: argparse.Namespace, folder: str | None, name: str = "") -> int:
    """The wall on `folder`, for any command whose parser has been through `configure`."""
    if args.json or not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        given = {"--vault": folder, "--now": args.now, "--agent": args.agent}
        options = [f"{flag}={value}" for flag, value in given.items() if value]
        return cli.main(["status", *options, *(["--json"] if args.json else [])])
    from memwall_tui.wall.launch import open_wall

    animation = {True: "on", False: "off"}.get(args.animation)
    choices = {"theme": args.theme, "language": args.language, "glyphs": args.glyphs, "animation": animation}
    return open_wall(folder, args.now, args.read_only, name, **{key: value for key, value in choices.items() if value})
