"""Print a completion script for your shell.

examples:
  eval "$(memwall completion bash)"                   in ~/.bashrc
  memwall completion zsh > "${fpath[1]}/_memwall"
"""

import argparse

import shtab

from memwall_tui.cli import output
from memwall_tui.cli.overview import whole_parser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS)


def run(args: argparse.Namespace) -> None:
    output.write(shtab.complete(whole_parser(), args.shell))
