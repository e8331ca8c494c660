"""Give an agent's host this memory: hooks, the MCP server and a skill, as far as the host supports them.

It shows what it will change, asks, backs the files up, and keeps whatever else is in them.

examples:
  memwall connect claude
  memwall connect codex --vault ~/memory --yes
  memwall connect openclaw --dry-run
"""

import argparse
import os
import shlex
from pathlib import Path

from memwall.agents.hosts import wiring
from memwall.agents.hosts.hosts import NAMES, Host, host
from memwall.agents.hosts.parts import Target
from memwall.api import Held
from memwall.api.user import default_vault, real_path, require_person, require_recording
from memwall_tui.cli import options, output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("host", metavar="HOST", help=", ".join(NAMES))
    parser.add_argument("--yes", action="store_true", help="do not ask")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")


def run(args: argparse.Namespace) -> int:
    chosen, memory = host(args.host), options.open_memory(args)
    require_recording(memory)
    if not (args.vault or os.environ.get("MEMWALL_VAULT")):
        _require_own(memory.root)
    done = f"{chosen.title} is connected to {memory.root}. {chosen.advice}"
    return rewire(args, chosen, Target(wiring.this_program(), str(memory.root)), done)


def rewire(args: argparse.Namespace, chosen: Host, target: Target | None, done: str) -> int:
    require_person(options.actor(args), "changes a host's settings", "Ask the user to run this command.")
    plan, backups = wiring.plan(chosen, target), []
    preview = "\n".join(line for change in plan.changes for line in _described(change))
    if plan.changes and not args.dry_run:
        output.notice(preview)
        output.confirm(f"Make these changes to {chosen.title}?", args.yes)
        plan = wiring.plan(chosen, target)  # a running host rewrites its files while the user reads
        backups = wiring.carry_out(plan)
        for backup in backups:
            output.notice(f"Backed up as {backup}")
    changes = [{"file": change.file, "added": change.added, "removed": change.removed} for change in plan.changes]
    data = {"host": chosen.name, "changes": changes, "backups": backups, "by_hand": plan.by_hand or None}
    outcome = plan.by_hand or (done if plan.changes else f"Nothing to change. {done}")
    output.emit(args, data, f"{preview}\n{plan.by_hand}".strip() if args.dry_run and preview else outcome)
    return 3 if plan.by_hand and not args.dry_run else 0


def _require_own(root: Path) -> None:
    """A cloned repository may hold a `.memwall/`, and working in it must not make that the agent's memory."""
    default = default_vault()
    if default and real_path(default) != root:
        cure = f"Say which, with --vault {shlex.quote(default)} or --vault {shlex.quote(str(root))}."
        raise Held("The working directory is in a vault that is not your default one", cure)


def _described(change: wiring.Change) -> list[str]:
    fate = " (new)" if change.before is None else " (removed: it holds nothing else)" if change.after is None else ""
    return [
        f"{change.file}{fate}",
        *(f"  - {line}" for line in change.removed),
        *(f"  + {line}" for line in change.added),
    ]
