"""Take memwall's hooks, MCP server and skill out of a host, and nothing else. The vault stays as it is.

examples:
  memwall disconnect claude
  memwall disconnect codex --yes
"""

import argparse

from memwall.agents.hosts.hosts import host
from memwall_tui.cli.commands.connect import configure, rewire

__all__ = ["configure", "run"]


def run(args: argparse.Namespace) -> int:
    chosen = host(args.host)
    return rewire(args, chosen, None, f"{chosen.title} is disconnected.")
