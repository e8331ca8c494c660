"""Serve the memory to an agent over MCP, on standard input and output. `memwall connect` registers it.

examples:
  memwall mcp --vault ~/memory --agent cursor      the command to give to any other MCP host
"""

import argparse
from functools import partial

from memwall.api import Memory
from memwall.api.log import log
from memwall.api.user import agent_name
from memwall_tui.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    """It has only the common options."""


def run(args: argparse.Namespace) -> None:
    from memwall.agents.mcp.server import serve  # slow, and shell completion loads every command

    agent = agent_name(options.actor(args))
    with Memory(args.vault, now=args.now, agent=agent, notify=partial(log, "mcp")) as memory:
        serve(memory)
